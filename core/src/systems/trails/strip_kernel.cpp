#include "systems/trails/strip_kernel.hpp"

#include "math/curve_lanes.hpp"

namespace hitspark {
namespace {

/// From -1 to 1. Two rounds of multiplying and folding are random enough for the eye.
Floats noise(std::uint64_t key, Ints numbers) {
  Ints high, low;
  multiply_wide(numbers + splat(static_cast<std::uint32_t>(key)), splat(0xD2511F53), high, low);
  multiply_wide(high ^ low ^ splat(static_cast<std::uint32_t>(key >> 32)), splat(0xCD9E8D57), high,
                low);
  return to_floats(high ^ low) * Floats(0x1p-31F);
}

/// The triangles of eight quads, each between one pair of vertices and the next.
constexpr auto quad_indices = [] {
  std::array<std::uint32_t, index_run> indices{};
  for (std::uint32_t i = 0; i < index_run; ++i) {
    indices[i] = i / 6 * 2 + std::array{0, 1, 2, 2, 1, 3}[i % 6];
  }
  return indices;
}();

/// Joins the ribs from the one whose top vertex is `first` to the one whose top vertex is `last`.
std::uint32_t* write_quads(std::uint32_t* out, std::uint32_t first, std::uint32_t last) {
  const std::uint32_t count = 3 * (last - first);
  for (std::uint32_t done = 0; done < count; done += index_run) {
    for (std::size_t i = 0; i < index_run; i += lanes) {
      store(out + done + i, load(&quad_indices[i]) + splat(first + done / 3));
    }
  }
  return out + count;
}

/// Fills what the picture covers outside a bevel. The legs already cover the inside. `pivot` is the
/// first of its two vertices, and the picture's edges lie at `top` and `bottom` across the ribbon.
std::uint32_t* write_wedge(std::uint32_t* out, std::uint32_t pivot, float outwards, float top,
                           float bottom) {
  const bool top_outside = top * outwards > 0, bottom_outside = bottom * outwards > 0;
  if (top_outside && bottom_outside) {
    for (const std::uint32_t corner : {0, 1, 4, 4, 1, 5}) *out++ = pivot - 2 + corner;
  } else if (top_outside || bottom_outside) {
    const std::uint32_t outer = pivot - (top_outside ? 2 : 1);
    for (const std::uint32_t corner : {outer, pivot, outer + 4}) *out++ = corner;
  }
  return out;
}

using Rib = std::array<float, Ribs::column_count>;

/// The rib at `distance`, between number `before` and the next.
Rib rib_between(const Ribs& ribs, std::size_t before, float distance) {
  const float* const distances = ribs.columns[Ribs::distance] + before;
  const float share =
      saturate_one((distance - distances[0]) / std::max(distances[1] - distances[0], 1e-30F));
  Rib rib{};
  for (int column = 0; column < Ribs::distance; ++column) {
    const float* const values = ribs.columns[column] + before;
    rib[column] = values[0] + (values[1] - values[0]) * share;
  }
  rib[Ribs::distance] = distance;
  return rib;
}

/// Where a trimmed picture's edge lies, from 1 to -1 across the ribbon.
float across(const Cell& cell, float y) {
  return 1 - 2 * (y - cell.source.top) / (cell.source.bottom - cell.source.top);
}

}  // namespace

template <>
HITSPARK_KERNEL void cut_ribs<compiled_isa>(const Ribbon& ribbon, std::span<const Joint> joints,
                                            float jitter, Ribs& ribs) {
  const auto columns = ribs.columns;
  const Floats scale(ribbon.two_anchors ? 1 : ribbon.style.width / 2), zero(0);
  std::uint32_t count = 0;
  const Joint* ahead = joints.data();
  for (const Joint& joint : joints) {
    const auto parts = static_cast<float>(joint.parts);
    for (std::uint32_t part = 0; part < joint.parts; part += lanes) {
      // Measured back from the joint, so that the last rib is exactly on it.
      const Floats back = greater(to_floats(splat(joint.parts - 1 - part) - lane_numbers()), zero) *
                          Floats(1 / parts);
      Vectors centre = Vectors(joint.centre) + Vectors(ahead->centre - joint.centre) * back;
      const Vectors side = Vectors(joint.side) + Vectors(ahead->side - joint.side) * back;
      if (jitter > 0) {
        Floats shift = noise(ribbon.jitter_key, splat(count + part) + lane_numbers()) * jitter;
        if (ribbon.two_anchors) {
          shift = divide(shift, greater(square_root(dot(side, side)), Floats(1e-18F)));
        }
        centre = centre + side * select((back == zero) & Mask(joint.pinned), zero, shift);
      }
      const Vectors half_span = side * scale;
      const Floats distance = Floats(joint.distance) + (ahead->distance - joint.distance) * back;
      int column = 0;
      for (const Floats& value : {centre.x, centre.y, centre.z, half_span.x, half_span.y,
                                  half_span.z, distance, Floats(joint.pivot)}) {
        store(columns[column++] + count + part, value);
      }
    }
    count += joint.parts;
    ahead = &joint;
  }
  ribs.count = count;
}

template <>
HITSPARK_KERNEL std::size_t write_strip<compiled_isa>(const Ribbon& ribbon, const Ribs& ribs,
                                                      std::size_t first, float start, float end,
                                                      Frame& frame) {
  const float* const distances = ribs.columns[Ribs::distance];
  const float length = distances[ribs.count - 1];
  if (start >= length || end <= start) return first;
  while (distances[first + 1] <= start) ++first;
  std::size_t last = end < length ? first + 1 : ribs.count - 1;
  while (last + 1 < ribs.count && distances[last] < end) ++last;

  // The ribs at both ends move in to the picture's edges, unless they are there already.
  const bool whole = start == 0 && end >= length;
  const Rib head = whole ? Rib{} : rib_between(ribs, first, start);
  const Rib tail = whole ? Rib{} : rib_between(ribs, last - 1, std::min(end, length));

  const Cell& cell = ribbon.cell;
  const float top = across(cell, cell.quad.top), bottom = across(cell, cell.quad.bottom);
  // A pivot's vertices lie on the centre line, which is this far down the picture.
  const Floats middle(saturate_one(top / std::max(top - bottom, 1e-30F))), one(1);
  const Floats inverse_length(1 / length), inverse_span(1 / std::max(end - start, 1e-30F));
  std::uint32_t* index = frame.trail_indices + frame.trail_index_count;
  std::uint32_t vertex = frame.trail_vertex_count, joined_from = vertex;

  for (std::size_t i = first; i <= last; i += lanes) {
    const std::size_t used = std::min(lanes, last + 1 - i);
    const Floats numbers = to_floats(splat(static_cast<std::uint32_t>(i)) + lane_numbers());
    const auto column = [&](int number) {
      const Floats values = load(ribs.columns[number] + i);
      if (whole) return values;
      return select(
          numbers == Floats(static_cast<float>(first)), Floats(head[number]),
          select(numbers == Floats(static_cast<float>(last)), Floats(tail[number]), values));
    };
    const auto vectors = [&](int number) {
      return Vectors(column(number), column(number + 1), column(number + 2));
    };
    const Floats distance = column(Ribs::distance), pivot = column(Ribs::pivot);
    const Floats share = distance * inverse_length;
    const Vectors centre = vectors(Ribs::centre);
    const Vectors half_span =
        vectors(Ribs::half_span) * sample(ribbon.style.width_over_length, share);
    std::array<Floats, 4> channels = sample(ribbon.style.color, share);
    channels[3] = channels[3] * Floats(ribbon.opacity);
    const Floats color = pack_color(channels);

    const Floats x = one - saturate((distance - Floats(start)) * inverse_span);
    const Floats inset = xsimd::abs(pivot) * middle;
    const Floats u = Floats(cell.uv_origin.x) + x * cell.uv_right.x;
    const Floats v = Floats(cell.uv_origin.y) + x * cell.uv_right.y;
    const Vectors a = centre + half_span * top, b = centre + half_span * bottom;
    const Records<3> pairs({a.x, a.y, a.z, u + inset * cell.uv_down.x, v + inset * cell.uv_down.y,
                            color, b.x, b.y, b.z, u + (one - inset) * cell.uv_down.x,
                            v + (one - inset) * cell.uv_down.y, color});
    pairs.copy_first(used, frame.trail_vertices + vertex);

    for_each_bit(bits(pivot != Floats(0)) & first_lanes(used), [&](std::size_t lane) {
      const std::uint32_t own = vertex + 2 * static_cast<std::uint32_t>(lane);
      index = write_quads(index, joined_from, own - 2);
      index = write_wedge(index, own, ribs.columns[Ribs::pivot][i + lane], top, bottom);
      joined_from = own + 2;
    });
    vertex += 2 * static_cast<std::uint32_t>(used);
  }
  index = write_quads(index, joined_from, vertex - 2);
  frame.trail_vertex_count = vertex;
  frame.trail_index_count = static_cast<std::uint32_t>(index - frame.trail_indices);
  return last - 1;
}

}  // namespace hitspark
