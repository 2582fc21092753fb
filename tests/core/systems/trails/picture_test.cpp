// What a ribbon's triangles show, found by interpolating them as a GPU does.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "support/support.hpp"

namespace {

/// The uv of every triangle that covers a point of the XY plane.
std::vector<glm::dvec2> layers_at(const Frame& frame, glm::dvec2 point) {
  // Off any edge that two triangles share.
  point += glm::dvec2(1.37e-6, 0.71e-6);
  std::vector<glm::dvec2> layers;
  for (std::uint32_t i = 0; i < frame.trail_index_count; i += 3) {
    const auto vertex = [&](int n) { return frame.trail_vertices[frame.trail_indices[i + n % 3]]; };
    glm::dvec3 weights;
    for (int n = 0; n < 3; ++n) {
      const glm::dvec2 a = glm::dvec2(to_glm(vertex(n + 1).position)) - point;
      const glm::dvec2 b = glm::dvec2(to_glm(vertex(n + 2).position)) - point;
      weights[n] = a.x * b.y - a.y * b.x;
    }
    const double area = weights.x + weights.y + weights.z;
    if (std::abs(area) < 1e-12) continue;
    weights /= area;
    if (std::min({weights.x, weights.y, weights.z}) < 0) continue;
    glm::dvec2& uv = layers.emplace_back(0);
    for (int n = 0; n < 3; ++n) uv += glm::dvec2(to_glm(vertex(n).uv)) * weights[n];
  }
  return layers;
}

/// A world with one trail that has passed the points, a second apart, and a picture of one cell.
World world_with_path(TrailDef def, const std::vector<vec3>& points, WorldDef setup = {}) {
  World world(setup);
  def.lifetime = 100;
  def.flipbook = world.define_flipbook(Flipbook::grid({.columns = 1}));
  const Id trail = world.add_trail(world.define_trail(def), points[0]);
  for (std::size_t i = 1; i < points.size(); ++i) {
    world.move_trail(trail, points[i]);
    world.step(1);
  }
  return world;
}

vec3 on_unit_circle(double angle) { return {std::cos(angle), std::sin(angle), 0}; }

double distance_to_leg(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
  const glm::dvec2 leg = to - from;
  const double along = std::clamp(glm::dot(point - from, leg) / glm::dot(leg, leg), 0.0, 1.0);
  return glm::distance(point, from + leg * along);
}

}  // namespace

TEST(Trails, SwingOnACurveWhereverTheyAreCut) {
  for (const bool two_anchors : {true, false}) {
    for (const double lifetime : {1.0, 0.025}) {
      World world;
      const Id style = world.define_trail(
          {.segments = 64, .lifetime = lifetime, .width = 0, .smooth = !two_anchors});
      const auto hilt = two_anchors ? std::optional(vec3(0)) : std::nullopt;
      const Id blade = world.add_trail(style, {2, 0, 0}, hilt);
      for (int step = 1; step <= 3; ++step) {
        world.move_trail(blade, 2.0F * on_unit_circle(half_turn * step / 3), hilt);
        run(world, 1.0 / 60);
      }
      for (const double alpha : {0.5, 1.0}) {
        const Frame frame = world.draw(flat_camera(), alpha);
        ASSERT_GT(frame.trail_vertex_count, 20);
        for (std::uint32_t i = 2; i < frame.trail_vertex_count; i += 2) {
          const vec3 tip = to_glm(frame.trail_vertices[i].position);
          const vec3 last = to_glm(frame.trail_vertices[i - 2].position);
          EXPECT_GT(glm::length(tip + last) / 2, 1.9);
          EXPECT_LT(glm::length(tip), 2.02);
        }
      }
    }
  }
}

TEST(Trails, DoNotOvershootASuddenStopWhenSmooth) {
  World world = world_with_path(
      {.smooth = 1}, {{0, 0, 0}, {0.01, 0, 0}, {10, 0, 0}, {10.01, 0, 0}, {10.01, 0, 0}});
  const Frame frame = world.draw(flat_camera());
  ASSERT_GT(frame.trail_vertex_count, 0);
  for (const TrailVertex& vertex : std::span(frame.trail_vertices, frame.trail_vertex_count)) {
    EXPECT_NEAR(vertex.position.x, 5.005, 5.006);
  }
}

TEST(Trails, CostNoPointsWhileParked) {
  World world;
  const Id style = world.define_trail({.lifetime = 60});
  for (int i = 0; i < 130; ++i) world.add_trail(style, {i, 9, 0});
  const std::uint32_t capacity = world.draw_capacity().trail_vertex_count;
  run(world, 60, 144);
  EXPECT_EQ(world.draw_capacity().trail_vertex_count, capacity);
  place_targets(world, {{40, 0, 0}});
  world.fire(world.define_chain({.trail = world.define_trail()}), vec3(0));
  run(world, 0.1);
  EXPECT_EQ(world.draw(flat_camera()).trail_vertex_count, 42);
  EXPECT_EQ(world.stats().dropped_trail_points, 0);
}

TEST(Trails, SetOffFromWhereAndWhenAPauseEnds) {
  for (const double pause : {0.5, 5.0}) {
    World world;
    const Id trail = world.add_trail(world.define_trail({.lifetime = 1}), vec3(0));
    world.move_trail(trail, {4, 0, 0});
    world.step(1);
    run(world, pause);
    world.move_trail(trail, {8, 0, 0});
    world.step(0.25);
    // Half way through that step, the tail has reached 0.625 of the first leg, or its end.
    const Frame frame = world.draw(flat_camera(), 0.5);
    EXPECT_NEAR(frame.trail_vertices[0].position.x, 6, 1e-5);
    EXPECT_NEAR(frame.trail_vertices[frame.trail_vertex_count - 1].position.x, pause < 1 ? 2.5 : 4,
                1e-5);
  }
}

TEST(Trails, CoverACornerExactlyOnce) {
  for (const double degrees : {60, 100, 125, -125, 150, -165, 178}) {
    for (const float tail_width : {1.0F, 0.5F}) {
      const vec3 start(-20, 0, 0), end = 20.0F * on_unit_circle(degrees * half_turn / 180);
      World world = world_with_path({.width_over_length = {2, {1, tail_width}}}, {start, {}, end});
      const Frame frame = world.draw(flat_camera());
      int twice = 0, holes = 0;
      for (int cell = 0; cell < 120 * 60; ++cell) {
        const int row = cell / 120, column = cell % 120;
        const glm::dvec2 point(column * 0.1013 - 10, row * 0.1007 - 3);
        const std::size_t layers = layers_at(frame, point).size();
        const double nearest =
            std::min(distance_to_leg(point, start, {0, 0}), distance_to_leg(point, {0, 0}, end));
        const bool beside_a_leg = point.x < 0 || glm::dot(point, glm::dvec2(end)) > 0;
        twice += layers > 1;
        holes += layers == 0 && beside_a_leg && nearest < 0.95 * (1 + 3 * tail_width) / 4;
      }
      EXPECT_EQ(twice, 0) << degrees << " " << tail_width;
      EXPECT_EQ(holes, 0) << degrees << " " << tail_width;
    }
  }
}

TEST(Trails, KeepThePicturesMiddleStraightOnATaper) {
  World world = world_with_path({.width_over_length = {2, {1, 0}}}, {{0, 0, 0}, {10, 0, 0}});
  const Frame frame = world.draw(flat_camera());
  for (int i = 10; i < 1000; ++i) {
    const double x = i / 100.0, width = x / 5;
    const std::vector<glm::dvec2> layers = layers_at(frame, {x, 0});
    ASSERT_EQ(layers.size(), 1);
    EXPECT_LT(std::abs(layers[0].y - 0.5) * width, 1e-4);
  }
}

TEST(Trails, PinTilesToThePathAtAnyFrameRate) {
  for (const int rate : {4, 60, 144}) {
    World world;
    // The second of four cells.
    const Id book = world.define_flipbook(Flipbook::grid({.columns = 4, .fps = 0.01}));
    const Id trail = world.add_trail(
        world.define_trail({.lifetime = 1, .tile_length = 3, .flipbook = book, .pin_tiles = 1}),
        vec3(0));
    run(world, 101, 1);
    for (int step = 1; step <= 3 * rate; ++step) {
      const double head = 10.0 * step / rate;
      world.move_trail(trail, {head, 0, 0});
      world.step(1.0 / rate);
      const Frame frame = world.draw(flat_camera(), 0.75);
      for (const TrailVertex& vertex : std::span(frame.trail_vertices, frame.trail_vertex_count)) {
        ASSERT_TRUE(vertex.uv.x >= 0.25F && vertex.uv.x <= 0.5F);
      }
      for (const double x : {4.0, 11.0, 20.5}) {
        if (x > head - 0.7 || x < head - 10) continue;
        const std::vector<glm::dvec2> layers = layers_at(frame, {x, 0.3});
        ASSERT_EQ(layers.size(), 1);
        ASSERT_NEAR(layers[0].x, 0.25 + std::fmod(x, 3) / 12, 1e-5);
      }
    }
  }
}

TEST(Trails, AreDrawnOldestFirstWhateverTheirSlots) {
  World world;
  const Id style = world.define_trail({.segments = 1});
  const Id first = world.add_trail(style, vec3(0)), second = world.add_trail(style, vec3(0));
  std::vector<Id> trails{world.add_trail(style, vec3(0))};
  world.remove_trail(first);
  world.remove_trail(second);
  run(world, 1);
  for (int i = 0; i < 3; ++i) trails.push_back(world.add_trail(style, vec3(0)));
  for (std::size_t i = 0; i < 4; ++i) world.move_trail(trails[i], {i + 1, 0, 0});
  world.step(0.1);
  const Frame frame = world.draw(flat_camera());
  ASSERT_EQ(frame.trail_vertex_count, 16);
  for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(frame.trail_vertices[4 * i].position.x, i + 1);
}

TEST(Trails, KeepTheirWidthInPixelsUnderAnObliqueCamera) {
  for (const float lift : {0.5F, 1.0F, 2.0F}) {
    for (const float down : {1.0F, -1.0F}) {
      const Camera camera(glm::mat4(1), top_down({-500, -500 * down, 500, 500 * down}, lift),
                          {.viewport = {0, 0, 1000, 1000}});
      const auto pixel = [&](vec3 at) { return vec2(at.x, at.y * down - at.z * lift); };
      for (const vec3 way :
           {vec3(90, 0, 0), vec3(0, 90, 0), vec3(0, 0, 90), vec3(50, 0, 70), vec3(-30, 60, 40)}) {
        World world = world_with_path({.width = 12}, {vec3(0), way}, {.up = {0, 0, 1}});
        const Frame frame = world.draw(camera);
        ASSERT_EQ(frame.trail_vertex_count, 42);
        for (std::uint32_t i = 0; i < 42; i += 2) {
          const vec2 span = pixel(to_glm(frame.trail_vertices[i].position)) -
                            pixel(to_glm(frame.trail_vertices[i + 1].position));
          EXPECT_NEAR(glm::length(span), 12, 1e-3);
          EXPECT_NEAR(glm::dot(span, glm::normalize(pixel(way))), 0, 1e-3);
        }
      }
    }
  }
}

TEST(Trails, StayWithinTheirCapacityOnAnyPath) {
  for (int kind = 0; kind < 32; ++kind) {
    std::vector<vec3> points;
    for (int i = 0; i < 60; ++i) {
      const vec3 point(std::sin(i * i + kind), std::cos(7 * i * i), i % 3);
      points.push_back(i % 7 == 6 ? points[i - 1 - kind % 2] : point * (i % 5 == 0 ? 0.01F : 30));
    }
    World world = world_with_path({.segments = kind % 3 == 0 ? 1024U : 20U,
                                   .width_over_length = {2, {1, kind % 2 == 0 ? 1.0F : 0.0F}},
                                   .mitre_limit = 1,
                                   .tile_length = (kind & 2) != 0 ? 0.5F : endless,
                                   .jitter = (kind & 4) != 0 ? 1.0F : 0.0F,
                                   .smooth = (kind & 8) != 0,
                                   .pin_tiles = (kind & 16) != 0},
                                  points);
    const Frame capacity = world.draw_capacity(), frame = world.draw(flat_camera(), 0.3);
    EXPECT_LE(frame.trail_vertex_count, capacity.trail_vertex_count);
    EXPECT_LE(frame.trail_index_count, capacity.trail_index_count);
    for (const TrailVertex& vertex : std::span(frame.trail_vertices, frame.trail_vertex_count)) {
      ASSERT_LT(gap(vertex.position, vec3(0)), 100) << kind;
      ASSERT_TRUE(vertex.uv.x >= 0 && vertex.uv.x <= 1 && vertex.uv.y >= 0 && vertex.uv.y <= 1);
    }
  }
}
