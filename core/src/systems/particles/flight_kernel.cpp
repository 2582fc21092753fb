// Bounces pieces off level floors, and finds when they next land, in SIMD.
#include "systems/particles/flight_kernel.hpp"

#include <cstddef>

#include "base/checks.hpp"
#include "spatial/tree_simd.hpp"
#include "systems/particles/piece_simd.hpp"

namespace hitspark {
namespace {

void store_axes(Flights::Column (&axes)[3], std::size_t lane, const Vectors& value) {
  store(axes[0] + lane, value.x);
  store(axes[1] + lane, value.y);
  store(axes[2] + lane, value.z);
}

Floats sum_of_magnitudes(const Vectors& v) {
  return xsimd::abs(v.x) + xsimd::abs(v.y) + xsimd::abs(v.z);
}

}  // namespace

template <>
HITSPARK_KERNEL void launch_flights<compiled_isa>(Flights& flights, const Kind& kind,
                                                  const Space& space) {
  const Drags drags(kind);
  const Vectors gravity(kind.gravity);
  const Floats sign(space.up_sign()), zero(0);
  for (std::size_t i = 0; i < flights.count; i += simd_width) {
    const Floats elapsed = load(flights.duration + i);
    const Travel<Floats> by =
        drags.in_air == 0
            ? travel_without_drag(elapsed)
            : travel<BatchOps>(Floats(drags.in_air), Floats(drags.inverse_in_air), elapsed);
    const Vectors launched = load_axes(flights.velocity, i);
    store_axes(flights.position, i,
               load_axes(flights.position, i) + (launched * by.coast + gravity * by.fall));
    store_axes(flights.velocity, i, launched * by.decay + gravity * by.coast);
  }
  for (std::size_t i = 0; i < flights.count; i += simd_width) {
    float* const rises = flights.velocity[space.up_axis] + i;
    const Floats height = load(flights.position[space.up_axis] + i) * sign,
                 rise = load(rises) * sign;
    const Floats given = load(flights.floor + i),
                 floor = select(given == Floats(float_infinity), height, given);
    const Floats travelled = xsimd::abs(rise) * load(flights.duration + i) + xsimd::abs(height);
    const Floats slack = (travelled + Floats(space.units_per_metre)) * Floats(0x1p-19F);
    const Floats impact = unless(height - floor > slack, simd_max(zero - rise, zero));
    const Rebound<Floats> rebound = kind.rebound<BatchOps>(impact);
    const Mask struck = impact > zero;
    store_axes(flights.velocity, i,
               load_axes(flights.velocity, i) * select(struck, rebound.kept, Floats(1)));
    store(rises, select(struck, rebound.speed, rise) * sign);
    store(flights.floor + i, floor);
    store(flights.slack + i, slack);
    store(flights.impact + i, impact);
  }
}

template <>
HITSPARK_KERNEL void land_flights<compiled_isa>(Flights& flights, const Kind& kind,
                                                const Space& space) {
  const Floats sign(space.up_sign()), zero(0), pull(kind.gravity[space.up_axis] * space.up_sign());
  const Floats most_impact(kind.least_reported_impact());
  for (std::size_t i = 0; i < flights.count; i += simd_width) {
    float* const heights = flights.position[space.up_axis] + i;
    const Floats floor = load(flights.floor + i), above = load(heights) * sign - floor;
    const Floats rise = load(flights.velocity[space.up_axis] + i) * sign,
                 impact = load(flights.impact + i);
    const Floats speed = sum_of_magnitudes(load_axes(flights.velocity, i));
    const Mask touches = xsimd::abs(above) <= load(flights.slack + i);
    store(heights, select(touches, floor * sign, load(heights)));

    // A piece that stays on its floor rolls, and one that a float cannot follow is left alone too.
    const Mask leaves = rise > simd_max(Floats(kind.def.rest_speed), speed * Floats(1e-5F));
    const Mask flies = (touches && leaves) || (!touches && above > zero && impact == zero);
    const Mask in_range =
        speed + sum_of_magnitudes(load_axes(flights.position, i)) + xsimd::abs(pull) < Floats(1e9F);
    const Mask reported = impact > zero && impact >= most_impact;

    const Floats limit = load(flights.limit + i);
    const Gap<Floats, float> gap{unless(touches, above), rise, pull, kind.def.drag};
    // Rounded down, so that the piece is never past the floor.
    const Floats landing = gap.time_to_close<BatchOps>(limit) * Floats(1 - 0x1p-22F);
    store(flights.duration + i,
          select(flies && in_range && !reported, simd_min(landing, limit), Floats(-1)));
  }
}

template <>
HITSPARK_KERNEL void bound_flights<compiled_isa>(Flights& flights, const Kind& kind,
                                                 const Space& space) {
  BoundsColumns& passed = flights.passed;
  for (std::size_t i = 0; i < flights.count; i += simd_width) {
    const Floats duration = simd_max(load(flights.duration + i), Floats(0));
    const Travel<Floats> most = most_travel<BatchOps>(Floats(kind.def.drag), duration);
    Floats scale(space.units_per_metre);
    for (int axis = 0; axis < 3; ++axis) {
      auto [min, max] =
          extent_of_arc(load(flights.position[axis] + i), load(flights.velocity[axis] + i),
                        Floats(kind.gravity[axis]), most);
      if (space.up[axis] > 0) min = simd_max(min, load(flights.floor + i));
      if (space.up[axis] < 0) max = simd_min(max, Floats(0) - load(flights.floor + i));
      scale = scale + simd_max(xsimd::abs(min), xsimd::abs(max));
      store(passed.min[axis] + i, min);
      store(passed.max[axis] + i, max);
    }
    const Floats margin = kind.margin(scale);
    for (int axis = 0; axis < 3; ++axis) {
      store(passed.min[axis] + i, load(passed.min[axis] + i) - margin);
      store(passed.max[axis] + i, load(passed.max[axis] + i) + margin);
    }
  }
}

}  // namespace hitspark
