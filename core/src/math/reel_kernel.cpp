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
  if (reel.rate > 0 && reel.in_order) {
    const std::uint32_t first = reel.frames[0];
    for_each_position(reel, times, count, [&](std::size_t i, double position) {
      frames[i] = first + static_cast<std::int32_t>(position);
    });
  } else if (reel.rate > 0) {
    for_each_position(reel, times, count, [&](std::size_t i, double position) {
      frames[i] = frame_of_step[static_cast<std::int32_t>(position)];
    });
  } else {
    for_each_position(reel, times, count, [&](std::size_t i, double position) {
      frames[i] = frame_of_step[step_ending_after(reel, position)];
    });
  }
}

template <>
HITSPARK_KERNEL void map_into_grid<compiled_isa>(const Reel& grid, const std::byte* frames,
                                                 const std::byte* quad_uv,
                                                 std::span<glm::vec2> sheet_uv) {
  const Cell &first = grid.cells.front(), &last = grid.cells.back();
  const auto columns = static_cast<float>(grid.columns);
  const float rows = static_cast<float>(grid.cells.size()) / columns;
  const Floats column_pitch((last.uv_origin.x - first.uv_origin.x) / std::max(columns - 1, 1.0F));
  const Floats row_pitch((last.uv_origin.y - first.uv_origin.y) / std::max(rows - 1, 1.0F));
  const Floats left(first.uv_origin.x), top(first.uv_origin.y + (grid.v_up ? first.uv_down.y : 0));
  const Floats per_column(1 / columns);
  // The quads stay interleaved, so the cell's size and corner are interleaved to match.
  float pairs[2 * lanes];
  store_xy(pairs, Floats(first.uv_right.x), Floats(std::abs(first.uv_down.y)));
  const Floats size = load(pairs);

  for (std::size_t i = 0; i < sheet_uv.size(); i += lanes) {
    const Floats frame = to_floats(load(reinterpret_cast<const std::uint32_t*>(frames) + i));
    const Floats row = to_floats(truncate((frame + Floats(0.5F)) * per_column));
    store_xy(pairs, left + (frame - row * Floats(columns)) * column_pitch, top + row * row_pitch);
    const float* const quads = reinterpret_cast<const float*>(quad_uv) + 2 * i;
    store_first(&sheet_uv[i], sheet_uv.size() - i, [&](glm::vec2* to) {
      for (const std::size_t half : {std::size_t{0}, lanes}) {
        store(reinterpret_cast<float*>(to) + half, load(pairs + half) + load(quads + half) * size);
      }
    });
  }
}

}  // namespace hitspark
