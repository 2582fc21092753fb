// Searches a grid of spheres in SIMD, a run of cells at a time.
#include "spatial/grid_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <new>
#include <numeric>
#include <span>
#include <utility>

#include "spatial/region.hpp"
#include "spatial/tree_simd.hpp"

namespace hitspark {
namespace {

Vectors centres_at(const Spheres& spheres, std::size_t place) {
  return {load(spheres.centres[0] + place), load(spheres.centres[1] + place),
          load(spheres.centres[2] + place)};
}

Ints numbers_at(const Spheres& spheres, std::size_t place) {
  return spheres.numbers != nullptr ? load(spheres.numbers + place) : numbers_from(place);
}

/// The cells that cover a box.
struct Window {
  std::uint32_t first[2], last[2];

  Window(const GridView& grid, glm::vec3 min, glm::vec3 max) {
    for (std::size_t side = 0; side < 2; ++side) {
      // Indexing the vector by a variable would take it through memory.
      const auto along = [&](glm::vec3 v) {
        return side == 0 ? (grid.axes[0] == 0 ? v.x : v.y) : (grid.axes[1] == 1 ? v.y : v.z);
      };
      first[side] = grid.cell_along(side, along(min));
      last[side] = grid.cell_along(side, along(max));
    }
  }

  bool covers(const GridView& grid) const {
    return first[0] + first[1] == 0 && last[0] + 1 == grid.cells[0] && last[1] + 1 == grid.cells[1];
  }

  /// Calls `visit(first, end)` on the places of each row.
  template <class Visit>
  void for_each_run(const GridView& grid, const Visit& visit) const {
    const std::uint32_t* row = grid.starts + std::size_t{first[1]} * grid.cells[0];
    for (std::uint32_t i = first[1]; i <= last[1]; ++i, row += grid.cells[0])
      visit(row[first[0]], row[last[0] + 1]);
  }
};

using IntMask = Ints::batch_bool_type;

/// Which of the spheres from `place` up to `end` the query asks for, given their squared distances.
IntMask is_wanted(const Spheres& spheres, const SphereQuery& query, std::size_t place,
                  std::size_t end, Floats distance) {
  const Floats reach = load(spheres.radii + place) + Floats(query.range);
  IntMask unwanted = ((load(spheres.teams + place) & splat(query.team_mask)) == Ints(0)) |
                     (numbers_from(place + 1) > splat(static_cast<std::uint32_t>(end))) |
                     (as_ints(distance) > as_ints(reach * reach));
  if (query.passed == nullptr) return ~unwanted;
  const Ints numbers = numbers_at(spheres, place);
  for (const std::uint32_t number : *query.passed) unwanted = unwanted | (numbers == splat(number));
  return ~unwanted;
}

/// The slab test, on the lines from the shadow's point to these offsets from it.
Mask hides(const Shadow& shadow, const Vectors& offset) {
  Floats enter(0), leave(1);
  for (std::size_t i = 0; i < 3; ++i) {
    const Floats inverse = divide(Floats(1), dot(in_all_lanes(shadow.normals[i]), offset));
    const Floats at_min = Floats(shadow.min[i]) * inverse, at_max = Floats(shadow.max[i]) * inverse;
    // Only a line that runs along a face gives a NaN, and it may count as inside or not.
    enter = simd_max(simd_min(at_min, at_max), enter);
    leave = simd_min(simd_max(at_min, at_max), leave);
  }
  return (enter < leave) & (dot(offset, offset) > Floats(0));
}

/// Most searches end with the nearest sphere in the cells around the origin. This finds it with no
/// branch on the spheres, and says whether that was all.
bool offer_first_guess(const GridView& grid, const SphereQuery& query,
                       FunctionRef<bool(std::uint32_t, float)> offer) {
  // Just under a cell, so that the window is at most three wide.
  const float reach = grid.cell_size * 0.999F, half = reach * 1.0001F + 1e-18F;
  Floats least(far_away), second(far_away), number(0);
  const auto scan = [&](std::size_t place, std::size_t end) {
    do {
      const Vectors offset = centres_at(grid.spheres, place) - Vectors(query.origin);
      const Floats all = dot(offset, offset);
      const Floats distance = as_floats(select(is_wanted(grid.spheres, query, place, end, all),
                                               as_ints(all), as_ints(Floats(far_away))));
      number = select(distance < least, as_floats(load(grid.spheres.numbers + place)), number);
      second = simd_min(second, simd_max(least, distance));
      least = simd_min(least, distance);
      place += simd_width;
    } while (place < end);
  };
  Window(grid, query.origin - half, query.origin + half).for_each_run(grid, scan);
  if (grid.first_large < grid.spheres.count) scan(grid.first_large, grid.spheres.count);

  const float distance = reduce_min(least);
  const std::uint32_t lanes = to_bits(least == Floats(distance));
  const bool tied = count_bits(lanes) > 1 || to_bits(second == Floats(distance)) != 0;
  if (tied || distance > reach * reach) return false;
  std::uint32_t numbers[simd_width];
  store(numbers, as_ints(number));
  return offer(numbers[std::countr_zero(lanes)], distance);
}

class NearestSearch {
 public:
  NearestSearch(const GridView& grid, const SphereQuery& query,
                FunctionRef<bool(std::uint32_t, float)> offer)
      : grid_(grid), query_(query), offer_(offer) {}

  void run() {
    if (grid_.first_large == 0) return run_without_cells();
    // Each round takes the spheres from `done` out to `reach`, which the window is sure to hold.
    const float farthest = (query_.range + grid_.widest_in_cells) * 1.0001F;
    float done = -1;
    for (float reach = std::min(grid_.cell_size, farthest);;
         reach = std::min({2 * reach, std::sqrt(limit_) * 1.0001F, farthest})) {
      const float half = reach * 1.0001F + 1e-18F;
      const Window window(grid_, query_.origin - half, query_.origin + half);
      const bool last = reach >= farthest || reach * reach >= limit_ || window.covers(grid_);
      const float up_to = last ? far_away : reach * reach;
      window.for_each_run(
          grid_, [&](std::size_t first, std::size_t end) { scan(first, end, done, up_to); });
      scan(grid_.first_large, grid_.spheres.count, done, up_to);
      offer_held();
      if (limit_ <= up_to) return;
      done = up_to;
    }
  }

 private:
  /// Enough that picking the nearest of them first saves most offers, and few enough to rescan.
  static constexpr std::size_t most_held = 64;

  /// Among many, a first pass takes only the dozen or two nearest, which mostly settle it.
  void run_without_cells() {
    const std::size_t count = grid_.spheres.count;
    const float near = count > 4 * most_held ? guess_near() : far_away;
    float done = -1;
    if (near < query_.range * query_.range) {
      scan_long(0, count, done, near, keep_limit);
      offer_held();
      if (limit_ <= near) return;
      done = near;
    }
    scan_long(0, count, done, far_away, [&](std::size_t place, Floats limit) {
      const Floats reach = load(grid_.spheres.radii + place) + Floats(query_.range);
      return simd_min(reach * reach, limit);
    });
    offer_held();
  }

  /// A squared distance. A lane's nearest, in a sample of one sphere in 128, has about that many
  /// within it, and on a plane an eighth of the square has an eighth of those.
  float guess_near() const {
    Floats least(far_away);
    for (std::size_t place = 0; place + simd_width <= grid_.spheres.count; place += 128) {
      const Vectors offset = Vectors(query_.origin) - centres_at(grid_.spheres, place);
      least = simd_min(least, dot(offset, offset));
    }
    float lanes[simd_width];
    store(lanes, least);
    return std::reduce(lanes, lanes + simd_width) / (simd_width * 8);
  }

  /// In a long run most batches hold nothing, so those that may are listed first, with no branch.
  /// `narrow(place, limit)` may lower a batch's limit on the squared distance.
  template <class Narrow>
  void scan_long(std::size_t first, std::size_t stop, float from, float up_to,
                 const Narrow& narrow) {
    constexpr std::size_t block = 256 * simd_width;
    const Spheres spheres = grid_.spheres;
    const Vectors origin(query_.origin);
    for (; first < stop; first += block) {
      const std::size_t end = std::min(first + block, stop);
      const Floats limit(std::min(limit_, up_to));
      std::uint32_t places[block / simd_width];
      std::size_t listed = 0;
      for (std::size_t place = first; place < end; place += simd_width) {
        const Vectors offset = origin - centres_at(spheres, place);
        places[listed] = static_cast<std::uint32_t>(place);
        listed += to_bits(dot(offset, offset) <= narrow(place, limit)) != 0;
      }
      for (const std::size_t place : std::span(places, listed)) hold(place, end, from, up_to);
    }
  }

  static Floats keep_limit(std::size_t, Floats limit) { return limit; }

  /// Holds those whose squared distances are above `from`, and at most `up_to`.
  void scan(std::size_t first, std::size_t end, float from, float up_to) {
    if (end - first > 4 * simd_width) return scan_long(first, end, from, up_to, keep_limit);
    for (std::size_t place = first; place < end; place += simd_width) hold(place, end, from, up_to);
  }

  void hold(std::size_t place, std::size_t end, float from, float up_to) {
    const Spheres& spheres = grid_.spheres;
    const Vectors offset = centres_at(spheres, place) - Vectors(query_.origin);
    const Floats distance = dot(offset, offset);
    const std::uint32_t chosen =
        to_bits((distance > Floats(from)) & (distance <= Floats(std::min(limit_, up_to)))) &
        to_bits(is_wanted(spheres, query_, place, end, distance));
    compress_store(distances_ + held_, distance, chosen);
    compress_store(places_ + held_, as_floats(numbers_from(place)), chosen);
    held_ += count_bits(chosen);
    if (held_ >= most_held) offer_held();
  }

  void offer_held() {
    drop_hidden(0);
    // When the near ones are all refused, picking the nearest first saves nothing.
    const bool hopeless = limit_ == far_away && refused_ > most_held;
    refused_ += held_;
    hopeless ? offer_in_place_order() : offer_nearest_first();
    held_ = 0;
  }

  /// Applies the shadows from number `first` on. One wall can hide most of a crowd.
  void drop_hidden(std::size_t first) {
    const Shadows& shadows = query_.shadows;
    if (first == shadows.added) return;
    first = std::max(first + Shadows::capacity, shadows.added) - Shadows::capacity;
    store(places_ + held_, Ints(0));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < held_; i += simd_width) {
      const auto along = [&](int axis) {
        return from_lanes(
            [&](std::size_t lane) { return grid_.spheres.centres[axis][places_[i + lane]]; });
      };
      const Vectors offset = Vectors(along(0), along(1), along(2)) - in_all_lanes(query_.origin);
      std::uint32_t seen = mask_of_first(held_ - i);
      for (std::size_t number = first; number < shadows.added; ++number)
        seen &= ~to_bits(hides(shadows.latest[number % Shadows::capacity], offset));
      compress_store(distances_ + kept, load(distances_ + i), seen);
      compress_store(places_ + kept, as_floats(load(places_ + i)), seen);
      kept += count_bits(seen);
    }
    held_ = kept;
    store(distances_ + held_, Floats(far_away));
  }

  void offer(std::size_t i) {
    const std::uint32_t* const numbers = grid_.spheres.numbers;
    if (offer_(numbers != nullptr ? numbers[places_[i]] : places_[i], distances_[i]))
      limit_ = distances_[i];
  }

  void offer_in_place_order() {
    for (std::size_t i = 0; i < held_; ++i) {
      if (distances_[i] <= limit_) offer(i);
    }
  }

  void offer_nearest_first() {
    store(distances_ + held_, Floats(far_away));
    for (float below = -1; held_ > 0;) {
      Floats nearest(far_away);
      for (std::size_t i = 0; i < held_; i += simd_width) {
        const Floats distance = load(distances_ + i);
        nearest = simd_min(nearest, select(distance > Floats(below), distance, Floats(far_away)));
      }
      const float least = reduce_min(nearest);
      if (least > limit_ || least == far_away) break;
      const std::size_t shadows = query_.shadows.added;
      for (std::size_t i = 0; i < held_; i += simd_width) {
        for_each_bit(to_bits(load(distances_ + i) == Floats(least)),
                     [&](std::size_t lane) { offer(i + lane); });
      }
      if (limit_ == least) break;
      drop_hidden(shadows);
      below = least;
    }
  }

  float distances_[most_held + 2 * simd_width];
  std::uint32_t places_[most_held + 2 * simd_width];
  std::size_t held_ = 0, refused_ = 0;
  float limit_ = far_away;

  const GridView& grid_;
  const SphereQuery& query_;
  FunctionRef<bool(std::uint32_t, float)> offer_;
};

/// Lists the SIMD batches that the capsules must test, and then tests them in one loop. So no
/// branch waits for a sphere to come from memory.
class CapsuleSearch {
 public:
  CapsuleSearch(const GridView& grid, TakeContacts take) : grid_(grid), take_(take) {}

  void run(std::span<const CapsuleQuery> queries) {
    for (std::size_t first = 0; first < queries.size(); first += group_size) {
      group_ = queries.subspan(first, std::min(group_size, queries.size() - first));
      first_query_ = static_cast<std::uint32_t>(first);
      // Made in place, since copying them would stall on their fields.
      for (std::size_t i = 0; i < group_.size(); ++i)
        new (&capsules_[i])
            Region(capsule_region(group_[i].start, group_[i].end, group_[i].radius));
      std::size_t listed = 0;
      for (std::uint32_t i = 0; i < group_.size(); ++i)
        listed = grid_.first_large > 0 ? list_window(i, listed) : list_near(i, listed);
      test_batches(listed);
    }
  }

 private:
  /// These keep the lists in the first-level cache.
  static constexpr std::size_t group_size = 32, most_batches = 128;

  struct Batch {
    std::uint32_t query, place, count;
  };

  /// An unwanted batch is written too, and not counted, since a branch would be mispredicted.
  std::size_t list_if(bool wanted, const Batch& batch, std::size_t listed) {
    batches_[listed] = batch;
    listed += wanted;
    if (listed == most_batches) test_batches(std::exchange(listed, 0));
    return listed;
  }

  std::size_t list_window(std::uint32_t query, std::size_t listed) {
    const auto list_run = [&](std::uint32_t place, std::uint32_t end) {
      do {
        listed = list_if(place < end, {query, place, end - place}, listed);
        place += simd_width;
      } while (place < end);
    };
    if (grid_.first_large < grid_.spheres.count) {
      list_run(static_cast<std::uint32_t>(grid_.first_large),
               static_cast<std::uint32_t>(grid_.spheres.count));
    }
    const Region& capsule = capsules_[query];
    const float widest = grid_.widest_in_cells * 1.0001F;
    Window(grid_, capsule.start + (capsule.min - widest), capsule.start + (capsule.max + widest))
        .for_each_run(grid_, list_run);
    return listed;
  }

  /// With no cells, most batches hold nothing, and only the others are listed.
  std::size_t list_near(std::uint32_t query, std::size_t listed) {
    const Spheres spheres = grid_.spheres;
    const Region& capsule = capsules_[query];
    const auto list_by = [&](const auto& distance_squared) {
      const auto end = static_cast<std::uint32_t>(spheres.count);
      for (std::uint32_t place = 0; place < end; place += simd_width) {
        const bool near = touching(capsule, spheres, place, distance_squared) != 0;
        listed = list_if(near, {query, place, end - place}, listed);
      }
    };
    if (capsule.inverse_length_squared == 0) {
      list_by([](const Region&, const Vectors& offset) { return dot(offset, offset); });
    } else {
      list_by(distance_squared_to_axis);
    }
    return listed;
  }

  /// A bit for each sphere of the batch, whatever its team.
  template <class Measure>
  static std::uint32_t touching(const Region& capsule, const Spheres& spheres, std::size_t place,
                                const Measure& distance_squared) {
    const Vectors offset = centres_at(spheres, place) - in_all_lanes(capsule.start);
    const Floats reach = load(spheres.radii + place) * Floats(1.0001F) + Floats(capsule.reach);
    return to_bits(distance_squared(capsule, offset) <= reach * reach);
  }

  void test_batches(std::size_t count) {
    // A copy, which the stores below cannot alias.
    const Spheres spheres = grid_.spheres;
    std::uint32_t queries[most_batches * simd_width], numbers[most_batches * simd_width];
    std::size_t found = 0;
    for (const auto [query, place, size] : std::span(batches_, count)) {
      const std::uint32_t lanes =
          touching(capsules_[query], spheres, place, distance_squared_to_axis) &
          on_team(spheres.teams + place, group_[query].team_mask) & mask_of_first(size);
      store(queries + found, splat(first_query_ + query));
      compress_store(numbers + found, as_floats(numbers_at(spheres, place)), lanes);
      found += count_bits(lanes);
    }
    take_({queries, found}, {numbers, found});
  }

  Region capsules_[group_size];
  Batch batches_[most_batches];
  std::span<const CapsuleQuery> group_;
  std::uint32_t first_query_ = 0;

  const GridView& grid_;
  TakeContacts take_;
};

}  // namespace

template <>
HITSPARK_KERNEL float find_cells<compiled_isa>(const GridView& view, const Spheres& given,
                                               std::uint32_t* cells) {
  const GridView grid = view;
  const Spheres spheres = given;
  const float *const along = spheres.centres[grid.axes[0]], *const across =
                                                                spheres.centres[grid.axes[1]];
  // Cell numbers are below 2^26, so they are added as integers.
  const Ints large = splat(grid.cell_count());
  Floats minus_widest(0);
  for (std::size_t i = 0; i < spheres.count; i += simd_width) {
    const auto cell_along = [&](std::size_t side, const float* coordinates) {
      const Floats cell =
          (load(coordinates + i) - Floats(grid.corner[side])) * Floats(grid.cells_per_unit);
      return truncate(clamp(cell, 0, static_cast<float>(grid.cells[side] - 1)));
    };
    const Ints cell = cell_along(1, across) * splat(grid.cells[0]) + cell_along(0, along);
    const auto in_team = load(spheres.teams + i) != Ints(0);
    const Floats radius = as_floats(select(in_team, as_ints(load(spheres.radii + i)), Ints(0)));
    const Mask fits = radius <= Floats(grid.widest_in_cells);
    minus_widest = simd_min(minus_widest, select(fits, Floats(0) - radius, Floats(0)));
    store(cells + i, select(in_team, as_ints(select(fits, as_floats(cell), as_floats(large))),
                            large + Ints(1)));
  }
  return 0 - reduce_min(minus_widest);
}

template <>
HITSPARK_KERNEL void offer_nearest<compiled_isa>(const GridView& grid, const SphereQuery& query,
                                                 FunctionRef<bool(std::uint32_t, float)> offer) {
  if (grid.first_large > 0 && offer_first_guess(grid, query, offer)) return;
  NearestSearch(grid, query, offer).run();
}

template <>
HITSPARK_KERNEL void find_touching<compiled_isa>(const GridView& grid,
                                                 std::span<const CapsuleQuery> queries,
                                                 TakeContacts take) {
  CapsuleSearch(grid, take).run(queries);
}

}  // namespace hitspark
