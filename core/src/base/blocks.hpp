#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "hitspark/strided.hpp"

namespace hitspark {

/// Floats in the widest SIMD register. Arrays that kernels use are padded to a multiple of it.
constexpr std::size_t max_lanes = 16;

constexpr std::size_t round_up(std::size_t value, std::size_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

/// Calls `visit(bytes, first, count)` on packed runs of the items, in order. A run can be read up
/// to the next multiple of `Padding` items. Packed input is not copied, apart from its ragged end.
template <std::size_t Padding = max_lanes, class T, class Visit>
void for_each_block(Strided<T> items, const Visit& visit) {
  std::size_t first = items.packed() ? items.size() / Padding * Padding : 0;
  if (first > 0) visit(items.bytes(), 0, first);

  std::array<T, 256> block;
  for (; first < items.size(); first += block.size()) {
    const std::size_t count = std::min(block.size(), items.size() - first);
    for (std::size_t i = 0; i < count; ++i) block[i] = items[first + i];
    std::fill(block.begin() + count, block.begin() + round_up(count, Padding), block[0]);
    visit(reinterpret_cast<const std::byte*>(block.data()), first, count);
  }
}

}  // namespace hitspark
