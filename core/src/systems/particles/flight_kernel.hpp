// Bounces pieces off level floors, and finds when they next land, in SIMD.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/dispatch.hpp"
#include "spatial/dynamic_tree_kernel.hpp"
#include "systems/particles/kind.hpp"

namespace hitspark {

/// Pieces in free flight, a column for each word. A height is measured along `up`.
struct alignas(64) Flights {
  static constexpr std::size_t capacity = BoundsColumns::capacity;
  using Column = float[capacity];

  /// At the launch of the arc that ends, and then of the next one.
  Column position[3], velocity[3];
  /// Of the arc that ends, and then of the next one. It is negative where that cannot be told.
  Column duration;
  /// The longest that the next arc may last.
  Column limit;
  /// The height that the piece would land at. Infinity stands for where the present arc ends.
  Column floor;
  /// How far from its floor the piece may be at the launch, and still be on it.
  Column slack;
  /// The speed at which it came down on its floor, or 0.
  Column impact;
  /// On the solids that the next arc could meet.
  BoundsColumns passed;
  std::size_t count;
};

/// Moves each to the end of its arc, and bounces those that come down on their floors there.
template <Isa>
void launch_flights(Flights& flights, const Kind& kind, const Space& space);

/// Finds each `duration`: until the piece lands, or its limit.
template <Isa>
void land_flights(Flights& flights, const Kind& kind, const Space& space);

/// Finds each `passed`.
template <Isa>
void bound_flights(Flights& flights, const Kind& kind, const Space& space);

}  // namespace hitspark
