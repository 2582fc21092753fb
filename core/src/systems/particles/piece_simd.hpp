// A batch of pieces at one moment: what Kind::arc_of and Kind::angle_of give, in SIMD.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/simd.hpp"
#include "systems/particles/kind.hpp"
#include "systems/particles/pool.hpp"

namespace hitspark {
inline namespace HITSPARK_ISA {

/// As the scalar one in piece.hpp.
inline Floats fraction_of(Trait trait, Ints state) {
  const Ints seed = state & splat(Piece::seed_bits);
  // The plain product is signed, and must not overflow.
  Ints high, product = seed;
  if (trait != Trait::size)
    multiply_wide(seed, splat(static_cast<std::uint32_t>(trait)), high, product);
  return to_floats((product >> 8) & Ints(0xFFFFFF)) * Floats(0x1p-24F);
}

/// Loops keep one by value, so that the compiler can tell that no store moves the pool.
class PieceBatch {
 public:
  PieceBatch(const Pool& pool, std::size_t row, std::size_t end)
      : words_(pool.column(0) + row), stride_(pool.stride()), left_(end - row) {}

  /// Moves on a batch. Returns false at the end.
  bool advance() {
    words_ += simd_width;
    return std::exchange(left_, left_ - simd_width) > simd_width;
  }

  /// A bit for each lane that is before the end.
  std::uint32_t used() const { return mask_of_first(left_); }

  Ints words(std::size_t column) const { return load(words_ + column * stride_); }
  Ints state() const { return words(Pool::state); }
  Floats floats(std::size_t column) const { return as_floats(words(column)); }
  Vectors vectors(std::size_t column) const {
    return {floats(column), floats(column + 1), floats(column + 2)};
  }

  Mask is(Motion motion) const { return motions() == number_of(motion); }
  Mask is_straight() const { return motions() >= number_of(Motion::resting); }
  Mask is_gone() const {
    return to_floats(state() & Ints(Piece::ending_bits)) == Floats(Piece::bits_of(Ending::gone));
  }

  /// Changes the sign where the piece is mirrored.
  Floats mirrored(Floats value) const {
    return as_floats(as_ints(value) ^ (state() & Ints(Piece::mirror_bit)) << 28);
  }

  Floats since_launch(SplitTime time) const {
    return (Floats(time.high) - floats(Pool::launch)) +
           (Floats(time.low) - floats(Pool::launch + 1));
  }

  /// One of these two, or 0 for a piece that goes straight.
  Floats by_motion(float in_air, float on_surface) const {
    return select(is(Motion::flying), Floats(in_air),
                  select(is_straight(), Floats(0), Floats(on_surface)));
  }

  /// A straight line has no `fall`, which leaves out what it keeps in place of an acceleration.
  Travel<Floats> travel_in(Floats time, const Kind& kind) const {
    // With no drag, the general form gives these same bits.
    if (kind.def.drag == 0 && (used() & ~to_bits(is(Motion::flying) | is_straight())) == 0) {
      return {Floats(1), time, select(is_straight(), Floats(0), Floats(0.5F) * time * time)};
    }
    const auto inverse = [](float drag) { return drag > 1e-30F ? 1 / drag : 0; };
    Travel<Floats> by = travel<Ops>(by_motion(kind.def.drag, kind.rolling_drag),
                                    select(is(Motion::flying), Floats(inverse(kind.def.drag)),
                                           Floats(inverse(kind.rolling_drag))),
                                    time);
    by.fall = select(is_straight(), Floats(0), by.fall);
    return by;
  }

  Vectors displacement(const Travel<Floats>& by) const {
    return vectors(Pool::velocity) * by.coast + vectors(Pool::acceleration) * by.fall;
  }

 private:
  struct Ops {
    static Floats select(Mask first, Floats a, Floats b) { return xsimd::select(first, a, b); }
    static Floats power_of_half(Floats n) { return as_floats((Ints(127) - truncate(n)) << 23); }
  };

  // Compared as floats, since a mask of integers does not select floats everywhere.
  Floats motions() const { return to_floats(state() & Ints(Piece::motion_bits)); }
  static Floats number_of(Motion motion) { return static_cast<float>(motion); }

  const std::uint32_t* words_;
  std::size_t stride_, left_;
};

}  // namespace HITSPARK_ISA
}  // namespace hitspark
