#include "systems/trails/ribbon.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/random.hpp"
#include "base/vectors.hpp"
#include "math/curves.hpp"
#include "math/reel.hpp"

namespace hitspark {
namespace {

using Rib = RibbonMesher::Rib;

constexpr std::uint32_t max_tiles = 64;

float saturate(float value) { return std::clamp(value, 0.0F, 1.0F); }

glm::vec3 lerp(glm::vec3 a, glm::vec3 b, float share) { return a + (b - a) * share; }

/// Sets each knot's distance, and returns whether any of the ribbon can be in view.
bool measure(const Ribbon& ribbon, std::span<Knot> path, const View& view) {
  glm::vec3 min = path[0].centre, max = min;
  float anchor_reach = glm::length(path[0].half_span);
  path[0].distance = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    float travel = glm::distance(path[i].centre, path[i - 1].centre);
    if (ribbon.two_anchors) {
      // A blade that turns about its middle still sweeps out a ribbon.
      travel = std::max(travel, glm::distance(path[i].half_span, path[i - 1].half_span));
      anchor_reach = std::max(anchor_reach, glm::length(path[i].half_span));
    }
    path[i].distance = path[i - 1].distance + travel;
    min = glm::min(min, path[i].centre);
    max = glm::max(max, path[i].centre);
  }
  const TrailDef& style = ribbon.style;
  const hsp_curve& widths = style.width_over_length;
  const float widest = *std::max_element(widths.keys, widths.keys + widths.count);
  const float half_width = ribbon.two_anchors ? anchor_reach : style.width / 2;
  const float reach = (half_width * widest + style.jitter) * style.mitre_limit;
  return path.back().distance > 0 &&
         view.sees((min + max) / 2.0F, glm::distance(min, max) / 2 + reach);
}

/// The unit vectors across each leg of a centre line. They always lie to the left of the way
/// forward as seen, so the edges never swap.
class Sides {
 public:
  Sides(const TrailDef& style, const View& view)
      : view_(view), flat_(style.facing == HSP_FACING_GROUND) {
    const View::Axes& axes = view.axes[style.facing];
    last_ = -axes.down;
    normal_ = glm::cross(axes.right, last_);
    toward_ = !flat_ && glm::dot(normal_, view.forward) < 0 ? -1 : 1;
  }

  glm::vec3 across(const Knot& ahead, const Knot& behind) {
    const bool radial = !flat_ && view_.camera.lens().perspective;
    const glm::vec3 normal = radial ? (ahead.centre - view_.eye) * toward_ : normal_;
    // A leg that points at the camera has no side of its own.
    last_ =
        unit_or(glm::cross(glm::dvec3(normal), glm::dvec3(ahead.centre - behind.centre)), last_);
    return last_;
  }

 private:
  const View& view_;
  bool flat_;
  glm::vec3 normal_, last_;
  float toward_;
};

/// Writes the ribs that lie under one copy of the picture.
class StripWriter {
 public:
  StripWriter(const Ribbon& ribbon, float length, Frame& frame)
      : ribbon_(ribbon), frame_(frame), inverse_length_(1 / length) {
    const Cell& cell = ribbon.cell;
    const auto share_across = [&](float y) {
      return (y - cell.source.top) / (cell.source.bottom - cell.source.top);
    };
    top_ = 1 - 2 * share_across(cell.quad.top);
    bottom_ = 1 - 2 * share_across(cell.quad.bottom);
  }

  /// Covers the distances from `start` to `end`, and drops the ribs that it has finished with.
  void write(std::span<const Rib>& ribs, float start, float end) {
    while (ribs.size() > 2 && ribs[1].distance <= start) ribs = ribs.subspan(1);
    if (start >= ribs.back().distance || end <= start) return;
    const auto cut = [&](float distance) {
      const Rib &a = ribs[0], &b = ribs[1];
      const float share =
          saturate((distance - a.distance) / std::max(b.distance - a.distance, 1e-30F));
      return Rib{lerp(a.centre, b.centre, share), lerp(a.half_span, b.half_span, share),
                 std::min(distance, b.distance)};
    };
    const float inverse_span = 1 / std::max(end - start, 1e-30F);
    const auto add = [&](const Rib& rib) {
      add_rib(rib, 1 - saturate((rib.distance - start) * inverse_span));
    };

    std::uint32_t* index = frame_.trail_indices + frame_.trail_index_count;
    bool after_pivot = false;
    const auto join = [&](const Rib& rib) {
      const std::uint32_t before = frame_.trail_vertex_count - 2;
      const bool pivot = rib.pivot != Rib::Pivot::no;
      add(rib);
      if (pivot) {
        // Only the wedge outside the corner is filled. The legs already cover the inside.
        const std::uint32_t outer = before + (rib.pivot == Rib::Pivot::bottom ? 1 : 0);
        for (const std::uint32_t corner : {outer, before + 2, outer + 4}) *index++ = corner;
      } else if (!after_pivot) {
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) *index++ = before + corner;
      }
      after_pivot = pivot;
    };
    add(cut(start));
    for (; ribs.size() > 2 && ribs[1].distance < end; ribs = ribs.subspan(1)) join(ribs[1]);
    join(cut(end));
    frame_.trail_index_count = static_cast<std::uint32_t>(index - frame_.trail_indices);
  }

 private:
  void add_rib(const Rib& rib, float quad_x) {
    const float share = rib.distance * inverse_length_;
    const glm::vec3 half_span =
        rib.half_span * sample(ribbon_.style.width_over_length, share, saturate);
    const auto channels = sample(ribbon_.style.color, share, saturate);
    const hsp_rgba8 color =
        to_rgba8({channels[0], channels[1], channels[2], channels[3] * ribbon_.opacity});
    const float inset = rib.pivot != Rib::Pivot::no ? 0.5F : 0;
    TrailVertex* const out = frame_.trail_vertices + frame_.trail_vertex_count;
    out[0] = {to_plain(rib.centre + half_span * top_),
              to_plain(cell_uv(ribbon_.cell, {quad_x, inset})), color};
    out[1] = {to_plain(rib.centre + half_span * bottom_),
              to_plain(cell_uv(ribbon_.cell, {quad_x, 1 - inset})), color};
    frame_.trail_vertex_count += 2;
  }

  const Ribbon& ribbon_;
  Frame& frame_;
  float inverse_length_;
  /// Where a trimmed picture's edges lie, from 1 to -1 across the ribbon.
  float top_, bottom_;
};

}  // namespace

std::size_t RibbonMesher::max_ribs(const TrailDef& style, std::size_t knots) {
  // A leg gets its share of the segments rounded up at worst, and may add a bevel. A tile adds two.
  return style.segments + 3 * knots +
         (style.tile_length == float_infinity ? 2 : 2 * (max_tiles + 1));
}

std::span<const Rib> RibbonMesher::make_ribs(const Ribbon& ribbon, std::span<const Knot> path,
                                             const View& view) {
  const TrailDef& style = ribbon.style;
  const float segments_per_unit = static_cast<float>(style.segments) / path.back().distance;
  const float half_width = style.width / 2;
  // A mitre between unit sides a and b is (a + b) / (1 + a.b), of squared length 2 / (1 + a.b).
  const float sharpest = 2 / (style.mitre_limit * style.mitre_limit);
  // On a ribbon that is still short, the full jitter would only scribble.
  const float jitter = std::min(style.jitter, 1.5F / segments_per_unit);
  Sides sides(style, view);

  std::size_t count = 0;
  const auto add = [&](glm::vec3 centre, glm::vec3 side, float distance, bool pinned) {
    if (!pinned && style.jitter > 0) {
      const auto noise = static_cast<float>(2 * to_share(scramble(ribbon.jitter_key + count)) - 1);
      centre += (ribbon.two_anchors ? unit_or(side, side) : side) * (noise * jitter);
    }
    ribs_[count++] = {centre, ribbon.two_anchors ? side : side * half_width, distance};
  };

  glm::vec3 own = ribbon.two_anchors ? path[0].half_span : sides.across(path[0], path[1]);
  glm::vec3 from = own;
  add(path[0].centre, from, 0, true);
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Knot &ahead = path[i - 1], &knot = path[i];
    const bool last = i + 1 == path.size();
    glm::vec3 to = ribbon.two_anchors ? knot.half_span : own;
    bool bevel = false;
    if (!ribbon.two_anchors && !last) {
      const glm::vec3 next = sides.across(knot, path[i + 1]);
      const float openness = 1 + glm::dot(own, next);
      bevel = openness < sharpest;
      if (!bevel) to = (own + next) / openness;
      own = next;
    }

    const float leg = knot.distance - ahead.distance;
    const float raised =
        std::min(leg * segments_per_unit, static_cast<float>(style.segments)) + 0.5F;
    const auto parts = static_cast<int>(raised);
    for (int part = 1; part < parts; ++part) {
      const float share = static_cast<float>(part) / static_cast<float>(parts);
      add(lerp(ahead.centre, knot.centre, share), lerp(from, to, share),
          ahead.distance + leg * share, false);
    }
    add(knot.centre, to, knot.distance, knot.pinned != 0 || bevel || last);
    if (bevel) {
      const bool top_outside = glm::dot(own - to, knot.centre - ahead.centre) > 0;
      ribs_[count++] = {knot.centre, glm::vec3(0), knot.distance,
                        top_outside ? Rib::Pivot::top : Rib::Pivot::bottom};
      add(knot.centre, own, knot.distance, true);
    }
    from = bevel ? own : to;
  }
  return {ribs_.data(), count};
}

void RibbonMesher::write(const Ribbon& ribbon, std::span<Knot> path, const View& view,
                         Frame& frame) {
  const hsp_rect &source = ribbon.cell.source, &quad = ribbon.cell.quad;
  if (source.right == source.left || source.bottom == source.top) return;
  if (path.size() < 2 || !measure(ribbon, path, view)) return;
  const float length = path.back().distance;
  if (length < 1e-20F) return;
  std::span<const Rib> ribs = make_ribs(ribbon, path, view);

  // The picture's right side is towards the head. A trimmed one leaves out its clear margins.
  const float tile = ribbon.style.tile_length == float_infinity
                         ? length
                         : std::max(ribbon.style.tile_length, length / max_tiles);
  const auto along_tile = [&](float x) {
    return saturate((source.right - x) / (source.right - source.left));
  };
  StripWriter writer(ribbon, length, frame);
  for (std::uint32_t i = 0; i < max_tiles && static_cast<float>(i) * tile < length; ++i) {
    const auto start = static_cast<float>(i);
    writer.write(ribs, (start + along_tile(quad.right)) * tile,
                 (start + along_tile(quad.left)) * tile);
  }
}

}  // namespace hitspark
