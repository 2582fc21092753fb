#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "support/support.hpp"

namespace {

/// Goes in a straight line, and meets nothing.
ParticlesDef ghost(float lifetime = 100) {
  return {.lifetime = {lifetime, lifetime}, .half_angle = 0, .gravity_scale = 0, .collide = 0};
}

std::vector<Sprite> sprites_of(World& world, double alpha = 1) {
  const Frame frame = world.draw(flat_camera(50), alpha);
  return {frame.sprites, frame.sprites + frame.sprite_count};
}

std::array<int, 4> bytes_of(hsp_rgba8 color) { return {color.r, color.g, color.b, color.a}; }

TEST(Effects, EachBurstHasItsOwnCountSpeedAndDelay) {
  for (const double rate : {1.0, 7.0, 60.0}) {
    World world;
    const Id fast = world.define_particles(ghost()), late = world.define_particles(ghost());
    const std::array bursts{BurstDef{fast, 3, 6, 0}, BurstDef{late, 2, 2, 1.25F}};
    const vec3 origin(1, 0, 0), direction(0, 0, 9);
    world.play(world.define_effect(bursts), origin, {.directions = direction});
    EXPECT_EQ(world.particles(fast).size(), 3);
    run(world, 1, rate);
    EXPECT_TRUE(world.particles(late).empty());
    run(world, 1, rate);
    EXPECT_LT(gap(world.particles(fast)[2].position, {1, 0, 12}), 1e-5);
    ASSERT_EQ(world.particles(late).size(), 2);
    EXPECT_LT(gap(world.particles(late)[1].position, {1, 0, 1.5}), 1e-5);
  }
}

TEST(Effects, AHitAndAKillPlayThem) {
  World world;
  const Id kind = world.define_particles(ghost());
  const std::array bursts{BurstDef{kind, 2, 4, 0}, BurstDef{kind, 1, 0, 0.5F}};
  const Id effect = world.define_effect(bursts);
  const double health = 1;
  place_targets(world, {{3, 0, 0}}, {.health = health});
  world.fire(
      world.define_chain({.speed = endless, .hit_particles = effect, .kill_particles = effect}),
      vec3(0));
  world.step(1);
  const std::vector<Particle> all = world.particles(kind);
  ASSERT_EQ(all.size(), 6);
  EXPECT_LT(gap(all[0].position, {7, 0, 0}), 1e-5);
  EXPECT_LT(gap(all[5].position, {3, 0, 0}), 1e-5);
  EXPECT_FLOAT_EQ(all[5].age, 0.5F);
}

TEST(Effects, WaitingBurstsAreSavedAndCleared) {
  World world;
  const Id kind = world.define_particles(ghost());
  const std::array bursts{BurstDef{kind, 5, 1, 0.5F}};
  const float scale = 2;
  world.play(world.define_effect(bursts), vec3(0), {.scale = scale});
  const Snapshot saved = world.snapshot();
  world.step(1);
  const std::uint64_t hash = world.state_hash();
  World other;
  other.restore(saved);
  other.step(1);
  EXPECT_EQ(other.state_hash(), hash);
  other.restore(world.snapshot());
  EXPECT_TRUE(same_bytes(sprites_of(other), sprites_of(world)));
  world.restore(saved);
  world.clear();
  world.step(1);
  EXPECT_EQ(world.stats().particles, 0);
}

TEST(Effects, APlayScalesTintsTurnsAndMirrorsOnlyItsOwnSprites) {
  World world;
  ParticlesDef def = ghost();
  def.size = {2, 2};
  def.spin = {0.25F, 0.25F};
  def.color = {1, {{1, 0.5F, 1, 1}}};
  const Id kind = world.define_particles(def);
  const std::array bursts{BurstDef{kind, 1, 1, 0}};
  const Id effect = world.define_effect(bursts);
  world.play(effect, vec3(0));
  const float scale = 3, angle = 1;
  const hsp_color tint{0.2F, 0.5F, 1, 0.6F};
  const hsp_flag mirror = 1;
  world.play(effect, vec3(0), {.scale = scale, .tint = tint, .angle = angle, .mirror = mirror});
  world.step(2);

  const std::vector<Sprite> sprites = sprites_of(world);
  ASSERT_EQ(sprites.size(), 2);
  EXPECT_LT(gap(sprites[0].position, {0, 2, 0}), 1e-5);
  EXPECT_LT(gap(sprites[0].axis_u, {std::cos(0.5), std::sin(0.5), 0}), 1e-5);
  EXPECT_EQ(bytes_of(sprites[0].color), (std::array{255, 128, 255, 255}));
  // 1 radian from the play, less 0.5 of reversed spin.
  EXPECT_LT(gap(sprites[1].position, {0, 6, 0}), 1e-5);
  EXPECT_LT(gap(sprites[1].axis_u, {-3 * std::cos(0.5), -3 * std::sin(0.5), 0}), 1e-5);
  EXPECT_LT(gap(sprites[1].axis_v, {3 * std::sin(0.5), -3 * std::cos(0.5), 0}), 1e-5);
  EXPECT_EQ(bytes_of(sprites[1].color), (std::array{51, 64, 255, 153}));
  EXPECT_FLOAT_EQ(world.particles(kind)[1].angle, 0.5F);
  EXPECT_FLOAT_EQ(world.particles(kind)[1].size, 6);
}

TEST(Effects, BadOnesAreRefused) {
  World world;
  const Id kind = world.define_particles();
  const auto define = [&](BurstDef burst) { return world.define_effect({&burst, 1}); };
  const Id effect = define({kind, HSP_MAX_PARTICLES, 0, 0});
  const std::uint64_t hash = world.state_hash();
  EXPECT_REFUSED(world.define_effect({}), "must not be empty");
  EXPECT_REFUSED(world.define_effect(std::vector(17, BurstDef{kind})), "bursts");
  EXPECT_REFUSED(define({effect}), "names no particle kind");
  EXPECT_REFUSED(define({kind, 1, -1, 0}), "speed must not be negative");
  EXPECT_REFUSED(define({kind, 1, 0, not_a_number}), "delay must not be NaN");
  EXPECT_REFUSED(world.play(effect, std::vector(2, vec3(0))), "particles");
  EXPECT_REFUSED(world.play(kind, std::vector(2, vec3(0)), {.scale = std::vector{1.0F, -1.0F}}),
                 "scale[1]");
  EXPECT_REFUSED(world.play(HSP_NONE, vec3(0)), "names no particle kind or effect");
  EXPECT_EQ(world.state_hash(), hash);
}

TEST(SubEffects, ACycleIsRefused) {
  World world;
  const Id first = world.define_particles();
  const std::array bursts{BurstDef{first}};
  const Id effect = world.define_effect(bursts);
  const Id second = world.define_particles({.wake = effect});
  const std::uint64_t hash = world.state_hash();
  EXPECT_REFUSED(world.redefine(first, ParticlesDef{.on_death = first}),
                 "on_death must not lead back");
  EXPECT_REFUSED(world.redefine(first, ParticlesDef{.on_contact = second}), "cycle");
  EXPECT_REFUSED(world.redefine(effect, std::array{BurstDef{second}}), "cycle");
  EXPECT_EQ(world.state_hash(), hash);
}

TEST(SubEffects, AFireworkBurstsAtTheSameTimeAndPlaceAtAnyFrameRate) {
  std::vector<Particle> first;
  for (const double rate : {0.5, 9.0, 144.0}) {
    World world({.gravity = {0, -10, 0}});
    const Id ember = world.define_particles(ghost());
    ParticlesDef def = ghost(0.3F);
    def.half_angle = 3;
    def.on_death = ember;
    const std::array stars{BurstDef{world.define_particles(def), 20, 5, 0}};
    const Id rocket = world.define_particles(
        {.lifetime = {1.25F, 1.25F}, .half_angle = 0, .on_death = world.define_effect(stars)});
    world.emit(rocket, vec3(0), vec3(2, 20, 0), 1);
    run(world, 2, rate);

    const std::vector<Particle> embers = world.particles(ember);
    ASSERT_EQ(embers.size(), 20);
    if (first.empty()) first = embers;
    for (std::size_t i = 0; i < embers.size(); ++i) {
      EXPECT_NEAR(gap(embers[i].position, {2.5, 25 - 5 * 1.25 * 1.25, 0}), 1.5, 1e-5);
      EXPECT_NEAR(embers[i].age, 0.45, 1e-6);
      EXPECT_EQ(gap(embers[i].position, to_glm(first[i].position)), 0);
    }
  }
}

TEST(SubEffects, ADecalLiesOnTheSurfaceThatWasStruck) {
  World world;
  ParticlesDef stain = ghost();
  stain.size = {2, 2};
  stain.facing = HSP_FACING_SURFACE;
  const Id decal = world.define_particles(stain), puff = world.define_particles(ghost());
  const Id drop = world.define_particles({.half_angle = 0,
                                          .gravity_scale = 0,
                                          .radius = 0.5F,
                                          .die_on_contact = 1,
                                          .on_death = puff,
                                          .on_contact = decal});
  // Its face is the plane x + z = 5 - sqrt 2.
  world.add_box(
      {4, -9, -20}, {6, 9, 20},
      {.rotation = {0, -std::sin(float{half_turn / 8}), 0, std::cos(float{half_turn / 8})}});
  world.emit(drop, vec3(0), vec3(10, 0, 0), 1);
  world.step(0.5);

  EXPECT_TRUE(world.particles(drop).empty());
  const double root = std::sqrt(0.5), centre = 5 - 1.5 / root;
  ASSERT_EQ(world.particles(puff).size(), 1);
  EXPECT_LT(gap(world.particles(puff)[0].position, {centre, 0, 0}), 1e-4);
  EXPECT_NEAR(world.particles(decal).at(0).age, 0.5 - centre / 10, 1e-5);
  const Sprite sprite = sprites_of(world).at(0);
  EXPECT_LT(gap(sprite.position, {centre + root / 2, 0, root / 2}), 1e-4);
  EXPECT_LT(gap(sprite.axis_u, {-root, 0, root}), 1e-5);
  EXPECT_LT(gap(sprite.axis_v, {0, -1, 0}), 1e-5);
  // Before the impact there is only the drop.
  ASSERT_EQ(sprites_of(world, 0.5).size(), 1);
  EXPECT_LT(gap(sprites_of(world, 0.5)[0].position, {2.5, 0, 0}), 1e-5);
}

TEST(SubEffects, InASideScrollerADecalStandsAlongTheNormal) {
  World world({.plane = HSP_PLANE_XY});
  ParticlesDef stain = ghost();
  stain.size = {2, 2};
  stain.facing = HSP_FACING_SURFACE;
  const vec3 leftwards(-1, 0, 0);
  world.play(world.define_particles(stain), vec3(0), {.directions = leftwards});
  EXPECT_LT(gap(sprites_of(world).at(0).axis_u, {0, 1, 0}), 1e-6);
  EXPECT_LT(gap(sprites_of(world).at(0).axis_v, {1, 0, 0}), 1e-6);
}

TEST(SubEffects, EachBouncePlaysOnContact) {
  World world({.gravity = {0, -8, 0}, .ground = 0});
  const Id mark = world.define_particles(ghost());
  world.emit(world.define_particles(
                 {.lifetime = {9, 9}, .half_angle = 0, .rest_speed = 1.5F, .on_contact = mark}),
             vec3(0, 4, 0), vec3(0), 1);
  world.step(5);
  // It lands at 8, 4 and 2 m/s.
  std::vector<float> ages;
  for (const Particle& particle : world.particles(mark))
    ages.push_back(std::round(particle.age * 1000));
  EXPECT_EQ(ages, (std::vector<float>{4000, 3000, 2500}));
}

TEST(SubEffects, AWakeFollowsThePathThroughABounceAndEndsAtRest) {
  for (const double rate : {0.25, 10.0, 60.0, 97.0}) {
    World world({.gravity = {0, -8, 0}, .ground = 0});
    const Id smoke = world.define_particles(ghost());
    const Id ball = world.define_particles(
        {.lifetime = {9, 9}, .half_angle = 0, .rest_speed = 3, .wake = smoke, .wake_rate = 4.25F});
    world.emit(ball, vec3(0, 4, 0), vec3(0), 1);
    run(world, 4, rate);
    const std::vector<Particle> puffs = world.particles(smoke);
    ASSERT_EQ(puffs.size(), 8) << rate;
    for (std::size_t i = 0; i < puffs.size(); ++i) {
      const double t = static_cast<double>(i + 1) / 4.25;
      const double height = t < 1 ? 4 - 4 * t * t : 4 * (t - 1) * (2 - t);
      EXPECT_LT(gap(puffs[i].position, {0, height, 0}), 1e-5);
      EXPECT_NEAR(puffs[i].age, 4 - t, 1e-5);
    }
  }
}

TEST(SubEffects, TheyKeepTheirParentsLookAndVelocity) {
  World world;
  ParticlesDef def = ghost();
  def.inherit = 0.5F;
  def.size = {1, 1};
  const Id child = world.define_particles(def);
  def = ghost(1);
  def.on_death = child;
  const std::array bursts{BurstDef{world.define_particles(def), 1, 2, 0}};
  const float scale = 4;
  const hsp_color tint{1, 0, 0, 1};
  world.play(world.define_effect(bursts), vec3(0), {.scale = scale, .tint = tint});
  world.step(2);
  EXPECT_LT(gap(world.particles(child).at(0).position, {0, 12, 0}), 1e-5);
  EXPECT_FLOAT_EQ(world.particles(child)[0].size, 4);
  EXPECT_EQ(bytes_of(sprites_of(world).at(0).color), (std::array{255, 0, 0, 255}));
}

TEST(SubEffects, TheyKeepToBudgets) {
  World world;
  ParticlesDef def = ghost(endless);
  def.max_count = 100;
  const Id smoke = world.define_particles(def);
  def.wake = smoke;
  def.wake_rate = 1e6F;
  world.emit(world.define_particles(def), vec3(0), vec3(1, 0, 0), 3);
  world.step(1000);
  EXPECT_EQ(world.particles(smoke).size(), 100);
  EXPECT_NEAR(static_cast<double>(world.stats().dropped_particles), 3e9 - 100, 3);
}

TEST(SubEffects, ThreadsChangeNothing) {
  const auto hash_with = [](std::uint32_t threads) {
    World world({.threads = threads, .ground = 0});
    const Id mark = world.define_particles({.lifetime = {0.1F, 0.3F}});
    world.emit(world.define_particles({.lifetime = {0.1F, 0.5F},
                                       .half_angle = 2,
                                       .on_death = mark,
                                       .on_contact = mark,
                                       .wake = mark,
                                       .wake_rate = 4}),
               vec3(0, 0.5F, 0), vec3(0, 3, 0), 20000);
    run(world, 0.5, 10);
    return world.state_hash();
  };
  EXPECT_EQ(hash_with(1), hash_with(3));
}

TEST(Looks, KeysLieAtTheirTimes) {
  World world;
  ParticlesDef def = ghost(10);
  def.size = {2, 2};
  def.size_over_life = {3, {0, 4, 1}};
  def.size_times = {3, {0, 0.2F, 0.8F}};
  def.color = {2, {{1, 0, 0, 1}, {0, 0, 1, 1}}};
  def.color_times = {2, {0.6F, 0.6F}};
  world.play(world.define_particles(def), vec3(0));
  for (const auto& [dt, half_width, blue] : {std::tuple(1, 2.0, 0), {4, 2.5, 0}, {4, 1.0, 255}}) {
    world.step(dt);
    EXPECT_NEAR(sprites_of(world).at(0).axis_u.x, half_width, 1e-5);
    EXPECT_EQ(sprites_of(world)[0].color.b, blue);
  }
  def.size_times = {2, {0, 1}};
  EXPECT_REFUSED(world.define_particles(def), "size_times has 2 times, but size_over_life has 3");
  def.size_times = {3, {0, 1, 0.5F}};
  EXPECT_REFUSED(world.define_particles(def), "rising order");
}

TEST(Looks, ATrailsKeysLieAtTheirTimes) {
  World world;
  const Id trail = world.add_trail(world.define_trail({.segments = 10,
                                                       .lifetime = 1,
                                                       .width = 2,
                                                       .width_over_length = {2, {1, 0}},
                                                       .width_times = {2, {0.5F, 1}}}),
                                   vec3(0));
  world.move_trail(trail, {10, 0, 0});
  world.step(1);
  const Frame frame = world.draw(flat_camera(50));
  ASSERT_GT(frame.trail_vertex_count, 20);
  for (std::size_t i = 0; i < frame.trail_vertex_count; ++i) {
    const hsp_vec3 at = frame.trail_vertices[i].position;
    if (std::abs(at.y) > 1e-4) {
      EXPECT_NEAR(std::abs(at.y), std::min(at.x / 5, 1.0F), 1e-4);
    }
  }
}

TEST(Looks, RandomColoursLieEvenlyBetweenTheTwo) {
  World world;
  ParticlesDef def = ghost();
  def.random_color = {2, {{1, 0, 0, 1}, {0, 1, 0, 1}}};
  world.emit(world.define_particles(def), vec3(0), vec3(0), 4000);
  std::array<int, 4> quarters{};
  for (const Sprite& sprite : sprites_of(world)) {
    EXPECT_NEAR(sprite.color.r + sprite.color.g, 255, 1);
    ++quarters[sprite.color.g / 64];
  }
  for (const int count : quarters) EXPECT_NEAR(count, 1000, 120);
}

TEST(Looks, AHollowShapeCanFallInOnItsMiddle) {
  for (const hsp_shape shape : {HSP_SHAPE_DISC, HSP_SHAPE_SPHERE}) {
    World world;
    ParticlesDef def = ghost();
    def.shape = shape;
    def.shape_radius = 3;
    def.hollow = 1;
    def.radial_speed = {-1.5F, -1.5F};
    const Id kind = world.define_particles(def);
    world.emit(kind, vec3(1, 2, 3), vec3(0), 50);
    for (const Particle& piece : world.particles(kind))
      EXPECT_NEAR(gap(piece.position, {1, 2, 3}), 3, 1e-5);
    world.step(2);
    for (const Particle& piece : world.particles(kind))
      EXPECT_LT(gap(piece.position, {1, 2, 3}), 1e-5);
  }
}

TEST(Looks, AHollowBoxSharesItsParticlesByArea) {
  World world;
  ParticlesDef def = ghost();
  def.shape = HSP_SHAPE_BOX;
  def.shape_extent = {1, 2, 4};
  def.hollow = 1;
  const Id kind = world.define_particles(def);
  world.emit(kind, vec3(0), vec3(0), 7000);
  std::array<int, 3> on_faces{};
  for (const Particle& piece : world.particles(kind)) {
    for (int axis = 0; axis < 3; ++axis)
      on_faces[axis] +=
          std::abs(to_glm(piece.position)[axis]) == to_glm(def.shape_extent)[axis] ? 1 : 0;
  }
  EXPECT_NEAR(on_faces[0], 4000, 160);
  EXPECT_NEAR(on_faces[1], 2000, 160);
  EXPECT_EQ(on_faces[0] + on_faces[1] + on_faces[2], 7000);
}

TEST(Looks, WobbleIsSmoothBoundedAndEachSpritesOwn) {
  World world({.plane = HSP_PLANE_XY});
  ParticlesDef def = ghost();
  def.wobble = 2;
  world.emit(world.define_particles(def), vec3(0), vec3(0, 1, 0), 2);
  float before = 0, farthest = 0, apart = 0;
  for (int frame = 0; frame < 600; ++frame, world.step(0.01)) {
    const std::vector<Sprite> sprites = sprites_of(world);
    const hsp_vec3 at = sprites.at(0).position;
    EXPECT_LT(std::abs(at.x - before), 0.25F);
    EXPECT_NEAR(at.y, world.time(), 1e-5);
    EXPECT_EQ(at.z, 0);
    before = at.x;
    farthest = std::max(farthest, std::abs(at.x));
    apart = std::max(apart, std::abs(at.x - sprites[1].position.x));
  }
  EXPECT_TRUE(farthest > 1.5F && farthest <= 2);
  EXPECT_GT(apart, 1);
}

}  // namespace
