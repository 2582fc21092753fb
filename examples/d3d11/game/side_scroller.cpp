#include "game/stage.hpp"

namespace {

/// The camera shows this many metres from top to bottom, in a window of any size.
constexpr float view_height = 15;
/// The level is laid out in bricks of this length.
constexpr float brick = 2.0F / 3;
constexpr float floor_depth = 2 * brick;
constexpr float half_length = 125;

/// A sprite over `box`, with the texture repeating every `repeat` metres.
hsp_sprite cover(const Stage::Box& box, float repeat, hsp_rgba8 color) {
  const hsp_vec3 half = (box.max - box.min) * 0.5F;
  hsp_sprite sprite = make_sprite(box.min + half, {half.x, 0, 0}, {0, -half.y, 0}, color);
  sprite.uv = {box.min.x / repeat, -box.max.y / repeat, box.max.x / repeat, -box.min.y / repeat};
  return sprite;
}

struct SideScroller : Stage {
  SideScroller() {
    world = {.ground = 0, .plane = HSP_PLANE_XY};
    origin = {0, 10 * brick, 0};
    map_x = {1, 0, 0};
    map_y = {0, 1, 0};
    reach = {60, 6};
    for (int i = -7; i <= 7; ++i) {
      const float x = static_cast<float>(i * 13 + 6) * brick;
      const float top = i % 2 == 0 ? 5 * brick : 9 * brick;
      ledges.push_back({{x - 3 * brick, top - brick, 0}, {x + 3 * brick, top, 0}});
      braziers.push_back({x, top - origin.y + 0.55F});
    }
    species = {{Figure::bat, 1.4F, 3.2F, 60},
               {Figure::bat, 1.4F, 2.6F, 60},
               {Figure::watcher, 1.85F, 2, 160}};
    monster_count = 100;
  }

  hsp_camera_def camera(hsp_vec2 focus, Size size) const override {
    const hsp_vec3 target{to_world(focus).x, 0, 0};
    const hsp_vec3 eye{target.x, 0, -100};
    hsp_camera_def def;
    def.viewport = {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)};
    const float half_width = view_height / 2 * def.viewport.width / def.viewport.height;
    const hsp_rect bounds{-half_width, view_height - floor_depth, half_width, -floor_depth};
    check(hsp_look_at(&eye, &target, &world.up, HSP_HAND_LEFT, &def.view));
    check(hsp_orthographic(&bounds, 1, 200, def.depth, HSP_HAND_LEFT, &def.projection));
    return def;
  }

  void draw_scenery(Renderer& renderer) const override {
    const Box whole_wall{{-half_length, 0, 0}, {half_length, view_height, 0}};
    const hsp_sprite wall = cover(whole_wall, 24 * brick, {255, 255, 255, 255});
    renderer.draw_sprites({&wall, 1}, bricks_texture, HSP_BLEND_ALPHA);

    const hsp_rgba8 stone{150, 135, 140, 255};
    std::vector solids{
        cover({{-half_length, -floor_depth, 0}, {half_length, 0, 0}}, 16 * brick, stone)};
    for (const Box& ledge : ledges) solids.push_back(cover(ledge, 16 * brick, stone));
    renderer.draw_sprites(solids, solid_texture, HSP_BLEND_ALPHA);
    renderer.draw_sprites(solids, bricks_texture, HSP_BLEND_ALPHA);
  }
};

}  // namespace

std::unique_ptr<Stage> create_side_scroller() { return std::make_unique<SideScroller>(); }
