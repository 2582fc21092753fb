#include "math/reel_kernel.hpp"

#include "base/lanes.hpp"

namespace hitspark {
namespace {

/// Times such as 7 / 24 round to just under a frame's start, and still mean that frame.
constexpr double frame_tolerance = 1e-9;

/// Calls `use(i, position)` with each time's position in the cycle: in steps when they are equally
/// long, and otherwise in seconds.
template <class Use>
void for_each_position(const Reel& reel, const std::byte* times, std::size_t count,
                       const Use& use) {
  const bool loops = reel.loops, even = reel.rate > 0;
  const double length = even ? static_cast<double>(reel.frames.size()) : reel.duration();
  const Doubles scale(even ? reel.rate : 1), period(length), inverse(1 / length), zero(0.0);
  const Doubles last(std::bit_cast<double>(std::bit_cast<std::uint64_t>(length) - 1));

  constexpr std::size_t block = 64;
  double positions[block];
  for (std::size_t first = 0; first < count; first += block) {
    const std::size_t size = std::min(block, count - first);
    for (std::size_t i = 0; i < size; i += Doubles::size) {
      const auto* from = reinterpret_cast<const double*>(times + (first + i) * sizeof(double));
      Doubles position = (Doubles::load_unaligned(from) + Doubles(frame_tolerance)) * scale;
      if (loops) position = position - xsimd::floor(position * inverse) * period;
      position = select(position > zero, position, zero);
      select(position < last, position, last).store_unaligned(positions + i);
    }
    for (std::size_t i = 0; i < size; ++i) use(first + i, positions[i]);
  }
}

/// A binary search with no branch on the data.
std::uint32_t step_ending_after(const Reel& reel, double time) {
  std::size_t step = 0;
  for (std::size_t size = reel.ends.size(); size > 1; size -= size / 2) {
    step += reel.ends[step + size / 2 - 1] <= time ? size / 2 : 0;
  }
  return static_cast<std::uint32_t>(step);
}

}  // namespace

template <>
HITSPARK_KERNEL void find_steps<compiled_isa>(const Reel& reel, const std::byte* times,
                                              std::size_t count, std::uint32_t* steps,
                                              float* progress) {
  for_each_position(reel, times, count, [&](std::size_t i, double position) {
    const bool even = reel.rate > 0;
    const auto step =
        even ? static_cast<std::uint32_t>(position) : step_ending_after(reel, position);
    const double start = even ? step : step == 0 ? 0 : reel.ends[step - 1];
    steps[i] = step;
    progress[i] = static_cast<float>((position - start) / (even ? 1 : reel.ends[step] - start));
  });
}

template <>
HITSPARK_KERNEL void find_frames<compiled_isa>(const Reel& reel, const std::byte* times,
                                               std::size_t count, std::uint32_t* frames) {
  const std::uint32_t* frame_of_step = reel.frames.data();
  if (reel.rate > 0) {
    for_each_position(reel, times, count, [&](std::size_t i, double position) {
      frames[i] = frame_of_step[static_cast<std::int32_t>(position)];
    });
  } else {
    for_each_position(reel, times, count, [&](std::size_t i, double position) {
      frames[i] = frame_of_step[step_ending_after(reel, position)];
    });
  }
}

}  // namespace hitspark
