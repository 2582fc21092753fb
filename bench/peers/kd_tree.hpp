#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <nanoflann.hpp>

#include "peers/peers.hpp"

namespace peers {

/// nanoflann over some of the points' axes.
template <int... Axes>
class KdTree {
 public:
  KdTree(std::span<const glm::vec3> points, std::size_t leaf_size)
      : cloud_{points}, tree_(sizeof...(Axes), cloud_, {leaf_size}) {}

  /// Skips the visited points inside the search, which beats asking for more neighbours.
  std::int32_t nearest(glm::vec3 from, std::span<const std::int32_t> visited) const {
    Unvisited result{visited};
    const std::array query{from[Axes]...};
    tree_.findNeighbors(result, query.data(), {});
    return result.index;
  }

  void neighbours(glm::vec3 from, std::span<std::uint32_t> indices, float* distances) const {
    const std::array query{from[Axes]...};
    tree_.knnSearch(query.data(), indices.size(), indices.data(), distances);
  }

  /// Appends the points in the tree's order, which is less work than hitspark's rising order.
  void within(glm::vec3 from, float radius, std::vector<std::uint32_t>& indices) const {
    Within result{radius * radius, indices};
    const std::array query{from[Axes]...};
    tree_.findNeighbors(result, query.data(), {});
  }

 private:
  struct Cloud {
    std::span<const glm::vec3> points;

    std::size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(std::size_t index, std::size_t dimension) const {
      constexpr std::array axes{Axes...};
      return (&points[index].x)[dimension * (axes[1] - axes[0])];
    }
    bool kdtree_get_bbox(auto&) const { return false; }
  };

  struct Unvisited {
    std::span<const std::int32_t> visited;
    float distance = std::numeric_limits<float>::max();
    std::int32_t index = -1;

    bool full() const { return true; }
    void sort() {}
    float worstDist() const { return distance; }
    bool addPoint(float offered, std::uint32_t point) {
      const auto candidate = static_cast<std::int32_t>(point);
      if (offered < distance &&
          std::find(visited.begin(), visited.end(), candidate) == visited.end()) {
        distance = offered;
        index = candidate;
      }
      return true;
    }
  };

  struct Within {
    float distance;
    std::vector<std::uint32_t>& indices;

    bool full() const { return true; }
    void sort() {}
    float worstDist() const { return distance; }
    bool addPoint(float, std::uint32_t point) {
      indices.push_back(point);
      return true;
    }
  };

  Cloud cloud_;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud,
                                      sizeof...(Axes)>
      tree_;
};

}  // namespace peers
