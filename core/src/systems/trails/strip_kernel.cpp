// Writes a ribbon's vertices and indices in SIMD.
#include "systems/trails/strip_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "draw/curves_simd.hpp"
#include "systems/trails/sections_simd.hpp"

namespace hitspark {
namespace {

/// The triangles of a run of quads, each between two rails and two sections.
template <std::uint32_t Rails>
constexpr auto quad_indices = [] {
  std::array<std::uint32_t, index_run> indices{};
  for (std::uint32_t i = 0; i < index_run; ++i) {
    const std::uint32_t quad = i / 6;
    indices[i] = quad / (Rails - 1) * Rails + quad % (Rails - 1) +
                 std::array{0U, 1U, Rails, Rails, 1U, Rails + 1}[i % 6];
  }
  return indices;
}();

/// Joins each of `legs` sections to the next, from vertex `first`. Returns the number of indices.
template <std::uint32_t Rails>
std::uint32_t write_quads(std::uint32_t* out, std::uint32_t first, std::uint32_t legs) {
  constexpr std::uint32_t per_leg = 6 * (Rails - 1);
  for (std::uint32_t leg = 0; leg < legs; leg += index_run / per_leg, out += index_run) {
    for (std::size_t i = 0; i < index_run; i += simd_width) {
      store(out + i, load(&quad_indices<Rails>[i]) + splat(first + leg * Rails));
    }
  }
  return legs * per_leg;
}

using CrossSection = std::array<float, Sections::bottom_limit + 1>;

/// The section at `distance`, between number `before` and the next.
CrossSection section_between(const Sections& sections, std::size_t before, float distance) {
  const float* const distances = sections[Sections::distance] + before;
  const float fraction =
      clamp_to_unit((distance - distances[0]) / std::max(distances[1] - distances[0], 1e-30F));
  CrossSection section{};
  for (std::size_t column = 0; column < section.size(); ++column) {
    const float* const values = sections[column] + before;
    section[column] = values[0] + (values[1] - values[0]) * fraction;
  }
  section[Sections::distance] = distance;
  return section;
}

/// Where a trimmed picture's edge lies, from 1 to -1 across the ribbon.
float across(const Cell& cell, float y) {
  return 1 - 2 * (y - cell.source.top) / (cell.source.bottom - cell.source.top);
}

void put_section(const Sections& sections, std::size_t i, const CrossSection& section) {
  for (std::size_t column = 0; column < section.size(); ++column) {
    sections[column][i] = section[column];
  }
}

CrossSection get_section(const Sections& sections, std::size_t i) {
  CrossSection section{};
  for (std::size_t column = 0; column < section.size(); ++column) {
    section[column] = sections[column][i];
  }
  return section;
}

/// Works out the vertices of each cross section.
class VertexMaker {
 public:
  VertexMaker(const Ribbon& ribbon, float length, float start, float end)
      : cell_(ribbon.cell),
        width_at_(ribbon.style.width_over_length, ribbon.style.width_times),
        color_at_(ribbon.style.color, ribbon.style.color_times, ribbon.opacity),
        top_(across(cell_, cell_.quad.top)),
        bottom_(across(cell_, cell_.quad.bottom)),
        inverse_height_(1 / std::max(top_ - bottom_, 1e-30F)),
        middle_(std::min(std::max(0.0F, bottom_), top_)),
        middle_down_(clamp_to_unit((top_ - middle_) * inverse_height_)),
        scale_(ribbon.two_anchors ? 1 : ribbon.style.width / 2),
        start_(start),
        inverse_length_(1 / length),
        inverse_span_(1 / std::max(end - start, 1e-30F)) {}

  /// Writes `count` sections from number `i` on, at most a batch.
  template <std::uint32_t Rails>
  void write(const Sections& strip, std::size_t i, std::size_t count, TrailVertex* out) const {
    const Floats distance = load(strip[Sections::distance] + i), zero(0), one(1);
    const Floats along_ribbon = distance * Floats(inverse_length_);
    const Floats width = width_at_(along_ribbon), color = color_at_(along_ribbon);
    const Vectors centre = load_vectors(strip, Sections::centre, i);
    const Vectors half_span = load_vectors(strip, Sections::side, i) * (width * scale_);

    // (u, v) is on the picture's top edge.
    const Floats x = one - saturate((distance - Floats(start_)) * Floats(inverse_span_));
    const Floats u = Floats(cell_.uv_origin.x) + x * cell_.uv_right.x;
    const Floats v = Floats(cell_.uv_origin.y) + x * cell_.uv_right.y;

    std::array<Floats, 4 * ((6 * Rails + 3) / 4)> words;
    const auto put_rail = [&](std::size_t rail, Floats offset, Floats down) {
      const Vectors at = centre + half_span * offset;
      words[6 * rail] = at.x;
      words[6 * rail + 1] = at.y;
      words[6 * rail + 2] = at.z;
      words[6 * rail + 3] = u + down * cell_.uv_down.x;
      words[6 * rail + 4] = v + down * cell_.uv_down.y;
      words[6 * rail + 5] = color;
    };
    Floats top(top_), bottom(bottom_), top_down = zero, bottom_down = one;
    const Floats middle(middle_), middle_down(middle_down_);
    if (strip.limited) {
      const Floats per_width = divide(one, simd_max(width, Floats(1e-9F)));
      top = clamp(load(strip[Sections::top_limit] + i) * per_width, bottom_, top_);
      bottom = clamp(zero - load(strip[Sections::bottom_limit] + i) * per_width, bottom_, top_);
      top_down = saturate((Floats(top_) - top) * inverse_height_);
      bottom_down = one - saturate((bottom - Floats(bottom_)) * inverse_height_);
    }
    if constexpr (Rails == 3) {
      // Where the ribbon comes to a point, all its vertices show the picture's middle.
      top_down = select(width == zero, middle_down, top_down);
      bottom_down = select(width == zero, middle_down, bottom_down);
      put_rail(1, middle, middle_down);
      words[18] = words[19] = zero;
    }
    put_rail(0, top, top_down);
    put_rail(Rails - 1, bottom, bottom_down);

    constexpr std::size_t size = Rails * sizeof(TrailVertex);
    const Records<(size + 15) / 16> records(words);
    for (std::size_t lane = 0; lane < simd_width && lane < count; ++lane) {
      auto* const bytes = reinterpret_cast<std::byte*>(out + lane * Rails);
      HITSPARK_UNROLL
      for (std::size_t at = 0; at < size; at += 16) {
        std::memcpy(bytes + at, records.quad(lane, at / 16), std::min<std::size_t>(16, size - at));
      }
    }
  }

 private:
  const Cell& cell_;
  const CurveSampler width_at_;
  const GradientSampler color_at_;
  /// Where the picture's edges lie, from 1 to -1 across the ribbon.
  const float top_, bottom_;
  const float inverse_height_, middle_, middle_down_, scale_, start_, inverse_length_,
      inverse_span_;
};

template <std::uint32_t Rails>
void write_rails(const Sections& sections, std::size_t first, std::size_t last,
                 const VertexMaker& vertices, Frame& frame) {
  const auto legs = static_cast<std::uint32_t>(last - first);
  const Sections strip{{sections.values + first, sections.stride}, legs + 1, sections.limited};
  TrailVertex* const out = frame.trail_vertices + frame.trail_vertex_count;
  for (std::size_t i = 0; i <= legs; i += simd_width) {
    vertices.write<Rails>(strip, i, legs + 1 - i, out + i * Rails);
  }
  frame.trail_index_count += write_quads<Rails>(frame.trail_indices + frame.trail_index_count,
                                                frame.trail_vertex_count, legs);
  frame.trail_vertex_count += (legs + 1) * Rails;
}

}  // namespace

template <>
HITSPARK_KERNEL std::size_t write_strip<compiled_isa>(const Ribbon& ribbon,
                                                      const Sections& sections, std::size_t first,
                                                      float start, float end, Frame& frame) {
  const float length = sections.length(), visible_start = std::max(start, 0.0F);
  if (start >= length || end <= visible_start) return first;
  const VertexMaker vertices(ribbon, length, start, end);
  std::size_t last = sections.count - 1;
  const auto write = [&] {
    if (ribbon.style.rails == 2) {
      write_rails<2>(sections, first, last, vertices, frame);
    } else {
      write_rails<3>(sections, first, last, vertices, frame);
    }
  };
  if (start <= 0 && end >= length) {
    write();
    return first;
  }

  const float* const distances = sections[Sections::distance];
  while (distances[first + 1] <= visible_start) ++first;
  last = first + 1;
  while (last + 1 < sections.count && distances[last] < end) ++last;
  // The end sections move to the picture's edges, and back for the next copy.
  const CrossSection old_head = get_section(sections, first),
                     old_tail = get_section(sections, last);
  const CrossSection tail = section_between(sections, last - 1, std::min(end, length));
  put_section(sections, first, section_between(sections, first, visible_start));
  put_section(sections, last, tail);
  write();
  put_section(sections, first, old_head);
  put_section(sections, last, old_tail);
  return last - 1;
}

}  // namespace hitspark
