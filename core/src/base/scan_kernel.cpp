#include "base/scan_kernel.hpp"

#include "base/lanes.hpp"
#include "hitspark/types.h"

namespace hitspark {

// It scans backwards, so that the pass which follows a large batch's check starts in cache.
template <>
HITSPARK_KERNEL bool all_coordinates<compiled_isa>(const std::byte* floats, std::size_t count) {
  // As integers, NaN and infinity lie above every finite magnitude: the difference turns negative.
  const Ints limit(std::bit_cast<std::int32_t>(HSP_MAX_COORDINATE));
  const auto headroom = [&](const void* from) {
    return limit - (as_ints(load(static_cast<const float*>(from))) & Ints(0x7FFFFFFF));
  };
  const auto headroom_at = [&](std::size_t index) {
    return headroom(floats + index * sizeof(float));
  };

  Ints signs(0);
  for (; count >= 4 * lanes; count -= 4 * lanes) {
    signs = signs | ((headroom_at(count - lanes) | headroom_at(count - 2 * lanes)) |
                     (headroom_at(count - 3 * lanes) | headroom_at(count - 4 * lanes)));
  }
  for (; count >= lanes; count -= lanes) signs = signs | headroom_at(count - lanes);
  if (count > 0) {
    float rest[lanes]{};
    std::memcpy(rest, floats, count * sizeof(float));
    signs = signs | headroom(rest);
  }
  return bits(signs < Ints(0)) == 0;
}

}  // namespace hitspark
