// Cuts paths into their final sections, a batch of sections at a time: each finds its leg, and its
// place on that leg.
//
// From the head, a leg has a trimmed start, a body and a trimmed end. Where a trim meets the body
// there are two sections, because the inner edge's limit starts suddenly.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "systems/trails/sections_kernel.hpp"
#include "systems/trails/sections_simd.hpp"

namespace hitspark {
namespace {

/// Shares the segments among the legs, and counts the sections.
void share_segments(const RibbonStyle& style, Ribbon& ribbon) {
  const Sections path = ribbon.path;
  const Legs legs = ribbon.legs;
  const auto segments = static_cast<float>(style.segments);
  const Floats zero(0), one(1), per_unit(segments / path.length());
  const auto rounded = [&](Floats share) {
    return to_floats(truncate(clamp(share, 1, segments) + 0.5F));
  };
  float* const counts = legs[Legs::sections_so_far];
  std::uint32_t several = 0;
  for (std::size_t i = 1; i < path.count; i += simd_width) {
    Floats share =
        (load(path[Sections::distance] + i) - load(path[Sections::distance] + i - 1)) * per_unit;
    Floats trimmed = zero;
    if (ribbon.needs_bevels) {
      const auto share_trim = [&](std::size_t corner, Floats fraction, Legs::Column column,
                                  float extra) {
        // Jitter would take the legs off their seam.
        const Floats parts = style.jitter > 0 ? one : rounded(share * fraction);
        const Mask mitred = load(legs[Legs::inner_edge] + corner) == zero;
        store(legs[column] + i, parts);
        trimmed += select(mitred, zero, parts + extra);
      };
      const Floats start = load(legs[Legs::next_trim] + i - 1),
                   end = load(legs[Legs::own_trim] + i);
      share_trim(i - 1, start, Legs::start_parts, 2);
      share_trim(i, end, Legs::end_parts, 1);
      share *= one - start - end;
    }
    const Floats parts = rounded(share);
    store(legs[Legs::body_parts] + i, parts);
    store(counts + i, parts + trimmed);
    several |= to_bits(parts > one) & mask_of_first(path.count - i);
  }
  ribbon.needs_cutting = several != 0 || ribbon.needs_bevels;
  if (!ribbon.needs_cutting) return;

  // The first leg also gives the head's section.
  float total = 1;
  for (std::size_t i = 1; i < path.count; i += simd_width) {
    for (std::size_t lane = 0; lane < simd_width; ++lane)
      counts[i + lane] = total += counts[i + lane];
  }
  ribbon.cut.count = static_cast<std::size_t>(counts[path.count - 1]);
  store(counts + path.count, Floats(float_infinity));
}

template <bool Bevels>
void cut_legs(const Ribbon& ribbon) {
  const std::size_t stride = ribbon.path.stride, count = ribbon.cut.count;
  const FloatColumns path{ribbon.path.values, stride}, legs{ribbon.legs.values, stride},
      cut{ribbon.cut.values, stride};
  const float* const so_far = legs[Legs::sections_so_far];
  const Floats zero(0), one(1), last(static_cast<float>(count - 1));
  // Every leg has a section, so a batch of sections lies on the batch of legs from `first`.
  std::size_t first = 1;
  for (std::uint32_t i = 0; i < count; i += simd_width) {
    const Floats number = simd_min(to_floats(splat(i) + lane_indices()), last);
    Ints minus_lanes(0);
    HITSPARK_UNROLL
    for (std::size_t leg = 0; leg + 1 < simd_width; ++leg)
      minus_lanes += as_ints(Floats(so_far[first + leg]) - (number + 0.5F)) >> 31;
    const Ints lanes = Ints(0) - minus_lanes;
    const auto own = [&](const float* column) { return permute(load(column + first), lanes); };
    const auto ahead = [&](const float* column) { return own(column - 1); };

    // These count and measure back from the end of the leg.
    const Floats in_leg = own(so_far) - one - number, parts = own(legs[Legs::body_parts]);
    Floats in_body = in_leg, end_edge, start_edge, end_parts;
    if constexpr (Bevels) {
      end_edge = own(legs[Legs::inner_edge]);
      start_edge = ahead(legs[Legs::inner_edge]);
      end_parts = own(legs[Legs::end_parts]);
      in_body -= select(end_edge == zero, zero, end_parts + one);
    }
    const Floats along_body = clamp(divide(in_body, parts), 0, 1);
    Floats along = along_body, pinned = own(path[Sections::pinned]);
    if constexpr (Bevels) {
      const Mask in_end = in_body<zero, in_start = in_body> parts;
      const Floats end_trim = own(legs[Legs::own_trim]), start_trim = ahead(legs[Legs::next_trim]);
      const Floats start_parts = own(legs[Legs::start_parts]);
      const Floats from_corner = divide(select(in_end, in_leg, parts + one + start_parts - in_body),
                                        select(in_end, end_parts, start_parts));
      along = select(in_end, end_trim * from_corner,
                     select(in_start, one - start_trim * from_corner,
                            lerp(end_trim, one - start_trim, along_body)));
      const Floats edge = select(in_end, end_edge, select(in_start, start_edge, zero));
      const Floats limit =
          select(in_end, own(legs[Legs::own_limit]), ahead(legs[Legs::next_limit])) * from_corner;
      store(cut[Sections::top_limit] + i, select(edge > zero, limit, Floats(Sections::no_limit)));
      store(cut[Sections::bottom_limit] + i,
            select(edge < zero, limit, Floats(Sections::no_limit)));
      pinned = select(end_edge == zero, pinned, one);
    }
    store(cut[Sections::pinned] + i,
          select(in_body > zero, select(in_body < parts, zero, one), pinned));

    for (const std::size_t column : {0, 1, 2, int{Sections::distance}})
      store(cut[column] + i, lerp(own(path[column]), ahead(path[column]), along));
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Floats end = own(path[Sections::side + axis]), start = ahead(path[Sections::side + axis]);
      if constexpr (Bevels) {
        const Floats square = own(legs[Legs::side + axis]);
        end = select(end_edge == zero, end, square);
        start = select(start_edge == zero, start, square);
      }
      store(cut[Sections::side + axis] + i, lerp(end, start, along_body));
    }
    first +=
        count_bits(to_bits(load(so_far + first) <= Floats(static_cast<float>(i + simd_width))));
  }
}

/// From -1 to 1. Two rounds of multiplying and folding are random enough for the eye.
Floats noise(std::uint64_t key, Ints numbers) {
  Ints high, low;
  multiply_wide(numbers + splat(static_cast<std::uint32_t>(key)), splat(0xD2511F53), high, low);
  multiply_wide(high ^ low ^ splat(static_cast<std::uint32_t>(key >> 32)), splat(0xCD9E8D57), high,
                low);
  return to_floats(high ^ low) * Floats(0x1p-31F);
}

/// Shifts the sections that are not pinned sideways.
void jitter_sections(const RibbonStyle& style, const Ribbon& ribbon) {
  const Sections sections = ribbon.sections();
  // On a ribbon that is still short, the full jitter would only scribble.
  const float jitter =
      std::min(style.jitter, 1.5F * ribbon.path.length() / static_cast<float>(style.segments));
  const Floats zero(0);
  for (std::uint32_t i = 0; i < sections.count; i += simd_width) {
    const Vectors side = load_vectors(sections, Sections::side, i);
    Floats shift = noise(ribbon.jitter_key, splat(i) + lane_indices()) * jitter;
    if (ribbon.two_anchors) shift = shift * inverse_of(square_root(dot(side, side)));
    shift = select(load(sections[Sections::pinned] + i) == zero, shift, zero);
    store_vectors(sections, Sections::centre, i,
                  load_vectors(sections, Sections::centre, i) + side * shift);
  }
}

}  // namespace

template <>
HITSPARK_KERNEL void cut_sections<compiled_isa>(const RibbonStyle& style,
                                                std::span<Ribbon> ribbons) {
  for (Ribbon& ribbon : ribbons) share_segments(style, ribbon);
  for (const Ribbon& ribbon : ribbons) {
    if (ribbon.needs_bevels) {
      cut_legs<true>(ribbon);
    } else if (ribbon.needs_cutting) {
      cut_legs<false>(ribbon);
    }
    if (style.jitter > 0) jitter_sections(style, ribbon);
  }
}

}  // namespace hitspark
