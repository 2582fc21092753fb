// The whole game, seen through its pixels.
#include "game/arena.hpp"

#include <filesystem>
#include <fstream>

#include "canvas.hpp"
#include "game/effects_file.hpp"

namespace {

/// The last of `frames` in which the hero stands still.
Image play(Arena& arena, int frames) {
  constexpr Size size = InEachScene::size;
  for (int frame = 0; frame < frames; ++frame) arena.step({}, 1.0F / 60);
  const Device& gpu = Graphics::shared->gpu;
  const ComPtr<ID3D11RenderTargetView> target = create_offscreen_target(gpu, size);
  arena.draw(Canvas::renderer(), target.Get(), size);
  return read_pixels(gpu, target.Get());
}

auto count_electric_blue(const Image& image) {
  return std::ranges::count_if(image.pixels,
                               [](hsp_rgba8 pixel) { return pixel.b == 255 && pixel.r < 200; });
}

TEST_P(InEachScene, TheFirstShotLightsUpTheArena) {
  // The weapon first fires on frame 30.
  Arena arena(create_stage());
  EffectsFile file(HITSPARK_SOURCE_DIR "/examples/d3d11/effects.json");
  file.start(arena);
  ASSERT_EQ(file.problem(), "");
  EXPECT_LT(count_electric_blue(play(arena, 25)), 300);
  EXPECT_GT(count_electric_blue(play(arena, 17)), 2000);
}

/// A fight whose lightning is in the air, and a file that gives it one plain colour.
struct Reloading : testing::Test {
  Reloading() { play(arena, 42); }
  ~Reloading() override { std::filesystem::remove(path); }

  void save(const char* fields) const {
    std::ofstream(path) << R"({"hitspark": 1, "trails": {"bolt": {"blend": "alpha", "width": 1,)"
                        << R"("fade_out": false, )" << fields << "}}}";
  }
  static bool shows(Arena& fight, hsp_rgba8 color) {
    const Image image = play(fight, 0);
    return std::ranges::count_if(image.pixels, [&](hsp_rgba8 pixel) { return pixel == color; }) >
           500;
  }

  static constexpr hsp_rgba8 green{0, 255, 0, 255};
  static constexpr hsp_rgba8 magenta{255, 0, 255, 255};
  std::filesystem::path path = std::filesystem::temp_directory_path() / "hitspark_effects.json";
  Arena arena{create_top_down()};
  EffectsFile file{path};
};

TEST_F(Reloading, EachSaveChangesTheBoltInFlight) {
  save(R"("color": [0, 1, 0])");
  EXPECT_FALSE(shows(arena, green));
  EXPECT_TRUE(file.reload(arena));
  EXPECT_TRUE(shows(arena, green));
  EXPECT_FALSE(file.reload(arena));

  save(R"("color": [1, 0, 1])");
  EXPECT_TRUE(file.reload(arena));
  EXPECT_TRUE(shows(arena, magenta));

  save(R"("color": [1, 0, 1], "texture": 999)");
  EXPECT_TRUE(file.reload(arena));
  EXPECT_FALSE(shows(arena, magenta));
  EXPECT_EQ(file.problem(), "");
}

TEST_F(Reloading, ABadOrMissingFileIsReportedAndTheOldDefinitionsStay) {
  save(R"("color": [0, 1, 0])");
  file.reload(arena);
  save(R"("colr": [1, 0, 1])");
  EXPECT_TRUE(file.reload(arena));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "colr", file.problem());
  EXPECT_TRUE(shows(arena, green));

  Arena next(create_side_scroller());
  file.start(next);
  play(next, 42);
  EXPECT_TRUE(shows(next, green));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "colr", file.problem());

  std::filesystem::remove(path);
  EXPECT_TRUE(file.reload(arena));
  EXPECT_FALSE(file.reload(arena));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "cannot be opened", file.problem());

  save(R"("color": [1, 0, 1])");
  EXPECT_TRUE(file.reload(arena));
  EXPECT_EQ(file.problem(), "");
  EXPECT_TRUE(shows(arena, magenta));
}

}  // namespace
