// The whole frame's scene. In its steady state, 10k moving targets meet about 500 bolts with
// trails, 100k particles and 2k numbers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace frame_scene {

constexpr std::size_t targets = 10000, shots_per_frame = 8, hops = 8;
constexpr std::uint32_t sparks_per_hit = 26;
constexpr float bolt_speed = 14, trail_life = 0.25F;
constexpr float spark_speed = 6, spark_life = 1, half_angle = 0.6F;

}  // namespace frame_scene
