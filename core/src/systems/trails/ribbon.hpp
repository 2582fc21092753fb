// Turns a path into a strip of triangles.
#pragma once

#include <span>

#include "math/draw_lists.hpp"
#include "math/view.hpp"

namespace hitspark {

/// A point of a trail's path.
struct Knot {
  double time;
  glm::vec3 centre;
  /// From the centre to the first of two anchors. Zero on a centre line.
  glm::vec3 half_span;
  /// 1 where jitter must not move the ribbon.
  std::uint32_t pinned;
  /// How far it is along the path from the head, once the path is being drawn.
  float distance;
};

struct Ribbon {
  const TrailDef& style;
  const Cell& cell;
  bool two_anchors;
  /// Keys the jitter's present shape.
  std::uint64_t jitter_key;
  float opacity;
};

/// A line across the ribbon.
struct Rib {
  glm::vec3 centre, half_span;
  float distance;
  /// Between the two ribs of a bevel stands a pivot with no width. This is then its outer edge.
  enum class Pivot : std::uint8_t { no, top, bottom } pivot = Pivot::no;
};

class RibbonMesher {
 public:
  /// The most pairs of vertices that a path of this many knots can give.
  static std::size_t max_ribs(const TrailDef& style, std::size_t knots);

  void reserve(std::size_t ribs) { ribs_.ensure(ribs); }

  /// Appends the mesh, unless it is out of view. `path` runs from the head to the tail, and no knot
  /// is where the one before it is.
  void write(const Ribbon& ribbon, std::span<Knot> path, const View& view, Frame& frame);

 private:
  std::span<const Rib> make_ribs(const Ribbon& ribbon, std::span<const Knot> path,
                                 const View& view);

  Scratch<Rib> ribs_;
};

}  // namespace hitspark
