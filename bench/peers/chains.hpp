// Chains as a game would find them by hand. Each call starts from the frame's points.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace peers {

/// A counting sort into cells, which are searched ring by ring.
class ChainGrid {
 public:
  /// A game knows its arena. The cells divide the `axes` given, and strays go in a list.
  struct Arena {
    glm::vec3 min, max;
    std::vector<int> axes;
  };

  void chains(std::span<const glm::vec3> points, std::span<const glm::vec3> origins,
              const Arena& arena, float points_per_cell, std::span<std::int32_t> indices);

 private:
  struct Point {
    glm::vec3 position;
    std::int32_t index;
  };

  template <int... Axes>
  void sort_and_follow(std::span<const glm::vec3> points, std::span<const glm::vec3> origins,
                       const Arena& arena, float points_per_cell, std::span<std::int32_t> indices);

  std::vector<std::uint32_t> starts_, cells_;
  std::vector<Point> sorted_;
};

/// Copies the `axes` in which the points vary into columns, and tests them all for each hop.
class BruteForce {
 public:
  void chains(std::span<const glm::vec3> points, std::span<const glm::vec3> origins,
              std::span<const int> axes, std::span<std::int32_t> indices);

 private:
  template <int... Axes>
  void copy_and_follow(std::span<const glm::vec3> points, std::span<const glm::vec3> origins,
                       std::span<std::int32_t> indices);

  std::array<std::vector<float>, 3> columns_;
};

}  // namespace peers
