#include "peers/chains.hpp"

#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>
#include <xsimd/xsimd.hpp>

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

/// Calls a lambda with the axes as its template arguments.
void with_axes(std::span<const int> axes, const auto& call) {
  if (axes.size() == 3) {
    call.template operator()<0, 1, 2>();
  } else if (axes[1] == 2) {
    call.template operator()<0, 2>();
  } else {
    call.template operator()<0, 1>();
  }
}

constexpr float nowhere = std::numeric_limits<float>::infinity();

}  // namespace

void nanoflann_chains(std::span<const glm::vec3> points, std::span<const glm::vec3> origins,
                      std::size_t leaf_size, std::span<const int> axes,
                      std::span<std::int32_t> indices) {
  with_axes(
      axes, [&]<int... Axes> { follow<Axes...>(points, origins, leaf_size, indices); });
}

template <int... Axes>
void ChainGrid::sort_and_follow(std::span<const glm::vec3> points,
                                std::span<const glm::vec3> origins, const Arena& arena,
                                float points_per_cell, std::span<std::int32_t> indices) {
  const glm::vec3 min = arena.min, max = arena.max, extent = max - min;
  const float size =
      std::pow((extent[Axes] * ...) * points_per_cell / points.size(), 1.0F / sizeof...(Axes));
  const float scale = 1 / size;
  glm::ivec3 last(0);
  ((last[Axes] = static_cast<int>(extent[Axes] * scale)), ...);
  const auto cell_of = [=](glm::vec3 point) {
    glm::ivec3 cell(0);
    ((cell[Axes] = static_cast<int>((point[Axes] - min[Axes]) * scale)), ...);
    return cell;
  };
  const auto number = [=](glm::ivec3 cell) {
    return (cell.z * (last.y + 1) + cell.y) * (last.x + 1) + cell.x;
  };

  const int strays = number(last) + 1;
  starts_.assign(strays + 2, 0);
  cells_.resize(points.size());
  sorted_.resize(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::vec3 point = points[i];
    const int cell = number(cell_of(point));
    cells_[i] = (((point[Axes] >= min[Axes]) & (point[Axes] <= max[Axes])) & ...) ? cell : strays;
  }
  for (const std::uint32_t cell : cells_) ++starts_[cell];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t i = 0; i < points.size(); ++i)
    sorted_[--starts_[cells_[i]]] = {points[i], static_cast<std::int32_t>(i)};

  const auto nearest = [&](glm::vec3 from) {
    // The distance's bits above the place, so that a minimum needs no branch.
    std::uint64_t best = std::uint64_t{std::bit_cast<std::uint32_t>(nowhere)} << 32;
    const auto least = [&] { return std::bit_cast<float>(static_cast<std::uint32_t>(best >> 32)); };
    const auto scan = [&](int first, int final) {
      for (std::uint32_t i = starts_[first]; i < starts_[final + 1]; ++i) {
        const glm::vec3 offset = sorted_[i].position - from;
        const std::uint64_t bits = std::bit_cast<std::uint32_t>(glm::dot(offset, offset));
        best = std::min(best, bits << 32 | i);
      }
    };
    const glm::vec3 inside = glm::clamp(from, min, max), within = (inside - min) * scale;
    const glm::ivec3 home = cell_of(inside);
    const float outside = glm::dot(from - inside, from - inside);
    const float margin =
        std::min({std::min(within[Axes] - home[Axes], home[Axes] + 1 - within[Axes])...});
    if (outside > 0) scan(strays, strays);
    for (int ring = 1;; ++ring) {
      const glm::ivec3 low = glm::max(home - ring, 0), high = glm::min(home + ring, last);
      for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
          const int row = number({0, y, z});
          if (ring == 1 || std::abs(y - home.y) == ring || std::abs(z - home.z) == ring) {
            scan(row + low.x, row + high.x);
            continue;
          }
          if (low.x == home.x - ring) scan(row + low.x, row + low.x);
          if (high.x == home.x + ring) scan(row + high.x, row + high.x);
        }
      }
      const float proven = (static_cast<float>(ring) + margin) * size;
      if (least() <= proven * proven + outside || (low == glm::ivec3(0) && high == last)) break;
    }
    const float to_edge = std::min({std::min(from[Axes] - min[Axes], max[Axes] - from[Axes])...});
    if (outside == 0 && least() > to_edge * to_edge) scan(strays, strays);
    return static_cast<std::uint32_t>(best);
  };

  // A point is moved out of reach for as long as a chain has visited it.
  const std::size_t hops = indices.size() / origins.size();
  std::vector<Point*> visited(hops);
  for (std::size_t chain = 0; chain < origins.size(); ++chain) {
    glm::vec3 from = origins[chain];
    for (std::size_t hop = 0; hop < hops; ++hop) {
      Point& point = *(visited[hop] = &sorted_[nearest(from)]);
      indices[chain * hops + hop] = point.index;
      from = point.position;
      point.position.x = nowhere;
    }
    for (Point* point : visited) point->position.x = points[point->index].x;
  }
}

void ChainGrid::chains(std::span<const glm::vec3> points, std::span<const glm::vec3> origins,
                       const Arena& arena, float points_per_cell, std::span<std::int32_t> indices) {
  with_axes(
      arena.axes, [&]<int... Axes> {
        sort_and_follow<Axes...>(points, origins, arena, points_per_cell, indices);
      });
}

template <int... Axes>
void BruteForce::copy_and_follow(std::span<const glm::vec3> points,
                                 std::span<const glm::vec3> origins,
                                 std::span<std::int32_t> indices) {
  using Floats = xsimd::batch<float>;
  // Several minima side by side, so that none waits for the one before.
  constexpr std::size_t ways = 4, block = ways * Floats::size;
  const std::size_t padded = (points.size() + block - 1) / block * block;
  (columns_[Axes].resize(padded), ...);
  for (std::size_t i = 0; i < points.size(); ++i) ((columns_[Axes][i] = points[i][Axes]), ...);
  std::fill(columns_[0].begin() + points.size(), columns_[0].end(), nowhere);

  const auto nearest = [&](glm::vec3 from) {
    std::array<Floats, ways> least, where{};
    least.fill(nowhere);
    Floats start(0.0F);
    for (std::size_t i = 0; i < padded; i += block, start += Floats(block)) {
      for (std::size_t way = 0; way < ways; ++way) {
        const auto square = [&](int axis) {
          const Floats offset =
              Floats::load_unaligned(&columns_[axis][i + way * Floats::size]) - from[axis];
          return offset * offset;
        };
        const Floats distance = (square(Axes) + ...);
        where[way] = xsimd::select(distance < least[way], start, where[way]);
        least[way] = xsimd::min(least[way], distance);
      }
    }
    std::array<float, block> distances, starts;
    for (std::size_t way = 0; way < ways; ++way) {
      least[way].store_unaligned(&distances[way * Floats::size]);
      where[way].store_unaligned(&starts[way * Floats::size]);
    }
    // Integers order as these floats do, and the compiler reduces them in SIMD.
    const auto bits = std::bit_cast<std::array<std::int32_t, block>>(distances);
    std::int32_t best = bits[0], lane = 0;
    for (const std::int32_t own : bits) best = std::min(best, own);
    for (std::int32_t i = 0; i < std::ssize(bits); ++i)
      lane = std::max(lane, -(bits[i] == best) & i);
    return static_cast<std::int32_t>(starts[lane]) + lane;
  };

  const std::size_t hops = indices.size() / origins.size();
  for (std::size_t chain = 0; chain < origins.size(); ++chain) {
    const std::span<std::int32_t> row = indices.subspan(chain * hops, hops);
    for (std::size_t hop = 0; hop < hops; ++hop) {
      row[hop] = nearest(hop == 0 ? origins[chain] : points[row[hop - 1]]);
      columns_[0][row[hop]] = nowhere;
    }
    for (const std::int32_t index : row) columns_[0][index] = points[index].x;
  }
}

void BruteForce::chains(std::span<const glm::vec3> points, std::span<const glm::vec3> origins,
                        std::span<const int> axes, std::span<std::int32_t> indices) {
  with_axes(
      axes, [&]<int... Axes> { copy_and_follow<Axes...>(points, origins, indices); });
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
