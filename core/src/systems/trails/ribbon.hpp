// Turns paths into strips of triangles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/storage.hpp"
#include "draw/view.hpp"
#include "systems/trails/path_point.hpp"
#include "systems/trails/sections.hpp"

namespace hitspark {

/// Meshes several ribbons of one style together. A ribbon is so short that each stage would
/// otherwise wait for the results of the one before it.
class RibbonMesher {
 public:
  /// The most cross sections that a path of this many points can give.
  static std::size_t max_sections(const TrailDef& style, bool two_anchors, std::size_t points);

  /// Takes the most sections of any one ribbon.
  void reserve(std::size_t sections);

  /// Queues a ribbon, unless it is out of view. `points` run from the tail to the head.
  void add(const RibbonStyle& style, const Ribbon& look, std::span<const PathPoint> points,
           const View& view, Frame& frame);
  /// Appends the meshes of the ribbons that wait.
  void flush(const RibbonStyle& style, const View& view, Frame& frame);

 private:
  /// The ribbons share one table, each with its own rows.
  Scratch<float> columns_;
  std::size_t column_stride_ = 0, rows_used_ = 0;
  Scratch<Ribbon> queue_;
  std::size_t queued_ = 0;
  Scratch<std::uint32_t> kept_;
};

}  // namespace hitspark
