// Pieces on ramps, one-way platforms and moving boxes.
#include <random>

#include "core/systems/particles/drop.hpp"

namespace {

const WorldDef side_view{.gravity = {0, -10, 0}, .plane = HSP_PLANE_XY};

/// A long ramp that rises to the right, with its top through (0, 0).
void add_ramp(World& world, double gradient) {
  const double angle = std::atan(gradient);
  const vec3 centre(std::sin(angle), -std::cos(angle), 0);
  world.add_box(centre - vec3(50, 1, 0), centre + vec3(50, 1, 0),
                {.angle = static_cast<float>(angle)});
}

}  // namespace

TEST(Platforms, HoldAPieceOnASlopeUnderItsFrictionAndLetItSlideDownASteeperOne) {
  for (const double gradient : {0.29, 0.31, 2.0}) {
    Drop drop({.friction = 0.3F}, side_view);
    add_ramp(drop.world, gradient);
    drop.toss(vec3(0));
    run(drop.world, 2);
    // From rest, under a pull a and a drag k, it covers a (t - (1 - exp(-k t)) / k) / k.
    const double angle = std::atan(gradient), pull = gradient < 0.3 ? 0 : 10 * std::sin(angle);
    const double slid = pull * (2 - (1 - std::exp(-6)) / 3) / 3;
    EXPECT_LT(gap(drop.piece().position, {-slid * std::cos(angle), -slid * std::sin(angle), 0}),
              2e-4);
    EXPECT_EQ(drop.piece().resting, gradient < 0.3);
  }
}

TEST(Platforms, BringAPieceToRestAtTheBottomOfASteepValley) {
  Drop drop({.radius = 0.1F, .friction = 0.05F}, side_view);
  add_ramp(drop.world, 1);
  add_ramp(drop.world, -1);
  drop.toss({2, 5, 0});
  run(drop.world, 20);
  EXPECT_TRUE(drop.piece().resting);
  EXPECT_LT(gap(drop.piece().position, {0, 0.1 * std::sqrt(2), 0}), 1e-4);
}

TEST(Platforms, LetAPieceRollFromAPlatformOntoARampThatMeetsIt) {
  Drop drop({.radius = 0.2F, .bounce = 0, .friction = 0}, side_view);
  drop.world.add_box({0, -1, 0}, {9, 0, 0});
  // A 3-4-5 ramp whose top corner is at (0, 0).
  const vec3 centre = vec3(-0.8F, -0.6F, 0) * 5.0F + vec3(0.6F, -0.8F, 0);
  drop.world.add_box(centre - vec3(5, 1, 0), centre + vec3(5, 1, 0), {.angle = std::atan(0.75F)});
  drop.toss({1, 0.2F, 0}, {-1, 0, 0});
  run(drop.world, 2);
  EXPECT_LT(drop.piece().position.x, -1.5);
  EXPECT_NEAR(drop.piece().position.y, 0.75 * drop.piece().position.x + 0.25, 1e-3);
}

TEST(Platforms, TurnTheSameByAnAngleOrAQuaternion) {
  // From x towards z is a turn about -y.
  const float sin = std::sin(0.25F), cos = std::cos(0.25F);
  for (const BoxDef& def : {BoxDef{.angle = 0.5F}, BoxDef{.rotation = {0, -sin, 0, cos}}}) {
    Drop drop({.bounce = 1, .friction = 0, .contact_speed = 0},
              {.gravity = {0, 0, 0}, .plane = HSP_PLANE_XZ});
    drop.world.add_box({-9, 0, -1}, {9, 0, 1}, def);
    drop.toss({0, 0, 5}, {0, 0, -5});
    drop.world.step(1);
    ASSERT_EQ(drop.world.contacts().size(), 1);
    EXPECT_LT(gap(drop.world.contacts()[0].normal, {-std::sin(0.5), 0, std::cos(0.5)}), 1e-6);
    EXPECT_LT(gap(drop.world.contacts()[0].position, {0, 0, 1 / std::cos(0.5)}), 1e-4);
  }
}

TEST(Platforms, ThatAreOneWayStopOnlyWhatFallsOnTheirTop) {
  const auto outcome = [](vec3 position, vec3 velocity) {
    Drop drop({.bounce = 0, .friction = 0});
    drop.world.add_box({-1, 1, -1}, {1, 2, 1}, {.one_way = 1});
    drop.toss(position, velocity);
    run(drop.world, 3, 2);
    return to_glm(drop.piece().position);
  };
  EXPECT_LT(gap(outcome({0, 0, 0}, {0, 7, 0}), {0, 2, 0}), 1e-5);
  EXPECT_LT(gap(outcome({0, 0, 0}, {0, 6, 0}), {0, 0, 0}), 1e-5);
  EXPECT_LT(gap(outcome({0, 1.5, 0}, {0, 0, 0}), {0, 0, 0}), 1e-5);
  EXPECT_LT(gap(outcome({-2, 1.9, 0}, {10, 0, 0}), {28, 0, 0}), 1e-4);
  EXPECT_LT(gap(outcome({0, 3, 0}, {1, 0, 0}), {3, 0, 0}), 1e-4);
}

TEST(Platforms, CarryWhatLiesOnThemThroughEveryTurn) {
  for (const float far : {0.0F, 10000.0F}) {
    for (const hsp_flag one_way : {0, 1}) {
      Drop drop({.radius = 0.1F}, side_view);
      // Two tiles of a longer row, which move together.
      std::vector<Id> tiles;
      for (const float x : {-1.0F, 0.0F, 1.0F}) {
        tiles.push_back(
            drop.world.add_box({far + x, -1, 0}, {far + x + 1, 0, 0}, {.one_way = one_way}));
      }
      drop.toss({far, 0.5, 0});
      run(drop.world, 2);
      glm::dvec3 moved(0);
      for (int frame = 0; frame < 300; ++frame) {
        // It stops and reverses at once, and sinks faster than a piece could start to fall.
        const vec3 offset = frame % 100 < 60   ? vec3(-0.031F, 0.01F, 0)
                            : frame % 100 < 70 ? vec3(0)
                                               : vec3(0.02F, -0.1F, 0);
        for (const Id tile : {tiles[0], tiles[1]}) drop.world.move_box(tile, offset);
        moved += offset;
        drop.world.step(1.0 / 60);
        ASSERT_TRUE(drop.piece().resting) << frame;
        ASSERT_LT(gap(drop.piece().position, moved + glm::dvec3(far, 0.1, 0)),
                  far > 0 ? 2e-3 : 1e-4);
      }
      drop.world.validate();
    }
  }
}

TEST(Platforms, ThatMoveHitPushAndLiftPiecesWithoutTunnelling) {
  Drop struck({.gravity_scale = 0, .bounce = 0.5F});
  struck.toss({5, 1, 0});
  struck.world.move_box(struck.world.add_box({-0.01F, 0, -1}, {0, 2, 1}), {10, 0, 0});
  struck.world.step(0.1);
  EXPECT_LT(gap(struck.piece().velocity, {150, 0, 0}), 1e-3);
  EXPECT_LT(gap(struck.piece().position, {12.5, 1, 0}), 1e-3);

  Drop pushed({.radius = 0.25F, .bounce = 0});
  pushed.toss({1, 0.25F, 0});
  pushed.toss({0, 0.25F, 9});
  const Id wall = pushed.world.add_box({-1, 0, -1}, {0, 2, 1});
  const Id lift = pushed.world.add_box({-1, -2, 8}, {1, -1, 10});
  for (int frame = 0; frame < 120; ++frame) {
    pushed.world.move_box(wall, {0.025F, 0, 0});
    pushed.world.move_box(lift, {0, 0.025F, 0});
    pushed.world.step(1.0 / 60);
  }
  const auto pieces = pushed.world.particles(pushed.kind);
  EXPECT_LT(gap(pieces[0].position, {3.25, 0.25, 0}), 1e-4);
  EXPECT_LT(gap(pieces[1].position, {0, 2.25, 9}), 1e-4);
}

TEST(Platforms, LeaveBehindAPieceThatAWallScrapesOff) {
  Drop drop({.radius = 0.25F, .bounce = 0});
  const Id platform = drop.world.add_box({-1, 1, -1}, {1, 2, 1});
  drop.world.add_box({1.25F, 2, -1}, {2, 3, 1});
  drop.toss({0, 2.25F, 0});
  for (int frame = 0; frame < 240; ++frame) {
    drop.world.move_box(platform, {0.025F, 0, 0});
    drop.world.step(1.0 / 60);
  }
  EXPECT_TRUE(drop.piece().resting);
  EXPECT_NEAR(drop.piece().position.y, 0.25, 1e-5);
  EXPECT_NEAR(drop.piece().position.x, 1, 0.01);
}

TEST(Platforms, WhoseTopsDifferByRoundingAreLevel) {
  const float higher = std::nextafter(1.0F, 2.0F);
  for (const float radius : {0.0F, 0.25F}) {
    Drop drop({.radius = radius, .friction = 0}, side_view);
    // The middle one comes last, so it cannot be welded to both of its neighbours.
    drop.world.add_box({0, 0, 0}, {2, 1, 0});
    drop.world.add_box({4, -7, 0}, {9, higher, 0});
    drop.world.add_box({2, -3, 0}, {4, 1, 0});
    drop.toss({1, 1 + radius, 0}, {3, 0, 0});
    place_targets(drop.world, {{8, higher, 0}, {3, 1, 0}, {7, 1, 0}});
    drop.world.fire(drop.world.define_chain({.speed = INFINITY}), vec3(1, 1, 0));
    EXPECT_EQ(run(drop.world, 2).size(), 3);
    EXPECT_LT(gap(drop.piece().position, {7, 1 + radius, 0}), 1e-5);
  }
}

TEST(Ramps, NoPieceSticksInTheCreaseBetweenARampAndAFloor) {
  std::mt19937 engine(5);
  const auto between = [&](float min, float max) {
    return min + (max - min) * static_cast<float>(engine() >> 8) * 0x1p-24F;
  };
  for (int scene = 0; scene < 60; ++scene) {
    World world({.up = {0, -1, 0}, .plane = HSP_PLANE_XY, .units_per_metre = 32});
    const float x = between(-3000, 3000);
    world.add_box({-9000, 0, 0}, {9000, 48, 0});
    world.add_box({x - 70, 0, 0}, {x + 70, 16, 0}, {.angle = between(-1.4F, 1.4F)});
    const Id kind = world.define_particles({.lifetime = {99, 99},
                                            .half_angle = 3,
                                            .speed_scale = {0, 1},
                                            .radius = scene % 2 == 0 ? 2.0F : 0.0F});
    world.emit(kind, vec3(x, -90, 0), vec3(0, 160, 0), 60);
    run(world, 30, 2);
    for (const Particle& piece : world.particles(kind)) {
      ASSERT_TRUE(piece.resting) << "scene " << scene;
      ASSERT_LT(piece.position.y, 1e-3);
    }
  }
}
