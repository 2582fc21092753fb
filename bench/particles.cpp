#include "harness.hpp"

namespace {

/// A fountain in its steady state: pieces of all ages fly, bounce, roll, rest and die. Each timing
/// is of one step from that state, with the fountain off.
struct Fountain {
  static constexpr peers::Physics physics{1.0F / 60, 9.81F, 0.3F, 0.5F, 0.3F, 0.2F};
  static constexpr std::size_t steps_per_restore = 12;

  explicit Fountain(std::size_t size) : arrays(10 * (size + 48)) {
    const Id kind = world.define_particles(
        {.lifetime = {1, 3}, .half_angle = 0.8F, .speed_scale = {0.3F, 1}, .drag = physics.drag});
    // A little over, since the count falls during the steps that follow a restore.
    const double rate = static_cast<double>(size) / 2 * 1.05;
    const Id emitter = world.add_emitter(
        {.particles = kind, .position = {0, 1, 0}, .velocity = {0, 8, 0}, .rate = rate});
    world.step(3);
    world.remove_emitter(emitter);
    world.snapshot(saved);
    for (const Particle& p : world.particles(kind)) {
      const vec3 at(p.position.x, p.position.y, p.position.z),
          v(p.velocity.x, p.velocity.y, p.velocity.z);
      first_structs.push_back({at, v, p.age, p.lifetime, p.size, 0, 0});
      auto& c = first_columns;
      for (const auto& [column, value] : {std::pair(&c.x, at.x),
                                          {&c.y, at.y},
                                          {&c.z, at.z},
                                          {&c.vx, v.x},
                                          {&c.vy, v.y},
                                          {&c.vz, v.z},
                                          {&c.age, p.age},
                                          {&c.lifetime, p.lifetime},
                                          {&c.size, p.size},
                                          {&c.angle, 0.0F},
                                          {&c.spin, 0.0F}}) {
        column->push_back(value);
      }
    }
    check(kind);
  }

  void check(Id kind) {
    structs = first_structs;
    columns = first_columns;
    ours();
    with_structs();
    with_columns();
    double own = 0, first = 0, second = 0;
    for (const Particle& particle : world.particles(kind)) own += particle.position.y;
    for (const peers::Particle& particle : structs) first += particle.position.y;
    for (const float y : columns.y) second += y;
    require(std::abs(first / own - 1) < 0.01 && std::abs(second / own - 1) < 0.01, "heights");
  }

  bool due() { return steps++ % steps_per_restore == 0; }
  void ours() { world.step(physics.dt); }
  void with_structs() { peers::step_structs(structs, physics); }
  void with_columns() { peers::step_columns(columns, physics); }

  World world{{.ground = 0}};
  Snapshot saved;
  std::vector<peers::Particle> first_structs, structs;
  peers::ParticleColumns first_columns, columns;
  peers::Column arrays;
  std::size_t steps = 0;
};

}  // namespace

void add_particle_rows() {
  for (const std::size_t size : {10000, 1000000}) {
    const bool small = size == 10000;
    const Comparison<Fountain> row("Particle step", size, small ? 8 : 1 / 1.5,
                                   [=] { return new Fountain(size); });
    row.add("ours", &Fountain::ours, [](Fountain& data) {
      if (data.due()) data.world.restore(data.saved);
    });
    row.add(small ? "array of structs" : "~array of structs", &Fountain::with_structs,
            [](Fountain& data) {
              if (data.due()) data.structs = data.first_structs;
            });
    row.add("~struct of arrays", &Fountain::with_columns, [](Fountain& data) {
      if (data.due()) data.columns = data.first_columns;
    });
    row.add(small ? "~reading and writing alone" : "reading and writing alone", [](Fountain& data) {
      peers::touch_columns(data.arrays.data(), data.arrays.size() / 10);
    });
    row.add("~the same, keeping previous positions", [](Fountain& data) {
      peers::touch_columns_keeping_three(data.arrays.data(), data.arrays.size() / 10);
    });
  }
}
