// Finds batches of short chains, and of nearest neighbours.
//
// A chain's hops stay close together. So each chain copies out the points in a cube around it, up
// to 64 of them, and takes its hops among those with no tree walk and no unpredictable branch. A
// hop that is shorter than the distance to the cube's nearest face is exactly right, since every
// point outside is farther. Otherwise the chain gathers a new cube or, failing that, searches the
// tree. Where there is no tree yet, a cube is filled by one pass over all the points.
#include "spatial/chain_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "spatial/tree_simd.hpp"

namespace hitspark {
namespace {

/// The most points in a cube. One bit of a 64-bit word stands for each.
constexpr std::size_t candidates = 64;
constexpr std::uint32_t candidate_bits = candidates - 1;

/// A cube that touches more leaves than this is far too large for its candidates, and is shrunk.
constexpr std::size_t max_leaves = 48;

/// Chains that are searched side by side, so that the CPU has work while one waits for memory.
constexpr std::size_t group_size = 8;

/// A candidate that must not be picked is moved to this x: farther from any valid point than any
/// cube's face, and near enough that squares stay finite.
constexpr float ruled_out = 5e18F, max_half_size = 1e18F;

// The other factors in this file only size the cubes. They were tuned on the benchmark's layouts,
// and change the speed but never an answer.

template <std::size_t Size>
struct alignas(64) Points {
  float position[3][Size];
  float index[Size];
};

struct Chain {
  Points<candidates + fanout> near;
  /// The nodes that touch its cube, on even and on odd levels, and how many the last level has.
  std::uint32_t touching[2][max_leaves + 2 * fanout];
  std::size_t touching_count;
  glm::vec3 position, min, max;
  /// The size for the next cube, or 0 when it has to be guessed.
  float half_size;
  std::size_t number;
  std::int32_t* indices;
  std::uint32_t hop;
};

using Chains = std::span<Chain* const>;

/// Does a search's sums on only the axes that matter. `Flat` is one on which all the points and
/// origins agree, or 3. Leaving it out changes no distance.
template <int Flat>
struct UsedAxes {
  template <class Visit>
  static void for_each(const Visit& visit) {
    visit(0, &Vectors::x);
    if (Flat != 1) visit(1, &Vectors::y);
    if (Flat != 2) visit(2, &Vectors::z);
  }

  static Floats length_squared(const Vectors& v) {
    return Flat == 3 ? dot(v, v) : v.x * v.x + (Flat == 1 ? v.z * v.z : v.y * v.y);
  }

  static Floats sum(const Vectors& v) {
    return Flat == 3 ? v.x + v.y + v.z : v.x + (Flat == 1 ? v.z : v.y);
  }

  static std::uint32_t overlap(const Vectors& min, const Vectors& max, const Vectors& other_min,
                               const Vectors& other_max) {
    Mask all(true);
    for_each([&](int, auto axis) {
      all = all & (min.*axis <= other_max.*axis) & (max.*axis >= other_min.*axis);
    });
    return to_bits(all);
  }

  /// Appends the chosen lanes, and returns the new count.
  template <class To>
  static std::size_t append(const Vectors& position, Floats index, std::uint32_t chosen, To& to,
                            std::size_t count) {
    for_each(
        [&](int i, auto axis) { compress_store(to.position[i] + count, position.*axis, chosen); });
    compress_store(to.index + count, index, chosen);
    return count + count_bits(chosen);
  }
};

/// Whether the tree's points and the origins all have one value on this axis.
bool is_flat(const Tree& tree, Strided<glm::vec3> origins, int axis) {
  if (tree.height == 0) return false;
  const Node& root = tree.levels[tree.height - 1][0];
  const float value = root.min[axis][0];
  bool flat = true;
  for (std::size_t i = 0; i < fanout; ++i)
    flat &= root.teams[i] == 0 || (root.min[axis][i] == value && root.max[axis][i] == value);
  for (std::size_t i = 0; flat && i < origins.size(); ++i) flat = origins[i][axis] == value;
  return flat;
}

template <class Used>
class ChainSearch {
 public:
  ChainSearch(const Tree& tree, const ChainBatch& batch, SearchHop search)
      : tree_(tree),
        batch_(batch),
        search_(search),
        wanted_(std::min(6 + static_cast<float>(batch.hops) * (batch.from_origin ? 3 : 6), 54.0F)),
        size_scale_(0.06F * std::sqrt(wanted_)) {}

  /// Each round gives every chain of a group a new cube, and takes all the hops that it proves.
  void run() {
    Chain group[group_size];
    Chain* active[group_size];
    for (std::size_t i = 0; i < group_size; ++i) {
      group[i].hop = batch_.hops;
      active[i] = &group[i];
    }

    for (Chains chains = replace_finished(active); !chains.empty();) {
      for (Chain* chain : chains) {
        const bool size_known = chain->half_size > 0;
        set_cube(*chain, size_known ? chain->half_size : guess_half_size(chain->position));
      }
      find_leaves(chains);
      for (Chain* chain : chains) gather(*chain);
      take_hops(chains);
      chains = replace_finished({active, chains.size()});
    }
  }

 private:
  bool finished(const Chain& chain) const { return chain.hop == batch_.hops; }

  /// Starts the next origins in the finished chains' places, and returns those with hops left.
  Chains replace_finished(std::span<Chain*> chains) {
    std::size_t kept = 0;
    for (Chain* chain : chains) {
      if (finished(*chain) && next_origin_ < batch_.origins.size()) start(*chain, next_origin_++);
      if (!finished(*chain)) chains[kept++] = chain;
    }
    return chains.first(kept);
  }

  /// The chains hop in turns, until each has finished or needs a new cube.
  void take_hops(Chains chains) const {
    Chain* hopping[group_size];
    std::size_t count = chains.size();
    for (std::size_t i = 0; i < count; ++i) hopping[i] = chains[i];
    for (bool new_cubes = true; count > 0; new_cubes = false) {
      for (Chain* chain : Chains(hopping, std::exchange(count, 0))) {
        const bool hopped = hop_within_cube(*chain);
        // If even a new cube proves no hop, another would not either.
        if (!hopped && new_cubes) hop_by_search(*chain);
        hopping[count] = chain;
        count += hopped && !finished(*chain);
      }
    }
  }

  void start(Chain& chain, std::size_t number) const {
    chain.number = number;
    chain.indices = batch_.indices + number * batch_.hops;
    chain.position = batch_.origins[number];
    chain.half_size = 0;
    chain.hop = 0;
  }

  void record(Chain& chain, std::int32_t index, float distance_squared) const {
    if (batch_.distances != nullptr) {
      batch_.distances[chain.number * batch_.hops + chain.hop] = std::sqrt(distance_squared);
    }
    chain.indices[chain.hop++] = index;
  }

  void end(Chain& chain) const {
    while (chain.hop < batch_.hops) record(chain, -1, far_away);
  }

  void hop_by_search(Chain& chain) const {
    glm::vec3 position = chain.position;
    const std::int32_t index = search_(chain.number, chain.hop, position);
    if (index < 0) return end(chain);
    const glm::vec3 offset = position - chain.position;
    record(chain, index, offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
    if (!batch_.from_origin) chain.position = position;
    chain.half_size = 0;
  }

  /// Takes the hop if the cube proves it, and says whether it did.
  bool hop_within_cube(Chain& chain) const {
    const glm::vec3& from = chain.position;
    const auto distances_at = [&](std::size_t lane) {
      const Vectors offset = load_axes(chain.near.position, lane) - Vectors(from);
      return Used::length_squared(offset);
    };
    Floats distances[candidates / simd_width], nearest(far_away);
    for (std::size_t lane = 0; lane < candidates; lane += simd_width) {
      distances[lane / simd_width] = distances_at(lane);
      nearest = simd_min(nearest, distances[lane / simd_width]);
    }
    const float distance = reduce_min(nearest);
    std::uint64_t tied = 0;
    for (std::size_t lane = 0; lane < candidates; lane += simd_width) {
      tied |= std::uint64_t{to_bits(distances[lane / simd_width] == Floats(distance))} << lane;
    }

    float room = max_half_size;
    Used::for_each([&](int axis, auto) {
      room = std::min(room, std::min(from[axis] - chain.min[axis], chain.max[axis] - from[axis]));
    });
    if (!(std::min(distance, batch_.range_squared) < room * std::abs(room))) return false;
    if (distance > batch_.range_squared) {
      end(chain);
      return true;
    }

    std::size_t best = std::countr_zero(tied) & candidate_bits;
    while ((tied &= tied - 1) != 0) {
      const std::size_t other = std::countr_zero(tied);
      if (chain.near.index[other] < chain.near.index[best]) best = other;
    }
    if (!batch_.from_origin)
      Used::for_each(
          [&](int axis, auto) { chain.position[axis] = chain.near.position[axis][best]; });
    record(chain, static_cast<std::int32_t>(chain.near.index[best]), distance);
    chain.near.position[0][best] = ruled_out;
    return true;
  }

  /// Reaches a point in each quarter of a sample, which takes in about eight of the sample.
  float sample_half_size(glm::vec3 position) const {
    const PointList list = tree_.unsorted;
    const auto step = static_cast<std::size_t>(wanted_ / 6);
    Floats least(far_away);
    for (std::size_t first = 0; first < list.count; first += step * simd_width) {
      const Vectors offset = load_points(list.points + first) - Vectors(position);
      least = simd_min(least, only_team(list.teams + first, batch_.team_mask, dot(offset, offset)));
    }
    return std::sqrt(std::ranges::max(reduce_min_quad(least)));
  }

  /// Scales the size of a small leaf near `position`.
  float guess_half_size(glm::vec3 position) const {
    if (tree_.height == 0) return sample_half_size(position);
    std::uint32_t number = 0;
    float sizes[fanout];
    for (int level = tree_.height - 1; level >= 0; --level) {
      const Node& node = tree_.levels[level][number];
      Floats best(far_away);
      for (std::size_t lane = 0; lane < fanout; lane += simd_width) {
        const Vectors min = load_axes(node.min, lane), max = load_axes(node.max, lane);
        const Vectors gap = gap_to_box(position, min, max), extent = max - min;
        const Floats size = Used::sum(extent);
        const Floats score = Used::sum(gap) + size * Floats(1.0F / 32);
        store(sizes + lane, size);
        best = simd_min(best,
                        only_team(node.teams + lane, batch_.team_mask, distance_key(score, lane)));
      }
      const float key = reduce_min(best);
      if (key == far_away) return 0;
      number = number * fanout + lane_of_key(key);
    }
    return sizes[number % fanout] * size_scale_;
  }

  /// The best scale depends on the layout's dimension and on the teams. It changes no answer.
  void tune_guess(std::size_t found) {
    const float scale = size_scale_ * (found > wanted_ ? 0.94F : 1.04F);
    size_scale_ = std::min(std::max(scale, 0.03F), 2.0F);
  }

  /// Finds the leaves that touch each cube, a level at a time. It stops at more than `max_leaves`.
  void find_leaves(Chains chains) const {
    for (Chain* chain : chains) {
      chain->touching[tree_.height % 2][0] = 0;
      chain->touching_count = 1;
    }
    for (int level = tree_.height - 1; level >= 0; --level) {
      for (Chain* chain : chains) descend(*chain, level);
    }
  }

  void descend(Chain& chain, int level) const {
    const std::size_t count = chain.touching_count;
    if (count > max_leaves) return;
    const Vectors min(chain.min), max(chain.max);
    const std::uint32_t* const parents = chain.touching[(level + 1) % 2];
    std::size_t found = 0;
    for (std::size_t i = 0; i < count && found <= max_leaves; ++i) {
      const Node& node = tree_.levels[level][parents[i]];
      const Ints first_child = splat(parents[i] * fanout) + lane_indices();
      for (std::uint32_t lane = 0; lane < fanout; lane += simd_width) {
        const std::uint32_t touching =
            Used::overlap(load_axes(node.min, lane), load_axes(node.max, lane), min, max) &
            on_team(node.teams + lane, batch_.team_mask);
        compress_store(chain.touching[level % 2] + found, as_floats(first_child + splat(lane)),
                       touching);
        found += count_bits(touching);
      }
    }
    chain.touching_count = found;
  }

  static void set_cube(Chain& chain, float half_size) {
    chain.half_size = std::min(half_size, max_half_size);
    chain.min = chain.position - chain.half_size;
    chain.max = chain.position + chain.half_size;
  }

  /// Fills the chain's candidates with the points in its cube, shrinking it to fit.
  void gather(Chain& chain) {
    const std::size_t count = tree_.height == 0 ? copy_from_list(chain) : copy_from_leaves(chain);
    keep_candidates(chain, count);
    // Sizes the next cube to hold the number wanted, if the points there are as dense.
    chain.half_size *= std::sqrt(wanted_ / std::max(static_cast<float>(count), wanted_ / 4));
  }

  std::size_t copy_from_list(Chain& chain) {
    const PointList list = tree_.unsorted;
    std::size_t count = 0;
    constexpr std::size_t block = max_leaves * fanout / 2;
    for (std::size_t start = 0; start < list.count && chain.half_size > 0; start += block) {
      if (count > block) count = shrink_to_few_points(chain, count);
      // Most batches hold nothing. Listing the others first saves a mispredicted branch on each.
      const Vectors min(chain.min), max(chain.max);
      std::size_t firsts[block / simd_width], listed = 0;
      std::uint32_t insides[block / simd_width];
      for (std::size_t first = start; first < std::min(start + block, list.count);
           first += simd_width) {
        const Vectors points = load_points(list.points + first);
        firsts[listed] = first;
        insides[listed] = Used::overlap(points, points, min, max);
        listed += insides[listed] != 0;
      }
      for (std::size_t i = 0; i < listed; ++i) {
        count = Used::append(
            load_points(list.points + firsts[i]), to_floats(numbers_from(firsts[i])),
            insides[i] & on_team(list.teams + firsts[i], batch_.team_mask), found_, count);
      }
    }
    return shrink_to_few_points(chain, count);
  }

  std::size_t copy_from_leaves(Chain& chain) {
    const bool was_too_wide = chain.touching_count > max_leaves;
    for (int tries = 0; chain.touching_count > max_leaves && tries < 4; ++tries) {
      set_cube(chain, chain.half_size / 8);
      find_leaves(std::array{&chain});
    }
    if (chain.touching_count > max_leaves) return give_up_cube(chain);

    const Vectors min(chain.min), max(chain.max);
    std::size_t count = 0;
    for (const std::uint32_t number : std::span(chain.touching[0], chain.touching_count)) {
      const Leaf& leaf = tree_.leaves[number];
      for (std::size_t lane = 0; lane < fanout; lane += simd_width) {
        const Vectors points = load_axes(leaf.position, lane);
        const std::uint32_t inside =
            Used::overlap(points, points, min, max) & on_team(leaf.teams + lane, batch_.team_mask);
        count = Used::append(points, load(leaf.index + lane), inside, found_, count);
      }
    }
    if (chain.hop == 0) tune_guess(was_too_wide ? max_leaves * fanout : count);
    return shrink_to_few_points(chain, count);
  }

  /// Returns how many points are left. Where too many coincide, it gives up.
  std::size_t shrink_to_few_points(Chain& chain, std::size_t count) {
    // The first try assumes that the points lie on a surface, and the others on a line.
    for (int tries = 0; count > candidates && tries < 5; ++tries) {
      const float fraction = wanted_ / static_cast<float>(count);
      count = shrink(chain, count, tries == 0 ? std::sqrt(fraction) : fraction);
    }
    return count > candidates ? give_up_cube(chain) : count;
  }

  /// A cube of no size proves nothing, so the next hop searches the tree.
  static std::size_t give_up_cube(Chain& chain) {
    set_cube(chain, 0);
    return 0;
  }

  std::size_t shrink(Chain& chain, std::size_t count, float scale) {
    set_cube(chain, chain.half_size * scale);
    const Vectors min(chain.min), max(chain.max);
    std::size_t kept = 0;
    for (std::size_t lane = 0; lane < count; lane += simd_width) {
      const Vectors points = load_axes(found_.position, lane);
      const std::uint32_t inside =
          Used::overlap(points, points, min, max) & mask_of_first(count - lane);
      kept = Used::append(points, load(found_.index + lane), inside, found_, kept);
    }
    return kept;
  }

  /// Copies the points found to the chain, less those that it has visited or must exclude.
  void keep_candidates(Chain& chain, std::size_t count) const {
    HITSPARK_ASSERT(count <= candidates);
    Floats x[candidates / simd_width];
    for (std::size_t lane = 0; lane < candidates; lane += simd_width) {
      const Mask used =
          to_floats(lane_indices()) < Floats(static_cast<float>(count) - static_cast<float>(lane));
      x[lane / simd_width] = select(used, load(found_.position[0] + lane), Floats(ruled_out));
      Used::for_each([&](int axis, auto) {
        if (axis > 0)
          store(chain.near.position[axis] + lane,
                select(used, load(found_.position[axis] + lane), Floats(0)));
      });
      store(chain.near.index + lane, select(used, load(found_.index + lane), Floats(0)));
    }

    const auto rule_out = [&](Strided<std::int32_t> indices) {
      for (std::size_t i = 0; i < indices.size(); ++i) {
        const Floats index(static_cast<float>(indices[i]));
        for (std::size_t lane = 0; lane < candidates; lane += simd_width) {
          x[lane / simd_width] = select(load(chain.near.index + lane) == index, Floats(ruled_out),
                                        x[lane / simd_width]);
        }
      }
    };
    rule_out({chain.indices, chain.hop});
    rule_out({batch_.exclude + chain.number * batch_.exclude_stride, batch_.exclude_count});
    for (std::size_t lane = 0; lane < candidates; lane += simd_width) {
      store(chain.near.position[0] + lane, x[lane / simd_width]);
    }
  }

  Points<(max_leaves + 1) * fanout> found_;

  const Tree tree_;
  const ChainBatch batch_;
  SearchHop search_;
  /// The points that a cube should hold, which is enough to prove most of a chain's hops.
  const float wanted_;
  /// A new chain's cube is this times the size of a leaf near it.
  float size_scale_;
  std::size_t next_origin_ = 0;
};

}  // namespace

template <>
HITSPARK_KERNEL void find_chains<compiled_isa>(const Tree& tree, const ChainBatch& batch,
                                               SearchHop search) {
  if (is_flat(tree, batch.origins, 1)) return ChainSearch<UsedAxes<1>>(tree, batch, search).run();
  if (is_flat(tree, batch.origins, 2)) return ChainSearch<UsedAxes<2>>(tree, batch, search).run();
  ChainSearch<UsedAxes<3>>(tree, batch, search).run();
}

}  // namespace hitspark
