#pragma once

#include "systems/trails/ribbon.hpp"

namespace hitspark {

/// Drops the knots that only tell how often the path was sampled, and returns those left. The ends
/// and pinned knots stay. `path` must have its distances, which go stale.
std::span<Knot> thin_out(const Ribbon& ribbon, std::span<Knot> path);

}  // namespace hitspark
