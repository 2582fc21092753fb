// Inside a bevel, the legs are trimmed to meet edge to edge, so nothing is drawn twice. Both then
// end on the centre line, and the quad between their ends is the wedge outside.
#include <cstddef>
#include <span>

#include "draw/curves_simd.hpp"
#include "systems/trails/sections_kernel.hpp"
#include "systems/trails/sections_simd.hpp"

namespace hitspark {
namespace {

/// Jitter rests where legs are trimmed, so that is held to this many half widths: a turn of 152
/// degrees.
constexpr float longest_jittered_trim = 4;

/// Works out a bevel for each of a batch of corners, whether or not it needs one.
void bevel_batch(const RibbonStyle& style, const CurveSampler& width_at, glm::vec3 normal,
                 const Ribbon& ribbon, std::size_t i) {
  const Sections path = ribbon.path;
  const Legs legs = ribbon.legs;
  const Floats zero(0), one(1), widest(ribbon.half_width),
      sharpness = load(legs[Legs::sharpness] + i);
  const Floats own_length = load(legs[Legs::length] + i),
               next_length = load(legs[Legs::length] + i + 1);

  // A corner can have half of a leg, and whatever the corner at its other end leaves.
  const auto left_by = [&](std::size_t other, Floats length) {
    return length - simd_min(widest * load(legs[Legs::sharpness] + other), length * 0.5F);
  };
  Floats room = simd_min(left_by(i - 1, own_length), left_by(i + 1, next_length));
  // A mitre that is longer than its legs would fold them over.
  const Mask bevelled =
      (squared(sharpness) > Floats(sharpest_mitre_squared(style))) | (widest * sharpness > room);
  if (style.jitter > 0) room = simd_min(room, widest * longest_jittered_trim);

  const float* const distances = path[Sections::distance] + i;
  const Floats per_own = inverse_of(own_length), per_next = inverse_of(next_length);
  const auto half_width_towards = [&](const float* end, Floats fraction) {
    return width_at(lerp(load(distances), load(end), fraction) * (1 / path.length())) *
           (style.width / 2);
  };
  // The inner edges cross at about the sharpness times the legs' mean half width. On a taper, the
  // widths depend on where that is: one secant step finds it.
  const Floats start_width = half_width_towards(distances, zero);
  Floats setback = simd_min(sharpness * start_width, room);
  Floats own_width = start_width, next_width = start_width;
  if (style.rails > 2) {
    const auto measure = [&] {
      own_width = half_width_towards(distances - 1, setback * per_own);
      next_width = half_width_towards(distances + 1, setback * per_next);
    };
    measure();
    const Floats slope =
        sharpness * ((own_width + next_width) * 0.5F - start_width) * inverse_of(setback);
    setback = simd_min(divide(sharpness * start_width, one - simd_min(slope, zero)), room);
    measure();
  }
  // The wider leg is met sooner.
  const Floats slack = simd_min(setback, room - setback);
  const Floats skew =
      simd_min(simd_max((own_width - next_width) * inverse_of(sharpness * 2), zero - slack), slack);
  const Floats limit_per_width =
      setback * inverse_of(sharpness * (own_width + next_width) * (style.width / 4));

  // Each side is a quarter turn from its leg, so two sides turn as their legs do.
  const Floats turn =
      dot(cross(load_vectors(legs, Legs::side, i), load_vectors(legs, Legs::side, i + 1)), normal);
  const auto put = [&](Legs::Column column, Floats value) {
    store(legs[column] + i, select(bevelled, value, zero));
  };
  put(Legs::inner_edge, select(turn < zero, one, Floats(-1)));
  put(Legs::own_trim, (setback - skew) * per_own);
  put(Legs::next_trim, (setback + skew) * per_next);
  put(Legs::own_limit, limit_per_width * own_width);
  put(Legs::next_limit, limit_per_width * next_width);
}

}  // namespace

template <>
HITSPARK_KERNEL void bevel_corners<compiled_isa>(const RibbonStyle& style, const View& view,
                                                 std::span<Ribbon> ribbons) {
  const CurveSampler width_at(style.width_over_length, style.width_times);
  const glm::vec3 normal = normal_of(view.axes[style.facing]);
  for (const Ribbon& ribbon : ribbons) {
    if (!ribbon.needs_bevels) continue;
    const std::size_t tail = ribbon.path.count - 1;
    for (std::size_t i = 1; i < tail; i += simd_width)
      bevel_batch(style, width_at, normal, ribbon, i);
    // The ends are not corners.
    for (std::size_t column = Legs::inner_edge; column <= Legs::next_limit; ++column)
      ribbon.legs[column][0] = ribbon.legs[column][tail] = 0;
  }
}

}  // namespace hitspark
