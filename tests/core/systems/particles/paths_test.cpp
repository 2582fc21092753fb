// Paths among random boxes, against an oracle that takes tiny steps.
#include <array>
#include <glm/gtc/quaternion.hpp>
#include <random>

#include "core/systems/particles/drop.hpp"

namespace {

using glm::dvec3;

struct TurnedBox {
  dvec3 centre, half;
  glm::dquat rotation;

  struct Depths {
    /// To the nearest and the next nearest face, from inside.
    double least = 1e9, next = 1e9;
    dvec3 normal{};
  };

  /// Grown by the radius along its own axes, and along up.
  Depths depths(dvec3 point, double radius) const {
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    Depths found;
    std::vector<dvec3> normals{axes[0], axes[1], axes[2]};
    if (axes[1] != dvec3(0, 1, 0)) normals.emplace_back(0, 1, 0);
    for (const dvec3 axis : normals) {
      const double along = glm::dot(axis, point - centre);
      const double depth = glm::dot(glm::abs(axis * axes), half) + radius - std::abs(along);
      found.next = std::min(found.next, std::max(depth, found.least));
      if (depth < found.least) found.normal = along > 0 ? axis : -axis;
      found.least = std::min(found.least, depth);
    }
    return found;
  }
};

struct Course {
  /// Turned boxes are left to the solver, and upright ones are met in SIMD.
  Course(unsigned seed, int turned, int upright, float size = 2) : engine(seed) {
    for (int i = 0; i < turned + upright; ++i) {
      const glm::quat rotation =
          i < turned ? glm::normalize(glm::quat(between(-1, 1), point(1))) : glm::quat(1, 0, 0, 0);
      vec3 half{between(size / 4, size), between(0.001, size / 4), between(size / 4, size)};
      if (i >= turned) std::swap(half[1], half[i % 3]);
      boxes.push_back({point(3) + vec3(0, 3, 0), half, glm::normalize(glm::dquat(rotation))});
    }
  }

  float between(double min, double max) {
    return static_cast<float>(min + (max - min) * engine() * 0x1p-32);
  }
  vec3 point(double reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }

  void add_to(World& world) const {
    for (const auto& [centre, half, turn] : boxes) {
      const glm::quat rotation(turn);
      world.add_box(centre - half, centre + half,
                    {.rotation = {rotation.x, rotation.y, rotation.z, rotation.w}});
    }
  }

  std::mt19937 engine;
  std::vector<TurnedBox> boxes;
};

struct Outcome {
  dvec3 position;
  double time;
  int bounces;
};

/// It stops short of an edge, a graze or a roll, where its own small errors could change the path.
Outcome step_finely(const Course& course, const ParticlesDef& def, dvec3 position, dvec3 velocity) {
  Outcome sure{position, 0, 0};
  for (double time = 0; time < 2 && sure.bounces < 4;) {
    TurnedBox::Depths deepest{-position.y + def.radius, 1e9, {0, 1, 0}};
    for (const TurnedBox& box : course.boxes) {
      const TurnedBox::Depths own = box.depths(position, def.radius);
      if (own.least > -0.02 && (own.next < 0.02 || deepest.least > -0.02)) return sure;
      if (own.least > deepest.least) deepest = own;
    }
    const double impact = -glm::dot(velocity, deepest.normal);
    if (deepest.least > -0.02 && std::abs(impact) < 0.8) return sure;
    if (deepest.least > 0 && impact > 0) {
      velocity = (velocity + deepest.normal * impact) * (1.0 - def.friction) +
                 deepest.normal * (impact * def.bounce);
      ++sure.bounces;
    }
    if (deepest.least < -0.02) sure = {position, time, sure.bounces};

    // The midpoint rule, in steps that shrink to a microsecond at a surface.
    const double dt = std::clamp(std::abs(deepest.least) / 60, 1e-6, 2e-3);
    const dvec3 middle = velocity + (dvec3(0, -10, 0) - velocity * double{def.drag}) * (dt / 2);
    position += middle * dt;
    velocity += (dvec3(0, -10, 0) - middle * double{def.drag}) * dt;
    time += dt;
  }
  return sure;
}

}  // namespace

TEST(Paths, FollowAFineSteppedOracleAmongBoxes) {
  int bounces = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    const int turned = std::array{14, 0, 0, 2}[seed % 4];
    Course course(seed, turned, 14 - turned);
    const ParticlesDef def{.drag = seed % 3 == 0 ? 0 : course.between(0, 2),
                           .radius = course.between(0.03, 0.2),
                           .bounce = course.between(0.4, 0.9),
                           .friction = course.between(0, 0.4)};
    // From above, or from the side, which reaches walls and undersides too.
    const vec3 from = seed % 7 < 3 ? vec3(0, 11, 0) : vec3(8, 3, 0);
    const vec3 start = course.point(2) + from,
               velocity = course.point(3) + vec3(0, 3, 0) - vec3(from.x, from.x > 0 ? 0 : 9, 0);
    const Outcome expected = step_finely(course, def, start, velocity);
    Drop drop(def);
    course.add_to(drop.world);
    drop.toss(start, velocity);
    for (unsigned step = 0; step <= seed % 5; ++step)
      drop.world.step(expected.time / (1 + seed % 5));
    EXPECT_LT(gap(drop.piece().position, expected.position), 1e-3) << "seed " << seed;
    bounces += expected.bounces;
  }
  EXPECT_GT(bounces, 400);
}

TEST(Paths, NeverEnterABoxAndEndOnTheSameBitsAtAnyFrameRate) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    // The last has more boxes near each flight than the short cut takes.
    const Course course = seed < 8    ? Course(seed, 14, 0)
                          : seed < 20 ? Course(seed, seed < 16 ? 0 : 3, 14)
                                      : Course(seed, 0, 150, 0.4F);
    const float radius = seed % 2 == 0 ? 0 : 0.1F;
    std::vector<vec3> first_run;
    for (const double rate : {20.0, 0.25, 144.0}) {
      World world({.seed = seed, .ground = 0});
      course.add_to(world);
      const Id kind = world.define_particles({.lifetime = {endless, endless},
                                              .half_angle = 3.14F,
                                              .speed_scale = {0, 1},
                                              .shape = HSP_SHAPE_SPHERE,
                                              .drag = seed % 3 * 0.4F,
                                              .radius = radius});
      world.emit(kind, vec3(0, 5, 0), vec3(12, 0, 0), 60);
      while (world.time() < 24) {
        world.step(1 / rate);
        if (rate != 20 || world.time() > 6) continue;
        for (const Particle& piece : world.particles(kind)) {
          for (const TurnedBox& box : course.boxes) {
            ASSERT_LT(box.depths(to_glm(piece.position), radius).least, 2e-5) << "seed " << seed;
          }
        }
      }
      world.validate();
      std::vector<vec3> ends;
      for (const Particle& piece : world.particles(kind)) {
        ASSERT_TRUE(piece.resting) << "seed " << seed;
        ends.push_back(to_glm(piece.position));
      }
      if (first_run.empty()) first_run = ends;
      EXPECT_TRUE(same_bytes(ends, first_run)) << "seed " << seed << " at " << rate << " Hz";
    }
  }
}

TEST(Paths, StayInARoomWithFlatWallsAnywhereInTheWorld) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    const vec3 centre(std::array{0.0F, 2.0F, -300.0F, 20000.0F}[seed % 4]);
    World world({.seed = seed});
    for (int side = 0; side < 6; ++side) {
      vec3 min(-2), max(2);
      min[side / 2] = max[side / 2] = side % 2 == 0 ? -2 : 2;
      world.add_box(centre + min, centre + max);
    }
    const Id kind =
        world.define_particles({.lifetime = {9, 9},
                                .half_angle = 3.14F,
                                .speed_scale = {0, 1},
                                .gravity_scale = std::array{1.0F, -0.3F, 0.0F}[seed % 3],
                                .drag = seed % 5 * 0.7F,
                                .bounce = 0.9F,
                                .friction = 0.05F});
    world.emit(kind, centre, vec3(seed < 12 ? 8 : 400, 0, 0), 100);
    for (int step = 0; step < 8; ++step) {
      world.step(0.5);
      for (const Particle& piece : world.particles(kind)) {
        const vec3 offset = glm::abs(to_glm(piece.position) - centre);
        ASSERT_LE(std::max({offset.x, offset.y, offset.z}), 2) << "seed " << seed;
      }
    }
  }
}

TEST(Paths, AreTheSameOnATiledFloorAsOnOneSlab) {
  const auto ends_on = [](int tiles) {
    World world;
    const float size = 40.0F / static_cast<float>(tiles);
    std::vector<vec3> mins, maxs;
    for (int i = tiles * tiles; i-- > 0;) {
      const int column = i % tiles, row = i / tiles;
      mins.emplace_back(column * size - 20, -1, row * size - 20);
      maxs.push_back(mins.back() + vec3(size, 1, size));
    }
    std::vector<Id> ids(mins.size());
    world.add_boxes(mins, maxs, ids);
    const Id kind =
        world.define_particles({.lifetime = {9, 9}, .half_angle = 1.5F, .friction = 0.1F});
    world.emit(kind, vec3(0, 1, 0), vec3(0, 5, 0), 200);
    run(world, 8, 5);
    return world.particles(kind);
  };
  EXPECT_TRUE(same_bytes(ends_on(1), ends_on(80)));
}
