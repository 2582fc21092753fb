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

struct Neighbours::Tree : KdTree<0, 2> {
  using KdTree::KdTree;
};

Neighbours::Neighbours(std::span<const glm::vec3> points, std::size_t leaf_size)
    : tree_(new Tree(points, leaf_size)) {}
Neighbours::~Neighbours() = default;

void Neighbours::nearest(std::span<const glm::vec3> origins,
                         std::span<std::uint32_t> indices) const {
  const std::size_t count = indices.size() / origins.size();
  std::vector<float> distances(count);
  for (std::size_t i = 0; i < origins.size(); ++i) {
    tree_->neighbours(origins[i], indices.subspan(i * count, count), distances.data());
  }
}

void Neighbours::within(std::span<const glm::vec3> centres, float radius,
                        std::vector<std::uint32_t>& indices) const {
  indices.clear();
  for (const glm::vec3 centre : centres) tree_->within(centre, radius, indices);
}

}  // namespace peers
