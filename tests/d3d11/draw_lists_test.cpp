// Ribbons, debris and numbers cover the pixels that their draw lists say, and no others.
#include <array>

#include "canvas.hpp"

namespace {

using Triangle = std::array<hsp_vec2, 3>;

/// How many pixels `point` lies inside the nearest edge. It is negative outside.
float depth_inside(const Triangle& corners, hsp_vec2 point) {
  const auto cross = [](hsp_vec2 a, hsp_vec2 b) { return a.x * b.y - a.y * b.x; };
  const float area = cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (area == 0) return -INFINITY;
  float depth = INFINITY;
  for (int i = 0; i < 3; ++i) {
    const hsp_vec2 edge = direction(corners[(i + 1) % 3] - corners[i]);
    depth = std::min(depth, std::copysign(1.0F, area) * cross(edge, point - corners[i]));
  }
  return depth;
}

/// Rasterises `triangles` on the CPU. Pixels right on an edge may go either way.
void expect_coverage(const Image& image, const std::vector<Triangle>& triangles) {
  constexpr float margin = 0.1F;
  int covered = 0;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const hsp_vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      float depth = -INFINITY;
      for (const Triangle& each : triangles) depth = std::max(depth, depth_inside(each, centre));
      if (std::abs(depth) < margin) continue;
      ASSERT_EQ(image.at(x, y) != black, depth > 0) << "at " << x << ", " << y;
      if (depth > 0) ++covered;
    }
  }
  EXPECT_GT(covered, 500);
}

TEST_P(InEachScene, RibbonsCoverTheirTrianglesAndPassThroughEachTarget) {
  const Owned<hsp_world> world = create_world(stage->world);
  const std::array<uint64_t, 3> ids{1, 2, 3};
  const std::array positions{stage->to_world({-3, 2}), stage->to_world({1, -2}),
                             stage->to_world({6, 3})};
  const hsp_targets_def targets{.count = 3, .ids = ids.data(), .positions = positions.data()};
  check(hsp_world_set_targets(world.get(), &targets));

  // Two blend modes make two batches, so that one starts part of the way into the indices.
  for (const hsp_blend blend : {HSP_BLEND_ALPHA, HSP_BLEND_ADDITIVE}) {
    const hsp_trail_def ribbon{.lifetime = 9, .texture = solid_texture, .blend = blend};
    hsp_chain_def def;
    hsp_id chain = HSP_NONE;
    const hsp_vec3 origin = stage->to_world({blend == HSP_BLEND_ALPHA ? -8.0F : 10.0F, -2});
    check(hsp_world_define_trail(world.get(), &ribbon, &def.trail));
    check(hsp_world_define_chain(world.get(), &def, &chain));
    check(hsp_world_fire(world.get(), chain, &origin, 1, 0, nullptr, nullptr));
  }
  check(hsp_world_step(world.get(), 2));

  const Canvas canvas(stage->camera({}, size));
  const hsp_frame frame = canvas.draw(world.get());
  ASSERT_EQ(frame.batch_count, 2U);
  std::vector<Triangle> triangles(frame.trail_index_count / 3);
  for (uint32_t i = 0; i < frame.trail_index_count; ++i) {
    triangles[i / 3][i % 3] =
        canvas.to_screen(frame.trail_vertices[frame.trail_indices[i]].position);
  }
  const Image image = canvas.pixels();
  expect_coverage(image, triangles);
  for (const hsp_vec3 target : positions)
    EXPECT_NE(pixel_at(image, canvas.to_screen(target)), black);
}

TEST_P(InEachScene, DebrisCoversItsSpritesInFlightAndAtRest) {
  const Owned<hsp_world> world = create_world(stage->world);
  const hsp_vec3 velocity = stage->world.up * 4;
  for (const hsp_blend blend : {HSP_BLEND_ALPHA, HSP_BLEND_ADDITIVE}) {
    const hsp_particles_def def{.lifetime = {99, 99},
                                .half_angle = 1,
                                .size = {0.4F, 0.8F},
                                .angle = {0, 6},
                                .texture = solid_texture,
                                .blend = blend};
    hsp_id kind = HSP_NONE;
    check(hsp_world_define_particles(world.get(), &def, &kind));
    check(hsp_world_emit(world.get(), kind, &stage->origin, 1, 0, &velocity, 0, 8, nullptr));
  }

  for (const double wait : {0.6, 20.0}) {
    check(hsp_world_step(world.get(), wait));
    const Canvas canvas(stage->camera({}, size));
    const hsp_frame frame = canvas.draw(world.get());
    ASSERT_EQ(frame.batch_count, 2U);
    std::vector<Triangle> triangles;
    for (const hsp_sprite& sprite : std::span(frame.sprites, frame.sprite_count)) {
      const auto corner = [&](float x, float y) {
        return canvas.to_screen(sprite.position + sprite.axis_u * x + sprite.axis_v * y);
      };
      triangles.push_back({corner(-1, -1), corner(1, -1), corner(-1, 1)});
      triangles.push_back({corner(1, 1), corner(1, -1), corner(-1, 1)});
    }
    expect_coverage(canvas.pixels(), triangles);
  }
}

TEST_P(InEachScene, ANumberReadsRightThirtyPixelsAboveItsAnchor) {
  constexpr float dot = 4;
  const Owned<hsp_world> world = create_world(stage->world);
  const hsp_number_def def{.color = {1, 0, 0, 1}, .size = 9 * dot};
  const double amount = 47;
  const hsp_vec3 anchor = stage->to_world({3, -2});
  hsp_id style = HSP_NONE;
  check(hsp_world_define_number(world.get(), &def, nullptr, &style));
  check(hsp_world_show_number(world.get(), style, &amount, 1, 0, &anchor, 0, nullptr, 0));

  const Canvas canvas(stage->camera({}, size));
  canvas.draw(world.get());
  const Image image = canvas.pixels();
  const hsp_vec2 centre = canvas.to_screen(anchor) - hsp_vec2{0, 30};
  std::string seen;
  for (int row = -3; row <= 3; ++row) {
    for (int column = -5; column <= 5; ++column) {
      const hsp_vec2 offset{static_cast<float>(column), static_cast<float>(row)};
      seen += pixel_at(image, centre + offset * dot) == hsp_rgba8{255, 0, 0, 255} ? '#' : '.';
    }
    seen += '\n';
  }
  EXPECT_EQ(seen,
            "#..#..#####\n"
            "#..#......#\n"
            "#..#.....#.\n"
            "#####...#..\n"
            "...#....#..\n"
            "...#....#..\n"
            "...#....#..\n");
  const auto dots = static_cast<float>(std::ranges::count(seen, '#'));
  EXPECT_EQ(static_cast<float>(lit_pixels(image).size()), dots * dot * dot);
}

}  // namespace
