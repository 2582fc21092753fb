// The whole game, seen through its pixels.
#include "game/arena.hpp"

#include "canvas.hpp"

namespace {

/// The last of `frames` in which the hero stands still.
Image play(std::unique_ptr<Stage> stage, Size size, int frames) {
  Arena arena(std::move(stage));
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
  EXPECT_LT(count_electric_blue(play(create_stage(), size, 25)), 300);
  EXPECT_GT(count_electric_blue(play(create_stage(), size, 42)), 2000);
}

}  // namespace
