#include "peers/chains.hpp"

#include <hitspark.h>

#include "harness.hpp"

namespace {

struct Crowds {
  static constexpr std::uint32_t hops = 8;
  using Contender = std::function<void(Crowds&)>;

  Crowds(std::string_view layout, std::size_t size, std::size_t chains) : indices(chains * hops) {
    axes = layout == "3D" || layout == "terrain" ? std::vector{0, 1, 2}
                                                 : std::vector{0, layout.ends_with("XZ") ? 2 : 1};
    // A game's crowd changes every frame. One fixed crowd would let the CPU learn its branches.
    for (unsigned seed = 0; seed < std::clamp<std::size_t>(100000 / size, 2, 64); ++seed) {
      samples.push_back(layouts::make(layout, size, chains, 100 + seed));
      peers::ChainGrid::Arena arena{vec3(1e9F), vec3(-1e9F),
                                    layout == "terrain" ? std::vector{0, 2} : axes};
      for (const vec3 point : samples.back().points) {
        if (layout.starts_with("horde") && glm::length(point) > 80) continue;
        arena.min = glm::min(arena.min, point);
        arena.max = glm::max(arena.max, point);
      }
      arenas.push_back(arena);
    }
  }

  const layouts::Sample& next() { return samples[turn = (turn + 1) % samples.size()]; }

  void ours() {
    const layouts::Sample& sample = next();
    index.rebuild(sample.points);
    index.chain(sample.origins, hops, indices);
  }

  void by_kd_tree(std::size_t leaf_size) {
    const layouts::Sample& sample = next();
    peers::nanoflann_chains(sample.points, sample.origins, leaf_size, axes, indices);
  }

  void by_grid(float points_per_cell) {
    const layouts::Sample& sample = next();
    grid.chains(sample.points, sample.origins, arenas[turn], points_per_cell, indices);
  }

  void by_brute_force() {
    const layouts::Sample& sample = next();
    brute_force.chains(sample.points, sample.origins, axes, indices);
  }

  /// A peer breaks ties its own way, so chains may part where two hops are equally long.
  void check(const Contender& peer) {
    turn = 0;
    ours();
    const std::vector<std::int32_t> expected = indices;
    turn = 0;
    peer(*this);
    const layouts::Sample& sample = samples[turn];
    for (std::size_t chain = 0; chain < sample.origins.size(); ++chain) {
      vec3 from = sample.origins[chain];
      for (std::size_t i = chain * hops; i < (chain + 1) * hops; ++i) {
        const vec3 own = sample.points[expected[i]], other = sample.points[indices[i]];
        require(std::abs(glm::distance(from, own) - glm::distance(from, other)) <=
                    1e-6F * glm::distance(from, own),
                "chains");
        if (expected[i] != indices[i]) break;
        from = own;
      }
    }
  }

  std::vector<layouts::Sample> samples;
  std::vector<int> axes;
  std::vector<std::int32_t> indices;
  SpatialIndex index;
  std::vector<peers::ChainGrid::Arena> arenas;
  peers::ChainGrid grid;
  peers::BruteForce brute_force;
  std::size_t turn = 0;
};

using ChainPeers = std::vector<std::pair<std::string, Crowds::Contender>>;

/// Each at several settings. A peer is left out where its time is quadratic and far from the best.
ChainPeers peers_for_many_chains(std::string_view layout, std::size_t size) {
  ChainPeers all;
  for (const std::size_t leaf_size : {16, 32, 64, 128}) {
    all.emplace_back("nanoflann, leaf " + std::to_string(leaf_size),
                     [=](Crowds& data) { data.by_kd_tree(leaf_size); });
  }
  if (size <= 2000) all.emplace_back("SIMD brute force", &Crowds::by_brute_force);
  if (size > 2000 && layout == "islands") return all;
  for (const int cells : {25, 50, 100, 200, 400, 1600, 6400}) {
    all.emplace_back("grid, " + std::to_string(cells) + " cells per 100",
                     [=](Crowds& data) { data.by_grid(100.0F / static_cast<float>(cells)); });
  }
  return all;
}

void add_crowds(const std::string& work, std::string_view layout, std::size_t size,
                std::size_t chains, double target, const ChainPeers& others) {
  const Comparison<Crowds> row(work + ", " + std::string(layout), size, target, [=] {
    auto data = std::make_unique<Crowds>(layout, size, chains);
    for (const auto& [name, peer] : others) data->check(peer);
    return data.release();
  });
  row.add("ours", &Crowds::ours);
  for (const auto& [name, peer] : others) row.add(name, peer);
}

struct ChainBatch {
  ChainBatch() {
    hsp_index* made = nullptr;
    hsp_index_create(&made);
    through_c.reset(made);
    hsp_index_rebuild(made, reinterpret_cast<const hsp_vec3*>(sample.points.data()),
                      sample.points.size(), sizeof(vec3), nullptr, 0);
  }

  layouts::Sample sample = layouts::make("horde XZ", 20000, 50000, 1);
  SpatialIndex index{sample.points};
  std::unique_ptr<hsp_index, decltype(&hsp_index_destroy)> through_c{nullptr, hsp_index_destroy};
  std::vector<std::int32_t> indices = std::vector<std::int32_t>(sample.origins.size() * 8);
  Jobs two{2};
};

}  // namespace

void add_chain_rows() {
  for (const std::string_view layout : {"uniform XY", "uniform XZ", "horde XY", "horde XZ",
                                        "islands", "ring", "line", "3D", "terrain"}) {
    const bool usual = layout.starts_with("uniform") || layout.starts_with("horde");
    for (const std::size_t size : {200, 2000, 20000, 200000}) {
      if (size == 200 && !usual) continue;
      add_crowds("Rebuild and N/20 chains", layout, size, size / 20, 1.5,
                 peers_for_many_chains(layout, size));
      if (!layout.ends_with("XZ") && layout != "3D") continue;
      add_crowds("Rebuild and 2 chains", layout, size, 2, 1,
                 {{"SIMD brute force", &Crowds::by_brute_force}});
    }
  }

  const auto serial = [](ChainBatch& data) {
    data.index.chain(data.sample.origins, 8, data.indices);
  };
  Comparison<ChainBatch>("Chains on 2 threads", 50000, 1.6, [] { return new ChainBatch; })
      .add("ours",
           [](ChainBatch& data) {
             data.index.chain(data.sample.origins, 8, data.indices, {}, data.two);
           })
      .add("ours on 1", serial);
  Comparison<ChainBatch>(
      "Chains", 50000, 1 / 1.05, [] { return new ChainBatch; }, "C")
      .add("ours",
           [](ChainBatch& data) {
             const auto* origins = reinterpret_cast<const hsp_vec3*>(data.sample.origins.data());
             hsp_index_chain(data.through_c.get(), origins, data.sample.origins.size(),
                             sizeof(vec3), 8, nullptr, data.indices.data(), nullptr);
           })
      .add("ours in C++", serial);
}
