#pragma once

#include <cstddef>

#include "base/dispatch.hpp"

namespace hitspark {

/// Whether each of `count` packed floats is at most HSP_MAX_COORDINATE in magnitude.
template <Isa>
bool all_coordinates(const std::byte* floats, std::size_t count);

}  // namespace hitspark
