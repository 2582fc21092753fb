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

/// Every row has a section, so a batch of sections comes from one batch of rows.
void find_rows(const PathTable& path, const CutTable& cut) {
  const Floats last(static_cast<float>(cut.rows - 1));
  std::uint32_t first = 0;
  for (std::uint32_t i = 0; i < cut.rows; i += simd_width) {
    const Floats number = simd_min(to_floats(splat(i) + lane_indices()), last);
    const Floats so_far = load(path[PathTable::sections_so_far] + first);
    Ints lanes(0);
    HITSPARK_UNROLL
    for (int step = simd_width / 2; step > 0; step /= 2) {
      const Mask passed = permute(so_far, lanes + Ints(step - 1)) <= number;
      lanes += as_ints(select(passed, as_floats(Ints(step)), Floats(0)));
    }
    store(cut[CutTable::row] + i, as_floats(lanes + splat(first)));
    store(cut[CutTable::in_leg] + i, permute(so_far, lanes) - 1 - number);
    first += count_bits(to_bits(so_far <= Floats(static_cast<float>(i + simd_width))));
  }
}

/// Reads the paths for a batch of sections.
class RowReader {
 public:
  RowReader(const PathTable& path, const CutTable& cut, std::size_t i)
      : path_(path),
        first_(std::bit_cast<std::uint32_t>(cut[CutTable::row][i])),
        lanes_(as_ints(load(cut[CutTable::row] + i)) - splat(first_)) {}

  Floats own(std::size_t column) const { return permute(load(path_[column] + first_), lanes_); }
  Floats ahead(std::size_t column) const { return permute(load(path_[column] + first_ - 1), lanes_); }

 private:
  const PathTable& path_;
  std::uint32_t first_;
  Ints lanes_;
};

/// Finds the fractions of bevelled legs, and the limits in their trims.
void place_among_trims(const PathTable& path, const CutTable& cut) {
  const Floats zero(0), one(1), no_limit(Sections::no_limit);
  for (std::size_t i = 0; i < cut.rows; i += simd_width) {
    const RowReader rows(path, cut, i);
    const Floats in_leg = load(cut[CutTable::in_leg] + i), parts = rows.own(PathTable::body_parts);
    const Floats end_edge = rows.own(PathTable::inner_edge), end_parts = rows.own(PathTable::end_parts);
    const Floats in_body = in_leg - select(end_edge == zero, zero, end_parts + one);
    const Mask in_end = in_body < zero, in_start = in_body > parts;
    const Floats start_parts = rows.own(PathTable::start_parts);
    const Floats along_body = clamp(divide(in_body, parts), 0, 1);
    const Floats from_corner = divide(select(in_end, in_leg, parts + one + start_parts - in_body),
                                      select(in_end, end_parts, start_parts));
    const Floats end_trim = rows.own(PathTable::own_trim) * select(in_end, from_corner, one);
    const Floats start_trim = rows.ahead(PathTable::next_trim) * select(in_start, from_corner, one);
    store(cut[CutTable::along] + i, lerp(end_trim, one - start_trim, along_body));
    store(cut[CutTable::along_body] + i, along_body);

    const Floats edge = select(in_end, end_edge, select(in_start, rows.ahead(PathTable::inner_edge), zero));
    const Floats limit = select(in_end, rows.own(PathTable::own_limit), rows.ahead(PathTable::next_limit)) * from_corner;
    store(cut[Sections::top_limit] + i, select(edge > zero, limit, no_limit));
    store(cut[Sections::bottom_limit] + i, select(edge < zero, limit, no_limit));
  }
}

template <bool Bevelled>
void interpolate(const PathTable& path, const CutTable& cut) {
  const Floats zero(0);
  for (std::size_t i = 0; i < cut.rows; i += simd_width) {
    const RowReader rows(path, cut, i);
    const Floats along = Bevelled ? load(cut[CutTable::along] + i)
                                  : divide(load(cut[CutTable::in_leg] + i), rows.own(PathTable::body_parts));
    if (!Bevelled) store(cut[CutTable::along_body] + i, along);
    HITSPARK_UNROLL
    for (const std::size_t column : {0, 1, 2, int{Sections::distance}})
      store(cut[column] + i, lerp(rows.own(column), rows.ahead(column), along));
    HITSPARK_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Floats end = rows.own(Sections::side + axis), start = rows.ahead(Sections::side + axis);
      if constexpr (Bevelled) {
        const Floats square = rows.own(PathTable::leg_side + axis);
        end = select(rows.own(PathTable::inner_edge) == zero, end, square);
        start = select(rows.ahead(PathTable::inner_edge) == zero, start, square);
      }
      store(cut[Sections::side + axis] + i, lerp(end, start, load(cut[CutTable::along_body] + i)));
    }
  }
}

/// Shifts sections sideways, apart from those that are pinned or in a trim.
void add_jitter(const RibbonStyle& style, const PathTable& path, const CutTable& cut) {
  const Floats zero(0), most(style.def.jitter), segment_lengths(1.5F / static_cast<float>(style.def.segments));
  for (std::uint32_t i = 0; i < cut.rows; i += simd_width) {
    const RowReader rows(path, cut, i);
    const Vectors side = load_vectors(cut, Sections::side, i);
    // On a ribbon that is still short, the full jitter would only scribble.
    Floats shift = noise(as_ints(rows.own(PathTable::jitter_key)) + splat(i) + lane_indices()) *
                   simd_min(most, divide(segment_lengths, rows.own(PathTable::per_length)));
    if (style.two_anchors) shift = shift * inverse_of(square_root(dot(side, side)));
    const Floats along = load(cut[CutTable::along_body] + i);
    const Mask loose = ((along > zero) | (rows.own(PathTable::pinned) == zero)) & (along < Floats(1));
    store_vectors(cut, Sections::centre, i, load_vectors(cut, Sections::centre, i) + side * select(loose, shift, zero));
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
                                                float* out) {
  const CutTable cut{{{out, path.stride}}, number_sections(path, ribbons)};
  HITSPARK_ASSERT(cut.rows + max_simd_width < cut.stride);
  find_rows(path, cut);
  if (bevelled) {
    place_among_trims(path, cut);
    interpolate<true>(path, cut);
  } else {
    interpolate<false>(path, cut);
  }
  if (style.def.jitter > 0) add_jitter(style, path, cut);
}

}  // namespace hitspark
