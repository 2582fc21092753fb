// Puts ribbons' paths in columns, and takes them through the stages of meshing.
#include "systems/trails/ribbon.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/blocks.hpp"
#include "systems/trails/sections_kernel.hpp"
#include "systems/trails/simplify.hpp"
#include "systems/trails/strip_kernel.hpp"

namespace hitspark {
namespace {

/// Enough to keep the CPU busy, and few enough for their columns to stay in the nearest cache.
constexpr std::size_t max_queued = 8, shared_rows = 1024;

/// One section for each place, from the head.
void put_sections(std::span<const PathPoint> points, Ribbon& ribbon) {
  const FloatColumns table = ribbon.path;
  const double head = ribbon.travelled = points.back().travelled;
  const bool two_anchors = ribbon.two_anchors;
  std::size_t count = 0;
  double last = -1;
  std::uint32_t pinned = 0;
  for (std::size_t i = points.size(); i-- > 0;) {
    const PathPoint& point = points[i];
    if (point.travelled != last) {
      last = point.travelled;
      pinned = 0;
      table.set_vector(Sections::centre, count, point.centre);
      if (two_anchors) table.set_vector(Sections::side, count, point.half_span);
      table[Sections::distance][count++] = static_cast<float>(head - last);
    }
    pinned |= point.pinned;
    table[Sections::pinned][count - 1] = static_cast<float>(pinned);
  }
  table[Sections::pinned][0] = table[Sections::pinned][count - 1] = 1;
  ribbon.path.count = count;
}

bool in_view(const RibbonStyle& style, const Ribbon& ribbon, std::span<const PathPoint> points,
             const View& view) {
  glm::vec3 min = points.back().centre, max = min;
  if (view.sees(points.back().centre, 0)) return true;
  float anchor_reach_squared = 0;
  for (const PathPoint& point : points) {
    min = glm::min(min, point.centre);
    max = glm::max(max, point.centre);
    anchor_reach_squared =
        std::max(anchor_reach_squared, glm::dot(point.half_span, point.half_span));
  }
  const float half_width = ribbon.half_width + std::sqrt(anchor_reach_squared) * style.widest;
  const float reach = (half_width + style.jitter) * style.mitre_limit;
  return view.sees((min + max) / 2.0F, glm::distance(min, max) / 2 + reach);
}

/// Batches read and write past a ribbon's last section.
std::size_t rows_for(std::size_t sections) {
  return round_up(sections, max_simd_width) + max_simd_width;
}

}  // namespace

std::size_t RibbonMesher::max_sections(const TrailDef& style, bool two_anchors,
                                       std::size_t points) {
  // Rounding adds at most one section to the share of each leg, and a tile adds two.
  return style.segments + (two_anchors ? 1 : bevel_sections) * points +
         (style.tile_length == float_infinity ? 2 : 2 * (max_tiles + 2));
}

void RibbonMesher::reserve(std::size_t sections) {
  queue_.ensure(max_queued);
  // An odd number of cache lines keeps the columns out of each other's cache sets.
  const std::size_t stride =
      round_up(std::max(rows_for(sections), shared_rows), 2 * max_simd_width) + max_simd_width;
  if (stride <= column_stride_) return;
  kept_.ensure(stride);
  // Stray bits past a ribbon's end could be slow subnormals.
  const std::size_t size = stride * (2 * Sections::column_count + Legs::column_count);
  std::fill_n(columns_.ensure(size), size, 0.0F);
  column_stride_ = stride;
}

void RibbonMesher::add(const RibbonStyle& style, const Ribbon& look,
                       std::span<const PathPoint> points, const View& view, Frame& frame) {
  const hsp_rect& source = look.cell->source;
  if (source.right == source.left || source.bottom == source.top || points.empty() ||
      !in_view(style, look, points, view)) {
    return;
  }
  const std::size_t rows = rows_for(max_sections(style, look.two_anchors, points.size()));
  if (queued_ == max_queued || rows_used_ + rows > column_stride_) flush(style, view, frame);
  HITSPARK_ASSERT(rows_used_ + rows <= column_stride_);

  const FloatColumns table{&columns_[rows_used_], column_stride_};
  Ribbon& ribbon = queue_[queued_++] = look;
  rows_used_ += rows;
  ribbon.path = {table};
  ribbon.cut = {{table[Sections::column_count], table.stride}};
  ribbon.legs = {{table[2 * Sections::column_count], table.stride}};
  put_sections(points, ribbon);
}

void RibbonMesher::flush(const RibbonStyle& style, const View& view, Frame& frame) {
  std::span ribbons(queue_.data(), std::exchange(queued_, 0));
  rows_used_ = 0;
  dispatch([&]<Isa isa> {
    find_needless_points<isa>(style, ribbons);
    for (Ribbon& ribbon : ribbons) {
      if (ribbon.needs_simplifying) simplify_path(style, ribbon, kept_.data());
    }
    const auto empty = std::ranges::remove_if(
        ribbons, [](const Ribbon& ribbon) { return ribbon.path.length() < 1e-20F; });
    ribbons = ribbons.first(ribbons.size() - empty.size());
    mitre_corners<isa>(style, view, ribbons);
    bevel_corners<isa>(style, view, ribbons);
    cut_sections<isa>(style, ribbons);
    write_strips<isa>(style, ribbons, frame);
  });
}

}  // namespace hitspark
