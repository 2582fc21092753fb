// The GPU's projection against the library's, and blending.
#include "canvas.hpp"

namespace {

TEST_P(InEachScene, AMarkerLandsWithinAPixelOfWorldToScreen) {
  for (const Size picture : {size, Size{501, 373}}) {
    for (const hsp_vec2 place : {hsp_vec2{0, 0}, {7.3F, 4.1F}, {-5.9F, 3.2F}, {-4.4F, -5.3F}}) {
      const Canvas canvas(stage->camera({1, -0.5F}, picture));
      const hsp_vec3 point = stage->to_world(place);
      const hsp_sprite marker = make_sprite(point, stage->map_x * 0.2F, stage->map_y * 0.2F);
      Canvas::renderer().draw_sprites({&marker, 1}, solid_texture, HSP_BLEND_ALPHA);

      const std::vector<hsp_vec2> lit = lit_pixels(canvas.pixels());
      ASSERT_FALSE(lit.empty());
      hsp_vec2 centre{};
      for (const hsp_vec2 pixel : lit)
        centre = centre + pixel * (1 / static_cast<float>(lit.size()));
      EXPECT_LT(length(centre - canvas.to_screen(point)), 1) << place.x << ", " << place.y;
    }
  }
}

/// Draws a translucent colour over an opaque one.
hsp_rgba8 blended(hsp_blend blend) {
  const Canvas canvas(flat_camera({4, 4}));
  const hsp_sprite below = whole_view({100, 200, 0, 255});
  const hsp_sprite above = whole_view({200, 0, 250, 51});
  Canvas::renderer().draw_sprites({&below, 1}, solid_texture, HSP_BLEND_ALPHA);
  Canvas::renderer().draw_sprites({&above, 1}, solid_texture, blend);
  return canvas.pixels().at(1, 1);
}

TEST(Blending, AlphaMixes) { EXPECT_EQ(blended(HSP_BLEND_ALPHA), (hsp_rgba8{120, 160, 50, 255})); }

TEST(Blending, AdditiveAdds) {
  EXPECT_EQ(blended(HSP_BLEND_ADDITIVE), (hsp_rgba8{140, 200, 50, 255}));
}

}  // namespace
