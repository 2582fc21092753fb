// Simplifies a path before it is meshed.
#pragma once

#include <cstdint>

#include "systems/trails/sections.hpp"

namespace hitspark {

/// The tangent of half a turn that counts as none. A turn of 0.001 radians moves the far end of a
/// 1,000-pixel leg by one pixel.
constexpr float straight_sharpness = 5e-4F;

/// Shorter legs would make the jitter denser than the segments.
inline float shortest_leg(const TrailDef& style, float length) {
  return style.jitter > 0 ? 0.75F * length / static_cast<float>(style.segments) : 0;
}

/// Drops the points that only tell how often the path was sampled. The ends and pinned points stay.
/// `kept` is room for an index per point.
void simplify_path(const RibbonStyle& style, const PathTable& table, Ribbon& ribbon,
                   std::uint32_t* kept);

}  // namespace hitspark
