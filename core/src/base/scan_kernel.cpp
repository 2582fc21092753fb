#include "base/scan_kernel.hpp"

#include "base/lanes.hpp"

namespace hitspark {

// It scans backwards, so that the pass which follows a large batch's check starts in cache.
template <>
HITSPARK_KERNEL bool all_at_most<compiled_isa>(const std::byte* words, std::size_t count,
                                               std::uint32_t mask, std::uint32_t limit) {
  // Negative for a word that is too large.
  const auto headroom = [&](const void* from) {
    const Ints word = load(static_cast<const std::uint32_t*>(from)) & splat(mask);
    return (splat(limit) - word) | word;
  };
  const auto headroom_at = [&](std::size_t index) {
    return headroom(words + index * sizeof limit);
  };

  Ints signs(0);
  for (; count >= 4 * lanes; count -= 4 * lanes) {
    signs = signs | ((headroom_at(count - lanes) | headroom_at(count - 2 * lanes)) |
                     (headroom_at(count - 3 * lanes) | headroom_at(count - 4 * lanes)));
  }
  for (; count >= lanes; count -= lanes) signs = signs | headroom_at(count - lanes);
  if (count > 0) {
    std::uint32_t rest[lanes]{};
    std::memcpy(rest, words, count * sizeof limit);
    signs = signs | headroom(rest);
  }
  return bits(signs < Ints(0)) == 0;
}

}  // namespace hitspark
