#include "systems/trails/ribbon.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/random.hpp"
#include "base/vectors.hpp"
#include "math/curves.hpp"
#include "systems/trails/strip_writer.hpp"

namespace hitspark {
namespace {

constexpr std::uint32_t max_tiles = 64;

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
    return saturate_one((source.right - x) / (source.right - source.left));
  };

  for (std::uint32_t i = 0; i < max_tiles && static_cast<float>(i) * tile < length; ++i) {
    const auto start = static_cast<float>(i);
    write_strip(ribbon, length, ribs, (start + along_tile(quad.right)) * tile,
                (start + along_tile(quad.left)) * tile, frame);
  }
}

}  // namespace hitspark
