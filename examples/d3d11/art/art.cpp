#include "art/art.hpp"

#include "gpu/renderer.hpp"
#include "library.hpp"

namespace {

/// Calls `color_at(point)` for each texel of a square that runs from -1 to 1.
template <class Painter>
Image paint_square(int side, Painter color_at) {
  const auto coordinate = [side](int texel) {
    return static_cast<float>(2 * texel + 1 - side) / static_cast<float>(side);
  };
  return paint({side, side}, [&](int x, int y) {
    return color_at(hsp_vec2{coordinate(x), coordinate(y)});
  });
}

hsp_color solid(hsp_vec2 /*point*/) { return {1, 1, 1, 1}; }

hsp_color light(hsp_vec2 point) {
  const float inside = std::max(1 - length(point), 0.0F);
  return {1, 1, 1, inside * inside};
}

/// A hot centre in a soft halo.
hsp_color flare(hsp_vec2 point) {
  const float inside = std::max(1 - length(point), 0.0F);
  return {1, 1, 1, 0.6F * inside * inside + 3 * std::pow(inside, 4.0F)};
}

/// A chip with a lit face, a shaded face and a dark rim.
hsp_color shard(hsp_vec2 point) {
  const float outward = std::max({point.y * 1.9F + point.x * 0.5F, point.x * 1.2F - point.y * 0.9F,
                                  -point.x * 1.15F - point.y * 0.6F, -point.y * 1.7F});
  const float face = point.y < point.x * 0.3F ? 1 : 0.65F;
  const float shade = outward > 0.75F ? 0.15F : face;
  return {shade, shade, shade, (1 - outward) * 8};
}

}  // namespace

void add_textures(Renderer& renderer) {
  renderer.add_texture(solid_texture, paint_square(1, solid), Filter::pixelated);
  renderer.add_texture(light_texture, paint_square(128, light), Filter::smooth);
  renderer.add_texture(flare_texture, paint_square(32, flare), Filter::smooth);
  renderer.add_texture(shard_texture, paint_square(24, shard), Filter::smooth);
  renderer.add_texture(lightning_texture, paint_lightning(), Filter::smooth);
  renderer.add_texture(figures_texture, paint_figures(), Filter::pixelated);
  renderer.add_texture(paving_texture, paint_masonry({32, 32}), Filter::pixelated);
  renderer.add_texture(bricks_texture, paint_masonry({32, 16}), Filter::pixelated);
}
