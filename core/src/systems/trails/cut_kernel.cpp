// Cuts paths into their final sections, a batch of sections at a time: each finds its leg, and its
// place on that leg.
//
// From the head, a leg has a trimmed start, a body and a trimmed end. Where a trim meets the body
// there are two sections, because the inner edge's limit starts suddenly.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>

#include "systems/trails/sections_kernel.hpp"
#include "systems/trails/sections_simd.hpp"

namespace hitspark {
namespace {

/// From -1 to 1. Two rounds of multiplying and folding are random enough for the eye.
Floats noise(Ints keys) {
  Ints high, low;
  multiply_wide(keys, splat(0xD2511F53), high, low);
  multiply_wide(high ^ low, splat(0xCD9E8D57), high, low);
  return to_floats(high ^ low) * Floats(0x1p-31F);
}

/// Sums the rows' counts of sections, and moves the ribbons to theirs. Returns the total.
std::size_t number_sections(const PathTable& path, std::span<Ribbon> ribbons) {
  float* const so_far = path[PathTable::sections_so_far];
  std::partial_sum(so_far, so_far + path.rows, so_far);
  store(so_far + path.rows, Floats(float_infinity));
  for (Ribbon& ribbon : ribbons) {
    const auto first = static_cast<std::uint32_t>(so_far[ribbon.first]) - 1;
    // With 30 bits, adding a number cannot overflow.
    const Floats key = as_floats(splat((ribbon.jitter_key >> 2) - first));
    for (std::size_t i = ribbon.first; i <= ribbon.last; i += simd_width)
      store(path[PathTable::jitter_key] + i, key);
    ribbon.first = first;
    ribbon.last = static_cast<std::uint32_t>(so_far[ribbon.last]) - 1;
  }
  return static_cast<std::size_t>(so_far[path.rows - 1]);
}

template <bool Bevelled>
void cut_legs(const RibbonStyle& style, const PathTable& path, float* out, std::size_t count) {
  const Sections cut{{out, path.stride}};
  const float* const so_far = path[PathTable::sections_so_far];
  const Floats zero(0), one(1), last(static_cast<float>(count - 1));
  const float most_jitter = style.def.jitter,
              segment_lengths = 1.5F / static_cast<float>(style.def.segments);
  // Every row has a section, so a batch of sections comes from the batch of rows from `first`.
  std::size_t first = 0;
  for (std::uint32_t i = 0; i < count; i += simd_width) {
    const Ints numbers = splat(i) + lane_indices();
    const Floats number = simd_min(to_floats(numbers), last), window = load(so_far + first);
    // A binary search for each section's row.
    Ints lanes(0);
    HITSPARK_UNROLL
    for (int step = simd_width / 2; step > 0; step /= 2) {
      const Mask passed = permute(window, lanes + Ints(step - 1)) <= number;
      lanes += as_ints(select(passed, as_floats(Ints(step)), zero));
    }
    const auto own = [&](std::size_t column) { return permute(load(path[column] + first), lanes); };
    const auto ahead = [&](std::size_t column) {
      return permute(load(path[column] + first - 1), lanes);
    };

    // These count and measure back from the end of the leg.
    const Floats in_leg = permute(window, lanes) - one - number, parts = own(PathTable::body_parts);
    const Floats end_edge = Bevelled ? own(PathTable::inner_edge) : zero;
    const Floats start_edge = Bevelled ? ahead(PathTable::inner_edge) : zero;
    const Floats end_parts = Bevelled ? own(PathTable::end_parts) : zero;
    const Floats in_body =
        Bevelled ? in_leg - select(end_edge == zero, zero, end_parts + one) : in_leg;
    const Floats along_body = clamp(divide(in_body, parts), 0, 1);
    Floats along = along_body;
    if constexpr (Bevelled) {
      const Mask in_end = in_body<zero, in_start = in_body> parts;
      const Floats end_trim = own(PathTable::own_trim), start_trim = ahead(PathTable::next_trim);
      const Floats start_parts = own(PathTable::start_parts);
      const Floats from_corner = divide(select(in_end, in_leg, parts + one + start_parts - in_body),
                                        select(in_end, end_parts, start_parts));
      along = select(in_end, end_trim * from_corner,
                     select(in_start, one - start_trim * from_corner,
                            lerp(end_trim, one - start_trim, along_body)));
      const Floats edge = select(in_end, end_edge, select(in_start, start_edge, zero));
      const Floats limit =
          select(in_end, own(PathTable::own_limit), ahead(PathTable::next_limit)) * from_corner;
      store(cut[Sections::top_limit] + i, select(edge > zero, limit, Floats(Sections::no_limit)));
      store(cut[Sections::bottom_limit] + i,
            select(edge < zero, limit, Floats(Sections::no_limit)));
    }

    const auto on_leg = [&](std::size_t column) { return lerp(own(column), ahead(column), along); };
    const auto side_on = [&](std::size_t axis) {
      const Floats end = own(Sections::side + axis), start = ahead(Sections::side + axis);
      if constexpr (!Bevelled) return lerp(end, start, along_body);
      const Floats square = own(PathTable::leg_side + axis);
      return lerp(select(end_edge == zero, end, square), select(start_edge == zero, start, square),
                  along_body);
    };
    const Vectors side(side_on(0), side_on(1), side_on(2));
    Vectors centre(on_leg(0), on_leg(1), on_leg(2));
    if (most_jitter > 0) {
      // On a ribbon that is still short, the full jitter would only scribble.
      Floats shift = noise(as_ints(own(PathTable::jitter_key)) + numbers) *
                     simd_min(Floats(most_jitter),
                              divide(Floats(segment_lengths), own(PathTable::per_length)));
      if (style.two_anchors) shift = shift * inverse_of(square_root(dot(side, side)));
      const Mask loose_end = (own(PathTable::pinned) == zero) & (end_edge == zero);
      centre =
          centre + side * select(((in_body > zero) | loose_end) & (in_body < parts), shift, zero);
    }
    store_vectors(cut, Sections::centre, i, centre);
    store_vectors(cut, Sections::side, i, side);
    store(cut[Sections::distance] + i, on_leg(Sections::distance));
    first += count_bits(to_bits(window <= Floats(static_cast<float>(i + simd_width))));
  }
}

}  // namespace

template <>
HITSPARK_KERNEL bool share_segments<compiled_isa>(const RibbonStyle& style, PathTable path,
                                                  bool bevelled) {
  const auto segments = static_cast<float>(style.def.segments);
  const bool jittered = style.def.jitter > 0;
  const Floats zero(0), one(1);
  const auto rounded = [&](Floats share) {
    return to_floats(truncate(clamp(share, 1, segments) + 0.5F));
  };
  std::uint32_t several = 0;
  for (std::size_t i = 0; i < path.rows; i += simd_width) {
    const Floats leg = load(path[Sections::distance] + i) - load(path[Sections::distance] + i - 1);
    Floats share = leg * load(path[PathTable::per_length] + i) * segments, trimmed = zero;
    if (bevelled) {
      const auto share_trim = [&](std::size_t corner, Floats fraction, std::size_t column,
                                  float extra) {
        // Jitter would take the legs off their seam.
        const Floats parts = jittered ? one : rounded(share * fraction);
        store(path[column] + i, parts);
        trimmed += select(load(path[PathTable::inner_edge] + corner) == zero, zero, parts + extra);
      };
      const Floats start = load(path[PathTable::next_trim] + i - 1),
                   end = load(path[PathTable::own_trim] + i);
      share_trim(i - 1, start, PathTable::start_parts, 2);
      share_trim(i, end, PathTable::end_parts, 1);
      share *= one - start - end;
    }
    const Floats parts = rounded(share);
    store(path[PathTable::body_parts] + i, parts);
    store(path[PathTable::sections_so_far] + i, parts + trimmed);
    several |= to_bits(parts > one);
  }
  return several != 0;
}

template <>
HITSPARK_KERNEL void cut_sections<compiled_isa>(const RibbonStyle& style, PathTable path,
                                                bool bevelled, std::span<Ribbon> ribbons,
                                                Sections cut) {
  HITSPARK_ASSERT(cut.stride == path.stride);
  const std::size_t count = number_sections(path, ribbons);
  HITSPARK_ASSERT(count + max_simd_width < cut.stride);
  if (bevelled) {
    cut_legs<true>(style, path, cut.values, count);
  } else {
    cut_legs<false>(style, path, cut.values, count);
  }
}

}  // namespace hitspark
