// A bounding-box tree with 16 children per node, so that one SIMD pass tests a whole node. Items
// are packed in the order given, as in Kamel and Faloutsos's Hilbert R-tree. The order decides how
// tight the boxes are, never the answers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>

#include "base/storage.hpp"

namespace hitspark {

constexpr std::size_t fanout = 16;
constexpr std::uint32_t all_teams = 0xFFFFFFFF;

/// The boxes of 16 children. Indices stay below 2^24, so floats hold them exactly, and one kind of
/// SIMD operation serves them and the coordinates.
struct alignas(64) Node {
  float min[3][fanout];
  float max[3][fanout];
  /// The lowest index in each child, which settles ties without opening it.
  float lowest_index[fanout];
  /// Every team in each child. 0 marks a lane that is unused, or holds nothing live.
  std::uint32_t teams[fanout];

  void set(std::size_t lane, glm::vec3 low, glm::vec3 high, float index, std::uint32_t mask) {
    for (int axis = 0; axis < 3; ++axis) {
      min[axis][lane] = low[axis];
      max[axis][lane] = high[axis];
    }
    lowest_index[lane] = index;
    teams[lane] = mask;
  }
};

/// 16 points.
struct alignas(64) Leaf {
  float position[3][fanout];
  float index[fanout];
  std::uint32_t teams[fanout];
};

/// Points in the host's order. Both arrays reach to a multiple of `fanout`, with points in no team.
struct PointList {
  const glm::vec3* points = nullptr;
  const std::uint32_t* teams = nullptr;
  std::size_t count = 0;
};

/// Lane i of node n stands for node 16 n + i of the level below, and on level 0 for a leaf.
struct Tree {
  static constexpr int max_height = 5;

  std::array<Node*, max_height> levels{};
  int height = 0;
  const Leaf* leaves = nullptr;
  /// With a height of 0, searches test all of these.
  PointList unsorted{};
};

/// Builds a Tree and owns its nodes.
class BoxTree {
 public:
  void reserve(std::size_t items);

  /// Returns level 0, in which the caller sets one lane per item before it calls finish.
  Node* start(std::size_t items, const Leaf* leaves);
  void finish();

  const Tree& tree() const { return tree_; }

 private:
  Scratch<Node> nodes_;
  Tree tree_;
  std::size_t items_ = 0;
};

inline std::uint32_t union_of_teams(const std::uint32_t (&teams)[fanout]) {
  std::uint32_t all = 0;
  for (const std::uint32_t team : teams) all |= team;
  return all;
}

}  // namespace hitspark
