// The lightning's flipbook: in each cell a thick arc and two thin ones, in a blue halo.
#include <array>

#include "art/art.hpp"
#include "dice.hpp"
#include "library.hpp"

namespace {

constexpr Size cell{256, 128};
constexpr float middle = cell.height / 2.0F;
constexpr int legs = 16;

using Zigzag = std::array<hsp_vec2, legs + 1>;

/// Midpoint displacement. Both ends stay on the middle line, so that copies of a cell join up.
Zigzag make_arc(Dice& dice, float wildness) {
  Zigzag arc{};
  arc.front() = {0, middle};
  arc.back() = {cell.width, middle};
  for (int step = legs / 2; step > 0; step /= 2) {
    for (int i = step; i < legs; i += 2 * step) {
      const hsp_vec2 shift{0, dice.between(-wildness, wildness)};
      arc[i] = (arc[i - step] + arc[i + step]) * 0.5F + shift;
    }
    wildness *= 0.85F;
  }
  return arc;
}

float distance_to(const Zigzag& arc, hsp_vec2 point) {
  float nearest = INFINITY;
  for (int i = 0; i < legs; ++i) {
    const hsp_vec2 leg = arc[i + 1] - arc[i];
    const hsp_vec2 offset = point - arc[i];
    const float along = (offset.x * leg.x + offset.y * leg.y) / (leg.x * leg.x + leg.y * leg.y);
    nearest = std::min(nearest, length(offset - leg * std::clamp(along, 0.0F, 1.0F)));
  }
  return nearest;
}

}  // namespace

Image paint_lightning() {
  Dice dice(3);
  std::array<std::array<Zigzag, 3>, lightning_grid.columns> cells{};
  for (auto& arcs : cells) arcs = {make_arc(dice, 15), make_arc(dice, 24), make_arc(dice, 24)};

  const Size sheet{cell.width * static_cast<int>(cells.size()), cell.height};
  return paint(sheet, [&](int x, int y) {
    const auto& arcs = cells[x / cell.width];
    const hsp_vec2 point{static_cast<float>(x % cell.width), static_cast<float>(y)};
    const float thick = distance_to(arcs[0], point);
    const float thin = std::min(distance_to(arcs[1], point), distance_to(arcs[2], point));
    const float core = 1.3F * std::exp(-thick * thick / 8) + 0.45F * std::exp(-thin * thin / 2);
    const float halo = std::exp(-thick / 15) + 0.3F * std::exp(-thin / 5);
    const float edge_fade = 2 * (1 - std::abs(point.y - middle) / (middle - 1));
    return hsp_color{core + 0.18F * halo, core + 0.5F * halo, core + 1.2F * halo, edge_fade};
  });
}
