#include "art/art.hpp"

#include "gpu/renderer.hpp"

void add_textures(Renderer& renderer) {
  const auto white = [](int /*x*/, int /*y*/) { return hsp_color{1, 1, 1, 1}; };
  renderer.add_texture(solid_texture, paint({1, 1}, white), Filter::pixelated);
  renderer.add_texture(figures_texture, paint_figures(), Filter::pixelated);
  renderer.add_texture(paving_texture, paint_masonry({32, 32}), Filter::pixelated);
  renderer.add_texture(bricks_texture, paint_masonry({32, 16}), Filter::pixelated);
}
