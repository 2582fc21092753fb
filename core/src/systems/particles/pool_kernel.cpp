// Passes over a whole pool in SIMD.
#include "systems/particles/pool_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/vectors.hpp"
#include "spatial/tree_simd.hpp"
#include "systems/particles/piece_simd.hpp"

namespace hitspark {
namespace {

/// Lists the living pieces whose bits `test(batch)` sets.
template <class Test>
std::size_t list_where(const PoolScan& scan, const Test& test) {
  // Listing as it goes would make each batch wait for the count of the one before.
  std::uint64_t words[PoolScan::max_count / 64]{};

  PieceBatch batch(scan.pool, scan.first, scan.first + scan.count);
  for (std::size_t i = 0; i == 0 || batch.advance(); i += simd_width) {
    const std::uint64_t chosen = test(batch) & ~to_bits(batch.is_gone()) & batch.used();
    words[i / 64] |= chosen << i % 64;
  }
  std::uint32_t* next = scan.listed;
  for (std::size_t i = 0; i < scan.count; i += 64) {
    for (std::uint64_t bits = words[i / 64]; bits != 0; bits &= bits - 1) {
      *next++ = static_cast<std::uint32_t>(scan.first + i + std::countr_zero(bits));
    }
  }
  return next - scan.listed;
}

}  // namespace

template <>
HITSPARK_KERNEL std::size_t list_due<compiled_isa>(const PoolScan& scan) {
  const SplitTime time = scan.time;
  return list_where(scan, [&](const PieceBatch& batch) {
    return to_bits(batch.since_launch(time) >= batch.floats(Pool::duration));
  });
}

template <>
HITSPARK_KERNEL std::size_t list_inside<compiled_isa>(const PoolScan& scan, const Region& capsule) {
  const Region region = capsule;
  const SplitTime time = scan.time;
  const glm::vec3 middle = region.start + (region.min + region.max) / 2.0F;
  const glm::vec3 half = (region.max - region.min) / 2.0F + magnitudes(middle) * 1e-6F;

  return list_where(scan, [&](const PieceBatch& batch) -> std::uint32_t {
    // Most batches are too far off along one axis to have got there, even with no drag.
    const Floats elapsed = simd_max(batch.since_launch(time), Floats(0));
    const auto within_reach = [&](int axis) {
      const Floats pull =
          select(batch.is_straight(), Floats(0), batch.floats(Pool::acceleration + axis));
      const Floats speed =
          xsimd::abs(batch.floats(Pool::velocity + axis)) + xsimd::abs(pull) * elapsed;
      const Floats offset = xsimd::abs(batch.floats(Pool::position + axis) - Floats(middle[axis]));
      return to_bits(offset <= Floats(half[axis]) + speed * elapsed * Floats(1.001F));
    };
    std::uint32_t near = batch.used();
    for (const int axis : {0, 2, 1}) {
      near &= within_reach(axis);
      if (near == 0) return 0;
    }
    const Vectors travelled = batch.displacement(batch.travel_in(elapsed, scan.kind));
    return near & in_capsule(region, batch.vectors(Pool::position) + travelled);
  });
}

template <>
HITSPARK_KERNEL std::size_t list_passing<compiled_isa>(const PoolScan& scan,
                                                       std::span<const Bounds> regions) {
  const Kind& kind = scan.kind;
  return list_where(scan, [&](const PieceBatch& batch) {
    // No arc that moves is longer than world time.
    const Floats duration = simd_min(batch.floats(Pool::duration), Floats(1e9F)), zero(0);
    Travel<Floats> most = most_travel(batch.by_motion(kind.def.drag, kind.rolling_drag), duration,
                                      [](Floats a, Floats b) { return divide(a, b); });
    most.fall = select(batch.is_straight(), zero, most.fall);

    Floats min[3], max[3];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Floats start = batch.floats(Pool::position + axis);
      const Floats velocity = batch.floats(Pool::velocity + axis);
      const Floats fall = batch.floats(Pool::acceleration + axis) * most.fall;
      // Against its acceleration, a piece gets no further than v^2 / 2a.
      const Floats to_apex =
          divide(velocity * Floats(-0.501F), batch.floats(Pool::acceleration + axis));
      const Floats coast =
          velocity * select(velocity * fall < zero, simd_min(to_apex, most.coast), most.coast);
      min[axis] = start + simd_min(coast, zero) + simd_min(fall, zero);
      max[axis] = start + simd_max(coast, zero) + simd_max(fall, zero);
    }
    std::uint32_t passing = 0;
    for (const Bounds& region : regions) {
      passing |=
          overlap({min[0], min[1], min[2]}, {max[0], max[1], max[2]}, region.min, region.max);
    }
    return passing;
  });
}

template <>
HITSPARK_KERNEL void compact<compiled_isa>(Pool& pool) {
  // A block's masks are worked out once, and serve all of its columns.
  constexpr std::size_t batches = 64;
  std::uint32_t living[batches];
  std::size_t kept = 0;
  for (std::size_t first = 0; first < pool.size(); first += batches * simd_width) {
    std::size_t used = 0;
    for (std::size_t row = first; row < pool.size() && used < batches; row += simd_width) {
      const PieceBatch batch(pool, row, pool.size());
      living[used++] = ~to_bits(batch.is_gone()) & batch.used();
    }
    std::size_t next = kept;
    for (std::size_t number = 0; number < pool.columns(); ++number) {
      std::uint32_t* const column = pool.column(number);
      next = kept;
      for (std::size_t i = 0; i < used; ++i) {
        compress_store(column + next, as_floats(load(column + first + i * simd_width)), living[i]);
        next += count_bits(living[i]);
      }
    }
    kept = next;
  }
  pool.resize(kept);
}

}  // namespace hitspark
