// What the stages of meshing a ribbon pass on: its look, and its cross sections in columns.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/checks.hpp"
#include "base/vectors.hpp"
#include "hitspark/types.hpp"

namespace hitspark {

/// What follows from a style alone.
struct RibbonStyle : TrailDef {
  explicit RibbonStyle(const TrailDef& def)
      : TrailDef(def),
        widest(*std::max_element(def.width_over_length.keys,
                                 def.width_over_length.keys + def.width_over_length.count)),
        rails(rail_count(def)) {}

  /// Two triangles across a taper would bend the picture's middle, so that gets a vertex too.
  static std::uint32_t rail_count(const TrailDef& def) {
    const float* const keys = def.width_over_length.keys;
    return std::equal(keys + 1, keys + def.width_over_length.count, keys) ? 2 : 3;
  }

  bool tiles_pinned() const { return pin_tiles != 0 && tile_length != float_infinity; }

  /// The most that the width is multiplied by.
  float widest;
  /// The vertices of each section.
  std::uint32_t rails;
};

/// A table of floats. Each column has spare room for a batch.
struct FloatColumns {
  float* operator[](std::size_t column) const { return values + column * stride; }

  glm::vec3 vector(std::size_t column, std::size_t i) const {
    return {(*this)[column][i], (*this)[column + 1][i], (*this)[column + 2][i]};
  }
  void set_vector(std::size_t column, std::size_t i, glm::vec3 value) const {
    (*this)[column][i] = value.x;
    (*this)[column + 1][i] = value.y;
    (*this)[column + 2][i] = value.z;
  }

  float* values;
  std::size_t stride;
};

/// Lines across a ribbon, from its head.
struct Sections : FloatColumns {
  enum Column : std::uint8_t {
    centre = 0,
    /// Towards the top edge: in half widths on a centre line, and otherwise the whole way.
    side = 3,
    /// Along the path from the head.
    distance = 6,
    /// How many sides the ribbon may reach towards each edge. A bevel trims its inner one.
    top_limit,
    bottom_limit,
    /// 1 where jitter must not move the ribbon.
    pinned,
    column_count
  };

  static constexpr float no_limit = 1e18F;

  float length() const { return (*this)[distance][count - 1]; }

  std::size_t count = 0;
};

/// The legs of a path. Leg i ends at section i, and shares its row with the corner there.
struct Legs : FloatColumns {
  enum Column : std::uint8_t {
    /// As seen: a unit vector, always to the left of the way forward so that the edges never swap,
    /// and the length. The last leg's are repeated after it.
    side = 0,
    length = 3,
    sharpness,

    /// The edge inside the corner's bevel: 1 for the top, -1 for the bottom, or 0 with no bevel.
    inner_edge,
    /// The fractions that the bevel trims from this leg and from the next, and the inner edge's
    /// limit where each trim is furthest from the corner.
    own_trim,
    next_trim,
    own_limit,
    next_limit,

    /// The pieces in the leg's trimmed start, its body and its trimmed end.
    start_parts,
    body_parts,
    end_parts,
    /// The sections that this leg and those before it are cut into.
    sections_so_far,
    column_count
  };
};

/// One trail's mesh in the making.
struct Ribbon {
  const Cell* cell;
  /// Keys the jitter's present shape.
  std::uint64_t jitter_key;
  float opacity;
  /// The most about a centre line, and zero between two anchors.
  float half_width;
  bool two_anchors;

  /// What it needs of the stages that not all ribbons go through.
  bool needs_simplifying = false, needs_bevels = false, needs_cutting = false;
  /// How far the head has come.
  double travelled = 0;
  Sections path{}, cut{};
  Legs legs{};

  /// The sections that are drawn. Their limits are in use only with bevels.
  const Sections& sections() const { return needs_cutting ? cut : path; }
};

/// A bevel turns one section into this many.
constexpr std::size_t bevel_sections = 6;

/// A corner's sharpness is the tangent of half its turn: its mitre takes that many half widths from
/// each leg. This is the square of the most that `mitre_limit` allows.
inline float sharpest_mitre_squared(const TrailDef& style) {
  return style.mitre_limit * style.mitre_limit - 1;
}

}  // namespace hitspark
