// What the pixel checks share: the example's renderer on a picture in memory, and ways to read it.
#pragma once

#include <gtest/gtest.h>

#include <ostream>

#include "art/art.hpp"
#include "game/stage.hpp"
#include "gpu/surface.hpp"

inline bool operator==(hsp_rgba8 a, hsp_rgba8 b) {
  return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

inline std::ostream& operator<<(std::ostream& out, hsp_rgba8 color) {
  return out << "rgba(" << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a
             << ')';
}

constexpr hsp_rgba8 black{0, 0, 0, 255};
constexpr hsp_rgba8 white{255, 255, 255, 255};

/// A texture name that the example leaves free.
constexpr uint32_t test_texture = 100;

/// Starting Direct3D takes longer than any check, so all share one device. main owns it.
struct Graphics {
  Graphics() { add_textures(renderer); }

  Device gpu;
  Renderer renderer{gpu};

  static inline Graphics* shared = nullptr;
};

/// A black picture, seen through a camera.
class Canvas {
 public:
  explicit Canvas(const hsp_camera_def& def)
      : camera_(create_camera(def)),
        target_(create_offscreen_target(
            Graphics::shared->gpu,
            {static_cast<int>(def.viewport.width), static_cast<int>(def.viewport.height)})) {
    renderer().begin(target_.Get(), def, {0, 0, 0, 1});
  }

  static Renderer& renderer() { return Graphics::shared->renderer; }

  /// Draws the world's batches in their order, and returns its frame.
  hsp_frame draw(hsp_world* world) const {
    hsp_frame frame;
    check(hsp_world_draw(world, camera_.get(), 1, &frame));
    renderer().upload(frame);
    for (const hsp_batch& batch : std::span(frame.batches, frame.batch_count)) {
      renderer().draw(batch);
    }
    return frame;
  }

  hsp_vec2 to_screen(hsp_vec3 point) const {
    hsp_vec3 screen{};
    check(hsp_camera_world_to_screen(camera_.get(), &point, 1, 0, &screen, nullptr, nullptr));
    return {screen.x, screen.y};
  }

  Image pixels() const { return read_pixels(Graphics::shared->gpu, target_.Get()); }

 private:
  Owned<hsp_camera> camera_;
  ComPtr<ID3D11RenderTargetView> target_;
};

/// Sees x and y from -1 to 1.
inline hsp_camera_def flat_camera(Size size) {
  return {.viewport = {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)}};
}

/// Fills the view of a flat camera.
inline hsp_sprite whole_view(hsp_rgba8 color = white) {
  return make_sprite({0, 0, 0.5F}, {1, 0, 0}, {0, -1, 0}, color);
}

inline hsp_rgba8 pixel_at(const Image& image, hsp_vec2 point) {
  const int x = static_cast<int>(std::floor(point.x));
  const int y = static_cast<int>(std::floor(point.y));
  if (x < 0 || y < 0 || x >= image.size.width || y >= image.size.height) {
    throw std::out_of_range("the point is outside the picture");
  }
  return image.at(x, y);
}

/// The centres of the pixels that are not black.
inline std::vector<hsp_vec2> lit_pixels(const Image& image) {
  std::vector<hsp_vec2> lit;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      if (image.at(x, y) == black) continue;
      lit.push_back({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
    }
  }
  return lit;
}

/// A sheet in which each texel's red and green are its x and y.
inline Image numbered_sheet(Size size) {
  Image sheet(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      sheet.at(x, y) = {static_cast<uint8_t>(x), static_cast<uint8_t>(y), 255, 255};
    }
  }
  return sheet;
}

/// Runs its checks in both of the example's scenes.
struct InEachScene : testing::TestWithParam<bool> {
  static constexpr Size size{640, 360};

  static std::unique_ptr<Stage> create_stage() {
    return GetParam() ? create_side_scroller() : create_top_down();
  }

  std::unique_ptr<Stage> stage = create_stage();
};
