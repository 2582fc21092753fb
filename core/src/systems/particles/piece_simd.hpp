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
  const Ints product =
      trait == Trait::size ? seed : multiply_low(seed, splat(static_cast<std::uint32_t>(trait)));
  return to_floats((product >> 8) & Ints(0xFFFFFF)) * Floats(0x1p-24F);
}

/// As ScalarOps.
struct BatchOps {
  static bool any(Mask mask) { return to_bits(mask) != 0; }
  static Floats select(Mask first, Floats a, Floats b) { return xsimd::select(first, a, b); }
  static Floats min(Floats a, Floats b) { return simd_min(a, b); }
  static Floats max(Floats a, Floats b) { return simd_max(a, b); }
  static Floats abs(Floats a) { return xsimd::abs(a); }
  static Floats divide(Floats a, Floats b) { return hitspark::divide(a, b); }
  static Floats square_root(Floats a) { return hitspark::square_root(a); }
  static Floats halve(Floats value, Floats n) {
    return as_floats(as_ints(value) - (as_ints(n) << 23));
  }
};

/// The least and greatest coordinate that arcs reach along one axis.
inline std::pair<Floats, Floats> extent_of_arc(Floats start, Floats velocity, Floats acceleration,
                                               const Travel<Floats>& most) {
  const Floats zero(0), fall = acceleration * most.fall;
  // Against its acceleration, a piece gets no further than v^2 / 2a.
  const Floats to_apex = divide(velocity * Floats(-0.501F), acceleration);
  const Floats coast =
      velocity * select(velocity * fall < zero, simd_min(to_apex, most.coast), most.coast);
  return {start + simd_min(coast, zero) + simd_min(fall, zero),
          start + simd_max(coast, zero) + simd_max(fall, zero)};
}

/// A kind's drags, as `travel` takes them.
struct Drags {
  explicit Drags(const Kind& kind) : in_air(kind.def.drag), rolling(kind.rolling_drag) {}

  static float inverse(float drag) { return drag > 1e-30F ? 1 / drag : 0; }

  float in_air, rolling, inverse_in_air = inverse(in_air), inverse_rolling = inverse(rolling);
};

inline Travel<Floats> travel_in_air(float drag, Floats time) {
  if (drag == 0) return travel_without_drag(time);
  return travel<BatchOps>(Floats(drag), Floats(Drags::inverse(drag)), time);
}

/// How far travel_in_air can be off, as a fraction of the distance.
inline float travel_error(float drag) { return drag > 0 ? 0x1p-19F : 0x1p-22F; }

/// As Piece::bits_of, in floats so that a Mask can select them.
inline Floats bits_of(Ending ending) { return as_floats(splat(Piece::bits_of(ending))); }

/// Loops keep one by value, so that the compiler can tell that no store moves the pool.
class PieceBatch {
 public:
  PieceBatch(const Pool& pool, std::size_t row, std::size_t end)
      : PieceBatch(pool.column(0) + row, pool.stride(), end - row) {}
  PieceBatch(const std::uint32_t* words, std::size_t stride, std::size_t count)
      : words_(words), stride_(stride), left_(count) {}

  /// Moves on a batch. Returns false at the end.
  bool advance() {
    words_ += simd_width;
    return std::exchange(left_, left_ - simd_width) > simd_width;
  }

  PieceBatch after(std::size_t rows) const {
    PieceBatch later = *this;
    later.words_ += rows;
    later.left_ -= rows;
    return later;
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
  Mask is(Ending ending) const {
    return to_floats(state() & Ints(Piece::ending_bits)) ==
           Floats(static_cast<float>(Piece::bits_of(ending)));
  }

  /// Before any mirroring.
  Floats spin(const ParticlesDef& def) const {
    return pick(def.spin, fraction_of(Trait::spin, state()));
  }

  /// Without what a piece in a straight line keeps there.
  Floats acceleration(std::size_t axis) const {
    return unless(is_straight(), floats(Pool::acceleration + axis));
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
    return unless(is_straight(), select(is(Motion::flying), Floats(in_air), Floats(on_surface)));
  }

  /// A straight line has no `fall`, which leaves out what it keeps in place of an acceleration.
  Travel<Floats> travel_in(Floats time, const Drags& drags) const {
    const bool no_drag =
        drags.in_air == 0 && (used() & ~to_bits(is(Motion::flying) | is_straight())) == 0;
    Travel<Floats> by =
        no_drag ? travel_without_drag(time)
                : travel<BatchOps>(by_motion(drags.in_air, drags.rolling),
                                   select(is(Motion::flying), Floats(drags.inverse_in_air),
                                          Floats(drags.inverse_rolling)),
                                   time);
    by.fall = unless(is_straight(), by.fall);
    return by;
  }

  Vectors displacement(const Travel<Floats>& by) const {
    return vectors(Pool::velocity) * by.coast + vectors(Pool::acceleration) * by.fall;
  }

 private:
  // Compared as floats, since a mask of integers does not select floats everywhere.
  Floats motions() const { return to_floats(state() & Ints(Piece::motion_bits)); }
  static Floats number_of(Motion motion) { return static_cast<float>(motion); }

  const std::uint32_t* words_;
  std::size_t stride_, left_;
};

}  // namespace HITSPARK_ISA
}  // namespace hitspark
