#include "systems/trails/strip_writer.hpp"

#include "base/vectors.hpp"
#include "math/curves.hpp"
#include "math/reel.hpp"

namespace hitspark {
namespace {

Rib rib_at(const Rib& a, const Rib& b, float distance) {
  const float share =
      saturate_one((distance - a.distance) / std::max(b.distance - a.distance, 1e-30F));
  return {lerp(a.centre, b.centre, share), lerp(a.half_span, b.half_span, share),
          std::min(distance, b.distance)};
}

hsp_rgba8 color_at(const Ribbon& ribbon, float share) {
  const auto channels = sample(ribbon.style.color, share, saturate_one);
  return to_rgba8({channels[0], channels[1], channels[2], channels[3] * ribbon.opacity});
}

/// Where a trimmed picture's edge lies, from 1 to -1 across the ribbon.
float across(const Cell& cell, float y) {
  return 1 - 2 * (y - cell.source.top) / (cell.source.bottom - cell.source.top);
}

}  // namespace

void write_strip(const Ribbon& ribbon, float length, std::span<const Rib>& ribs, float start,
                 float end, Frame& frame) {
  while (ribs.size() > 2 && ribs[1].distance <= start) ribs = ribs.subspan(1);
  if (start >= ribs.back().distance || end <= start) return;

  const Cell cell = ribbon.cell;
  const float top = across(cell, cell.quad.top), bottom = across(cell, cell.quad.bottom);
  const float inverse_length = 1 / length, inverse_span = 1 / std::max(end - start, 1e-30F);
  const bool one_color = ribbon.style.color.count == 1;
  const hsp_rgba8 head_color = color_at(ribbon, 0);
  TrailVertex* const vertices = frame.trail_vertices;
  std::uint32_t* index = frame.trail_indices + frame.trail_index_count;
  std::uint32_t next = frame.trail_vertex_count;

  std::size_t used = 2;
  while (used < ribs.size() && ribs[used - 1].distance < end) ++used;
  const Rib first = rib_at(ribs[0], ribs[1], start),
            last = rib_at(ribs[used - 2], ribs[used - 1], end);
  bool joined = false;
  for (std::size_t i = 0; i < used; ++i, next += 2) {
    const Rib& rib = i == 0 ? first : i + 1 == used ? last : ribs[i];
    const bool pivot = rib.pivot != Rib::Pivot::no;
    const float share = rib.distance * inverse_length;
    const glm::vec3 half_span =
        rib.half_span * sample(ribbon.style.width_over_length, share, saturate_one);
    const hsp_rgba8 color = one_color ? head_color : color_at(ribbon, share);
    const float x = 1 - saturate_one((rib.distance - start) * inverse_span),
                inset = pivot ? 0.5F : 0;
    vertices[next] = {to_plain(rib.centre + half_span * top), to_plain(cell_uv(cell, {x, inset})),
                      color};
    vertices[next + 1] = {to_plain(rib.centre + half_span * bottom),
                          to_plain(cell_uv(cell, {x, 1 - inset})), color};

    if (pivot) {
      // Only the wedge outside the corner is filled. The legs already cover the inside.
      const std::uint32_t outer = next - (rib.pivot == Rib::Pivot::top ? 2 : 1);
      for (const std::uint32_t corner : {outer, next, outer + 4}) *index++ = corner;
    } else if (joined) {
      for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) *index++ = next - 2 + corner;
    }
    joined = !pivot;
  }
  ribs = ribs.subspan(used - 2);
  frame.trail_vertex_count = next;
  frame.trail_index_count = static_cast<std::uint32_t>(index - frame.trail_indices);
}

}  // namespace hitspark
