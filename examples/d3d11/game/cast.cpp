#include "game/cast.hpp"

#include <array>
#include <functional>

namespace {

constexpr hsp_rgba8 hero_light{150, 155, 200, 140};
constexpr hsp_rgba8 fire_light{255, 125, 45, 230};
/// Cell 9 of the built-in sheet, which has 8 by 4.
constexpr hsp_rect glow_uv{0.125F, 0.25F, 0.25F, 0.5F};

/// Monsters fade into the dark, away from the hero.
hsp_rgba8 tint_at(float distance) {
  const float brightness = std::clamp(0.95F - distance / 24, 0.3F, 1.0F);
  const auto level = static_cast<uint8_t>(255 * brightness);
  return {level, level, static_cast<uint8_t>(40 + 215 * brightness), 255};
}

}  // namespace

uint32_t Cast::frame_of(Figure figure, double time) const {
  uint32_t column = 0;
  check(hsp_flipbook_frame_at(walk_.get(), &time, 1, 0, &column));
  return static_cast<uint32_t>(figure) * figures_grid.columns + column;
}

hsp_rect Cast::uv_of(uint32_t frame) const {
  const std::array<hsp_vec2, 2> corners{{{0, 0}, {1, 1}}};
  std::array<hsp_vec2, 2> uv{};
  check(hsp_flipbook_uv(walk_.get(), &frame, 2, 0, corners.data(), sizeof(hsp_vec2), uv.data()));
  return {uv[0].x, uv[0].y, uv[1].x, uv[1].y};
}

void Cast::pose(const Stage& stage, const hsp_camera_def& camera, const Hero& hero,
                const Horde& horde, std::span<const hsp_vec2> books) {
  for (auto* sprites : {&lights_, &shadows_, &figures_, &shocks_}) sprites->clear();

  // The rows of a view matrix are the camera's axes.
  const float* const view = camera.view.m;
  const hsp_vec3 right = hsp_vec3{view[0], view[4], view[8]};
  const hsp_vec3 down = hsp_vec3{view[1], view[5], view[9]} * -1;

  const auto add_light = [&](hsp_vec2 place, float radius, hsp_rgba8 color) {
    lights_.push_back(
        make_sprite(stage.to_world(place), stage.map_x * radius, stage.map_y * radius, color));
    lights_.back().uv = glow_uv;
  };
  const auto stand = [&](hsp_vec2 place, float size, float heading) {
    const hsp_vec3 centre = stage.to_world(place);
    if (stage.world.plane == HSP_PLANE_XZ) {
      shadows_.push_back(make_sprite(centre + down * (0.36F * size), right * (0.55F * size),
                                     down * (0.25F * size), {0, 0, 0, 255}));
      shadows_.back().uv = glow_uv;
    }
    hsp_sprite sprite =
        make_sprite(centre, right * std::copysign(size / 2, heading), down * (size / 2));
    sprite.depth = place.y;
    return sprite;
  };

  add_light(hero.place, 18, hero_light);
  hero_ = stand(hero.place, 2.2F, hero.heading.x);
  hero_.frame = frame_of(Figure::wizard, hero.time_afoot);

  for (const hsp_vec2 place : stage.braziers) {
    add_light(place, 6.5F, fire_light);
    figures_.push_back(stand(place, 1.5F, 1));
    figures_.back().uv = uv_of(frame_of(Figure::brazier, 0));
  }
  for (const hsp_vec2 place : books) {
    figures_.push_back(stand(place, 1.5F, 1));
    figures_.back().uv = uv_of(frame_of(Figure::book, 0));
  }
  for (const Monster& monster : horde.monsters()) {
    const hsp_vec2 to_hero = hero.place - monster.place;
    hsp_sprite sprite = stand(monster.place, monster.species.size, to_hero.x);
    sprite.uv = uv_of(frame_of(monster.species.figure, monster.age));
    sprite.color = tint_at(length(to_hero));
    figures_.push_back(sprite);
    sprite.color = {60, 150, 255, static_cast<uint8_t>(255 * monster.shock)};
    if (monster.shock > 0) shocks_.push_back(sprite);
  }
  std::ranges::stable_sort(figures_, std::greater(), &hsp_sprite::depth);
}

void Cast::draw_lights(Renderer& renderer) const {
  renderer.draw_sprites(lights_, HSP_BUILTIN_FONT_TEXTURE, HSP_BLEND_ADDITIVE);
}

void Cast::draw_figures(Renderer& renderer) const {
  renderer.draw_sprites(shadows_, HSP_BUILTIN_FONT_TEXTURE, HSP_BLEND_ALPHA);
  // Monsters each carry the UVs of their own frame, and so share one call. The hero's cell is
  // picked on the GPU.
  renderer.draw_sprites(figures_, figures_texture, HSP_BLEND_ALPHA);
  renderer.draw_sprites(shocks_, figures_texture, HSP_BLEND_ADDITIVE);
  renderer.draw_flipbook(hero_, figures_texture, figures_grid, hero_.frame);
}
