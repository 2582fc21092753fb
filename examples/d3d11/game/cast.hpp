#pragma once

#include "game/hero.hpp"
#include "game/horde.hpp"

/// The sprites of the characters, books and braziers, and of their lights and shadows.
class Cast {
 public:
  void pose(const Stage& stage, const hsp_camera_def& camera, const Hero& hero, const Horde& horde,
            std::span<const hsp_vec2> books);

  void draw_lights(Renderer& renderer) const;
  void draw_figures(Renderer& renderer) const;

 private:
  uint32_t frame_of(Figure figure, double time) const;
  hsp_rect uv_of(uint32_t frame) const;

  Owned<hsp_flipbook> walk_ = create_flipbook(figures_grid);
  std::vector<hsp_sprite> lights_;
  std::vector<hsp_sprite> shadows_;
  std::vector<hsp_sprite> figures_;
  /// Struck monsters, drawn a second time to brighten them.
  std::vector<hsp_sprite> shocks_;
  hsp_sprite hero_{};
};
