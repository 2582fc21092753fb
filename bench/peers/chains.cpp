#include "peers/kd_tree.hpp"

namespace peers {
namespace {

template <int... Axes>
void follow(std::span<const glm::vec3> points, std::span<const glm::vec3> origins,
            std::size_t leaf_size, std::span<std::int32_t> indices) {
  const KdTree<Axes...> tree(points, leaf_size);
  const std::size_t hops = indices.size() / origins.size();
  for (std::size_t chain = 0; chain < origins.size(); ++chain) {
    const std::span<std::int32_t> row = indices.subspan(chain * hops, hops);
    for (std::size_t hop = 0; hop < hops; ++hop) {
      row[hop] = tree.nearest(hop == 0 ? origins[chain] : points[row[hop - 1]], row.first(hop));
    }
  }
}

}  // namespace

void nanoflann_chains(std::span<const glm::vec3> points, std::span<const glm::vec3> origins,
                      std::size_t leaf_size, std::span<const int> axes,
                      std::span<std::int32_t> indices) {
  if (axes.size() == 3) {
    follow<0, 1, 2>(points, origins, leaf_size, indices);
  } else if (axes[1] == 2) {
    follow<0, 2>(points, origins, leaf_size, indices);
  } else {
    follow<0, 1>(points, origins, leaf_size, indices);
  }
}

}  // namespace peers
