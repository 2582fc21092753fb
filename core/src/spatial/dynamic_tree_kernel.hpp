// Searches the dynamic tree in SIMD.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>

#include "base/dispatch.hpp"
#include "base/function_ref.hpp"
#include "spatial/bounds.hpp"
#include "spatial/box_tree.hpp"

namespace hitspark {

/// In these nodes, `lowest_index` holds a child's or an item's number, and `teams` its mask.
struct DynamicNodes {
  /// Each level takes eight times the insertions of the one below, so none gets this far.
  static constexpr std::uint32_t max_height = 20;

  const Node* nodes;
  std::uint32_t root, height;
};

struct Segment {
  glm::vec3 from, to;
};

/// Some Bounds, a column for each coordinate.
struct BoundsColumns {
  static constexpr std::size_t capacity = 32;

  Bounds at(std::size_t i) const {
    return {{min[0][i], min[1][i], min[2][i]}, {max[0][i], max[1][i], max[2][i]}};
  }

  float min[3][capacity], max[3][capacity];
};

constexpr std::uint32_t several_items = 0xFFFFFFFE;

// These do what DynamicTree's functions say.

/// `items` comes filled with `none`. Where the bounds touch too much, it leaves them so and returns
/// false.
template <Isa>
bool find_lone_items(const DynamicNodes& tree, const BoundsColumns& bounds, std::size_t count,
                     std::uint32_t mask, std::uint32_t* items);

template <Isa>
bool search_tree(const DynamicNodes& tree, const Bounds& bounds, std::uint32_t mask,
                 FunctionRef<bool(std::uint32_t)> visit);

template <Isa>
bool search_tree(const DynamicNodes& tree, const Segment& segment, std::uint32_t mask,
                 FunctionRef<bool(std::uint32_t)> visit);

}  // namespace hitspark
