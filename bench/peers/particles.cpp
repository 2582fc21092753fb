// These step by Euler's method and clamp to the ground, so they do less than hitspark's exact
// sweep.
#include <cmath>

#include "peers/peers.hpp"

namespace peers {

void step_structs(std::vector<Particle>& particles, const Physics& physics) {
  const Physics p = physics;
  const float decay = std::exp(-p.drag * p.dt);
  for (std::size_t i = 0; i < particles.size();) {
    Particle& particle = particles[i];
    particle.age += p.dt;
    if (particle.age >= particle.lifetime) {
      particle = particles.back();
      particles.pop_back();
      continue;
    }
    particle.velocity = (particle.velocity - glm::vec3(0, p.gravity * p.dt, 0)) * decay;
    particle.position += particle.velocity * p.dt;
    if (particle.position.y < 0) {
      const float rebound = -particle.velocity.y * p.bounce;
      particle.position.y = 0;
      particle.velocity *= 1 - p.friction;
      particle.velocity.y = rebound < p.rest_speed ? 0 : rebound;
    }
    ++i;
  }
}

void step_columns(ParticleColumns& particles, const Physics& physics) {
  const Physics p = physics;
  const float decay = std::exp(-p.drag * p.dt);
  ParticleColumns& c = particles;
  std::size_t count = c.x.size();
  [&](float* __restrict x, float* __restrict y, float* __restrict z, float* __restrict vx,
      float* __restrict vy, float* __restrict vz, float* __restrict age) {
#pragma GCC ivdep
    for (std::size_t i = 0; i < count; ++i) {
      const float fall = (vy[i] - p.gravity * p.dt) * decay, height = y[i] + fall * p.dt;
      const float rebound = -fall * p.bounce, kept = height < 0 ? decay * (1 - p.friction) : decay;
      x[i] += vx[i] * decay * p.dt;
      z[i] += vz[i] * decay * p.dt;
      y[i] = height < 0 ? 0 : height;
      vx[i] *= kept;
      vz[i] *= kept;
      vy[i] = height < 0 ? (rebound < p.rest_speed ? 0 : rebound) : fall;
      age[i] += p.dt;
    }
  }(c.x.data(), c.y.data(), c.z.data(), c.vx.data(), c.vy.data(), c.vz.data(), c.age.data());

  const auto columns = {&c.x,   &c.y,        &c.z,    &c.vx,    &c.vy,  &c.vz,
                        &c.age, &c.lifetime, &c.size, &c.angle, &c.spin};
  for (std::size_t i = count; i-- > 0;) {
    if (c.age[i] < c.lifetime[i]) continue;
    --count;
    for (Column* column : columns) (*column)[i] = (*column)[count];
  }
  for (Column* column : columns) column->resize(count);
}

void touch_columns(float* arrays, std::size_t count) {
#pragma GCC ivdep
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t column = 0; column < 6; ++column)
      arrays[column * count + i] += arrays[6 * count + i];
  }
}

void touch_columns_keeping_three(float* arrays, std::size_t count) {
#pragma GCC ivdep
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t column = 0; column < 6; ++column) {
      arrays[(column < 3 ? column + 7 : column) * count + i] =
          arrays[column * count + i] + arrays[6 * count + i];
    }
  }
}

}  // namespace peers
