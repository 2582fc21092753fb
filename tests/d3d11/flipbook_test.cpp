#include "canvas.hpp"

namespace {

constexpr int cell_side = 16;
constexpr hsp_grid_def lightning_grid{.columns = 8, .rows = 1, .fps = 24};

Image add_numbered_sheet(const hsp_grid_def& grid) {
  Image sheet = numbered_sheet(
      {static_cast<int>(grid.columns) * cell_side, static_cast<int>(grid.rows) * cell_side});
  Canvas::renderer().add_texture(test_texture, sheet, Filter::pixelated);
  return sheet;
}

/// The texel that the library's UVs give each pixel of a quad that fills `size`.
Image sample_on_cpu(const Image& sheet, const hsp_grid_def& grid, uint32_t frame, Size size) {
  const Owned<hsp_flipbook> flipbook = create_flipbook(grid);
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const hsp_vec2 quad_uv{(static_cast<float>(x) + 0.5F) / static_cast<float>(size.width),
                             (static_cast<float>(y) + 0.5F) / static_cast<float>(size.height)};
      hsp_vec2 uv{};
      check(hsp_flipbook_uv(flipbook.get(), &frame, 1, 0, &quad_uv, 0, &uv));
      image.at(x, y) = pixel_at(sheet, {uv.x * static_cast<float>(sheet.size.width),
                                        uv.y * static_cast<float>(sheet.size.height)});
    }
  }
  return image;
}

TEST(Flipbook, TheShaderSamplesTheSameTexelsAsTheLibrary) {
  // Whole multiples of a cell, so that no pixel's centre lies on the edge between two texels.
  constexpr Size size{3 * cell_side, 2 * cell_side};
  for (const hsp_grid_def& grid : {lightning_grid, hsp_grid_def{.columns = 5, .rows = 3}}) {
    const Image sheet = add_numbered_sheet(grid);
    for (uint32_t frame = 0; frame < grid.columns * grid.rows; ++frame) {
      const Canvas canvas(flat_camera(size));
      Canvas::renderer().draw_flipbook(whole_view(), test_texture, grid, frame);
      EXPECT_EQ(canvas.pixels().pixels, sample_on_cpu(sheet, grid, frame, size).pixels)
          << "frame " << frame << " of " << grid.columns << 'x' << grid.rows;
    }
  }
}

TEST(Flipbook, AParticleShowsEachCellUprightInTurn) {
  const hsp_grid_def grid{.columns = 4, .rows = 2, .fps = 10};
  const Image sheet = add_numbered_sheet(grid);
  const Owned<hsp_world> world = create_world({.gravity = {0, 0, 0}});
  hsp_particles_def def{.lifetime = {9, 9}, .size = {2, 2}, .texture = test_texture};
  check(hsp_world_define_flipbook(world.get(), create_flipbook(grid).get(), &def.flipbook));
  hsp_id kind = HSP_NONE;
  check(hsp_world_define_particles(world.get(), &def, &kind));
  const hsp_vec3 position{0, 0, 0.5F};
  const hsp_vec3 still{};
  check(hsp_world_emit(world.get(), kind, &position, 1, 0, &still, 0, 1, nullptr));

  constexpr Size size{cell_side, cell_side};
  check(hsp_world_step(world.get(), 0.05));
  for (uint32_t step = 0; step < 10; ++step) {
    const Canvas canvas(flat_camera(size));
    canvas.draw(world.get());
    EXPECT_EQ(canvas.pixels().pixels, sample_on_cpu(sheet, grid, step % 8, size).pixels) << step;
    check(hsp_world_step(world.get(), 0.1));
  }
}

TEST_P(InEachScene, ARibbonShowsEachCellInTurnWithItsRightSideAtTheHead) {
  add_numbered_sheet(lightning_grid);
  const Owned<hsp_world> world = create_world(stage->world);
  // By default a ribbon plays an 8x1 sheet at 24 frames a second.
  const hsp_trail_def def{.lifetime = 9, .texture = test_texture};
  hsp_id style = HSP_NONE;
  hsp_id trail = HSP_NONE;
  const hsp_vec3 tail = stage->to_world({-8, 0});
  const hsp_vec3 head = stage->to_world({8, 0});
  check(hsp_world_define_trail(world.get(), &def, &style));
  check(hsp_world_add_trail(world.get(), style, &tail, nullptr, &trail));
  check(hsp_world_move_trail(world.get(), trail, &head, nullptr));

  check(hsp_world_step(world.get(), 0.5 / 24));
  for (int step = 0; step < 10; ++step) {
    const Canvas canvas(stage->camera({}, size));
    canvas.draw(world.get());
    const Image image = canvas.pixels();
    // The ribbon is 16 metres long, so each metre shows one column of the cell.
    for (int column = 0; column < cell_side; ++column) {
      const hsp_vec3 point = stage->to_world({static_cast<float>(column) - 7.5F, 0});
      EXPECT_EQ(pixel_at(image, canvas.to_screen(point)).r, step % 8 * cell_side + column) << step;
    }
    check(hsp_world_step(world.get(), 1.0 / 24));
  }
}

}  // namespace
