#pragma once

#include "base/dispatch.hpp"
#include "math/reel.hpp"

namespace hitspark {

/// Finds the step that shows at each time, and the share of it that has
/// run. `times` is packed, and readable up to a multiple of max_lanes.
template <Isa>
void find_steps(const Reel& reel, const std::byte* times, std::size_t count, std::uint32_t* steps,
                float* progress);

/// The same for the steps' frames.
template <Isa>
void find_frames(const Reel& reel, const std::byte* times, std::size_t count,
                 std::uint32_t* frames);

/// Flipbook::uv for a regular grid, whose cells need no look-up. Both inputs are as `times` is.
template <Isa>
void map_into_grid(const Reel& grid, const std::byte* frames, const std::byte* quad_uv,
                   std::span<glm::vec2> sheet_uv);

}  // namespace hitspark
