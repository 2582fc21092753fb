#include "math/scatter_kernel.hpp"

#include "math/spread_lanes.hpp"

namespace hitspark {
namespace {

/// Calls `write(index, used, shares)` for each batch of items. One counter gives four shares, which
/// serve `Items` items. Those lie 16 apart whatever the SIMD width, so all widths give the same
/// results.
template <std::size_t Items, class Write>
void for_each_draw(std::uint64_t seed, std::size_t first, std::size_t count, const Write& write) {
  constexpr std::size_t abreast = lanes == 16 ? 4 : 2;
  for (std::size_t start = 0; start / max_lanes * max_lanes * Items < count;
       start += abreast * lanes) {
    const Ints counters = splat(static_cast<std::uint32_t>(first / Items + start)) + lane_numbers();
    const auto shares = draw_many_shares<abreast>(seed, counters, 0);
    const auto write_all = [&](bool whole) {
#pragma GCC unroll 16
      for (std::size_t i = 0; i < abreast * Items; ++i) {
        const std::size_t batch = i / Items, item = i % Items, counter = start + batch * lanes;
        const std::size_t index =
            (counter / max_lanes * Items + item) * max_lanes + counter % max_lanes;
        if (whole || index < count)
          write(index, whole ? lanes : count - index, &shares[batch][item * 4 / Items]);
      }
    };
    // With no test between the batches, the compiler can interleave them.
    round_up(start + abreast * lanes, max_lanes) * Items <= count ? write_all(true)
                                                                  : write_all(false);
  }
}

}  // namespace

template <>
HITSPARK_KERNEL void scatter_items<compiled_isa>(const Spread& fan, std::uint64_t seed,
                                                 std::size_t first, std::span<glm::vec2> out) {
  const Spread local = fan;
  for_each_draw<4>(seed, first, out.size(),
                   [&](std::size_t index, auto used, const Floats* shares) {
                     const Vectors velocity = fan_velocity(local, shares[0]);
                     store_first(&out[index], used, [&](glm::vec2* to) {
                       store_xy(reinterpret_cast<float*>(to), velocity.x, velocity.y);
                     });
                   });
}

template <>
HITSPARK_KERNEL void scatter_items<compiled_isa>(const Spread& cone, std::uint64_t seed,
                                                 std::size_t first, std::span<glm::vec3> out) {
  const Spread local = cone;
  for_each_draw<2>(seed, first, out.size(),
                   [&](std::size_t index, auto used, const Floats* shares) {
                     store_points(&out[index], used, cone_velocity(local, shares[0], shares[1]));
                   });
}

}  // namespace hitspark
