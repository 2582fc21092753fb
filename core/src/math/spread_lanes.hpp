// Random shares and directions, one per lane.
#pragma once

#include "base/elementary.hpp"
#include "base/lanes.hpp"
#include "base/random.hpp"
#include "math/spread.hpp"

namespace hitspark {
inline namespace HITSPARK_ISA {

/// Four shares in (0, 1) for each lane's counter. They lie at the middles of 2^23 equal steps, so
/// that their mean is a half.
inline std::array<Floats, 4> draw_shares(std::uint64_t key, Ints counter, std::uint32_t block) {
  const auto words =
      philox<Ints>({counter, splat(block), Ints(0), Ints(0)}, key,
                   [](Ints a, Ints m, Ints& high, Ints& low) { multiply_wide(a, m, high, low); });
  const auto share = [](Ints word) {
    return to_floats((word & Ints(0xFFFFFF)) | Ints(1)) * Floats(0x1p-24F);
  };
  return {share(words[0]), share(words[1]), share(words[2]), share(words[3])};
}

inline Vectors fan_velocity(const Spread& fan, Floats share) {
  const auto [sin, cos] = sincos_turns((share + share - Floats(1)) * Floats(fan.reach));
  return Vectors(fan.along) * cos + Vectors(fan.across) * sin + Vectors(fan.third);
}

/// Equal steps of cos a cover equal areas of a sphere (Archimedes).
inline Vectors cone_velocity(const Spread& cone, Floats depth_share, Floats turn_share) {
  const Floats drop = depth_share * Floats(cone.reach);
  const Floats radius = xsimd::sqrt(drop * (Floats(2) - drop));
  const auto [sin, cos] = sincos_turns(turn_share);
  return Vectors(cone.along) * (Floats(1) - drop) + Vectors(cone.across) * (radius * cos) +
         Vectors(cone.third) * (radius * sin);
}

}  // namespace HITSPARK_ISA
}  // namespace hitspark
