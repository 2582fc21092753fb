#include <hitspark.h>

#include "harness.hpp"

namespace {

struct Crowds {
  static constexpr std::uint32_t hops = 8;

  Crowds(std::string_view layout, std::size_t size) : indices(size / 20 * hops) {
    // A game's crowd changes every frame. One fixed crowd would let the CPU learn its branches.
    for (unsigned seed = 0; seed < std::clamp<std::size_t>(100000 / size, 2, 64); ++seed) {
      samples.push_back(layouts::make(layout, size, size / 20, 100 + seed));
    }
    axes = layout == "3D" || layout == "terrain" ? std::vector{0, 1, 2}
                                                 : std::vector{0, layout.ends_with("XZ") ? 2 : 1};
    check();
  }

  const layouts::Sample& next() { return samples[turn++ % samples.size()]; }

  void ours() {
    const layouts::Sample& sample = next();
    index.rebuild(sample.points);
    index.chain(sample.origins, hops, indices);
  }

  void theirs(std::size_t leaf_size) {
    const layouts::Sample& sample = next();
    peers::nanoflann_chains(sample.points, sample.origins, leaf_size, axes, indices);
  }

  /// The peer breaks ties its own way, so chains may part where two hops are equally long.
  void check() {
    ours();
    const std::vector<std::int32_t> expected = indices;
    turn = 0;
    theirs(32);
    const layouts::Sample& sample = samples[0];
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
  std::size_t turn = 0;
};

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
      const Comparison<Crowds> row("Rebuild and chains, " + std::string(layout), size,
                                   !usual        ? 3
                                   : size == 200 ? 5
                                                 : 8,
                                   [=] { return new Crowds(layout, size); });
      row.add("ours", &Crowds::ours);
      for (const std::size_t leaf_size : {16, 32, 64, 128}) {
        row.add("nanoflann, leaf " + std::to_string(leaf_size),
                [=](Crowds& data) { data.theirs(leaf_size); });
      }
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
