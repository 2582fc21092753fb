// Nearest-neighbour, region and chain queries on points, with no world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>
#include <memory>
#include <span>
#include <vector>

#include "hitspark/runtime.hpp"
#include "hitspark/strided.hpp"
#include "hitspark/types.hpp"

namespace hitspark {

class PointTree;

/// The answers to a batch of region queries. Query i found indices[offsets[i]] up to
/// indices[offsets[i + 1]], in rising order. Reusing one avoids allocation; a query that runs out
/// of memory or past HSP_MAX_BATCH results leaves it as it was.
struct Matches {
  std::vector<std::uint32_t> offsets;
  std::vector<std::int32_t> indices;
};

/// Finds points exactly as brute force would. The nearest point is the one with the least float
/// dx*dx + dy*dy + dz*dz, and of those the lowest index. Queries may run on several threads at
/// once.
class SpatialIndex {
 public:
  /// An empty index.
  SpatialIndex();
  /// An index of these points, as after rebuild.
  explicit SpatialIndex(Strided<glm::vec3> points, Strided<std::uint32_t> teams = {});
  SpatialIndex(SpatialIndex&& other) noexcept;
  SpatialIndex& operator=(SpatialIndex&& other) noexcept;
  ~SpatialIndex();

  /// Copies the points in, reusing memory. `teams` has one bit per team; by default all are in 1.
  /// They are sorted later, by the query that makes it worth the time.
  void rebuild(Strided<glm::vec3> points, Strided<std::uint32_t> teams = {});

  /// How many points it holds.
  std::size_t size() const;
  /// Gives back what it was built from. Both hold size() items.
  void read(std::span<glm::vec3> points, std::span<std::uint32_t> teams) const;

  /// For each origin, the `count` nearest points in order, padded with -1. `distances` may be
  /// empty, and is padded with infinity.
  void nearest(Strided<glm::vec3> origins, std::uint32_t count, std::span<std::int32_t> indices,
               std::span<float> distances = {}, const QueryDef& query = {},
               const Jobs& jobs = {}) const;

  /// For each origin, `count` hops that each go to the nearest point not yet visited, padded
  /// with -1.
  void chain(Strided<glm::vec3> origins, std::uint32_t count, std::span<std::int32_t> indices,
             const QueryDef& query = {}, const Jobs& jobs = {}) const;

  /// The points at most `radius` from each centre. The query's `max_range` caps the radius.
  void within_radius(Strided<glm::vec3> centres, float radius, Matches& matches,
                     const QueryDef& query = {}) const;

  /// The points at most `radius` from each segment. The query's `max_range` caps the radius.
  void within_capsule(Strided<glm::vec3> starts, Strided<glm::vec3> ends, float radius,
                      Matches& matches, const QueryDef& query = {}) const;

  /// For the library's own use.
  PointTree& tree() const { return *tree_; }

 private:
  std::unique_ptr<PointTree> tree_;
};

}  // namespace hitspark
