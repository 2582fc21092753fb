// Queries on an index that is already built.
#include <map>

#include "harness.hpp"

namespace {

constexpr std::array<std::size_t, 3> leaf_sizes{8, 16, 32};

struct Queries {
  /// Enough different queries that the CPU cannot learn their branches.
  static constexpr std::size_t count = 5000;

  /// The radius takes in about 20 points.
  Queries(std::size_t size, std::uint32_t wanted)
      : sample(layouts::make("uniform XZ", size, count, 11)),
        neighbours(wanted),
        radius(500 / std::sqrt(static_cast<float>(size))) {
    for (const std::size_t leaf : leaf_sizes) trees.try_emplace(leaf, sample.points, leaf);
    within();
    trees.at(16).within(sample.origins, radius, found);
    require(std::abs(static_cast<double>(found.size()) / matches.indices.size() - 1) < 1e-4,
            "matches");

    nearest();
    found.resize(indices.size());
    trees.at(16).nearest(sample.origins, found);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const vec3 origin = sample.origins[i / neighbours];
      require(std::abs(glm::distance(origin, sample.points[indices[i]]) -
                       glm::distance(origin, sample.points[found[i]])) < 1e-5F,
              "neighbours");
    }
  }

  void nearest() { index.nearest(sample.origins, neighbours, indices); }
  void within() { index.within_radius(sample.origins, radius, matches); }

  layouts::Sample sample;
  std::uint32_t neighbours;
  float radius;
  SpatialIndex index{sample.points};
  std::vector<std::int32_t> indices = std::vector<std::int32_t>(count * neighbours);
  Matches matches;
  std::map<std::size_t, peers::Neighbours> trees;
  std::vector<std::uint32_t> found;
};

}  // namespace

void add_query_rows() {
  for (const std::size_t size : {2000, 200000}) {
    for (const std::uint32_t neighbours : {1, 20}) {
      const Comparison<Queries> row("5,000 queries: " + std::to_string(neighbours) + " nearest",
                                    size, 2, [=] { return new Queries(size, neighbours); });
      row.add("ours", &Queries::nearest);
      for (const std::size_t leaf : leaf_sizes) {
        row.add("nanoflann, leaf " + std::to_string(leaf), [=](Queries& data) {
          data.trees.at(leaf).nearest(data.sample.origins, data.found);
        });
      }
    }
    const Comparison<Queries> row("5,000 queries: radius", size, 2,
                                  [=] { return new Queries(size, 1); });
    row.add("ours", &Queries::within);
    for (const std::size_t leaf : leaf_sizes) {
      row.add("nanoflann, leaf " + std::to_string(leaf), [=](Queries& data) {
        data.trees.at(leaf).within(data.sample.origins, data.radius, data.found);
      });
    }
  }
}
