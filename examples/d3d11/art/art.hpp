// The game's own textures, made by code. Its effects draw from the built-in sheet.
#pragma once

#include <algorithm>

#include "image.hpp"

class Renderer;

/// The numbers that definitions give hitspark, and that its batches carry back.
enum TextureName : uint32_t {
  solid_texture,
  figures_texture,
  paving_texture,
  bricks_texture,
};

/// The rows of the figures' sheet.
enum class Figure : uint32_t { wizard, skeleton, goblin, demon, bat, watcher, brazier, book };

constexpr hsp_grid_def figures_grid{.columns = 4, .rows = 8, .count = 4, .fps = 8};

void add_textures(Renderer& renderer);

Image paint_figures();

/// Black, and clear where the stones are bright. Drawn over light, it shows stones in that light.
Image paint_masonry(Size stone);

/// Calls `color_at(x, y)` for each texel.
template <class Painter>
Image paint(Size size, Painter color_at) {
  const auto byte = [](float value) {
    return static_cast<uint8_t>(std::clamp(value, 0.0F, 1.0F) * 255);
  };
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const hsp_color color = color_at(x, y);
      image.at(x, y) = {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
    }
  }
  return image;
}
