// Finds where flights meet upright boxes, in SIMD. Seen from above, a flight is a straight line.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/checks.hpp"
#include "systems/particles/flight_kernel.hpp"
#include "systems/particles/piece_simd.hpp"

namespace hitspark {
namespace {

/// A batch of obstacles, each with its flight.
class Encounters {
 public:
  Encounters(std::span<const Obstacle> obstacles, const Kind& kind, const Space& space,
             Flights& flights)
      : flights_(flights), kind_(kind), space_(space), used_(mask_of_first(obstacles.size())) {
    for (std::size_t lane = 0; lane < simd_width; ++lane)
      at_[lane] = &obstacles[std::min(lane, obstacles.size() - 1)];
  }

  void end_flights() const {
    const int up = space_.up_axis, first = (up + 1) % 3, second = (up + 2) % 3;
    const Floats zero(0), drag(kind_.def.drag);
    const Crossing a = crossing(first), b = crossing(second);
    const Floats enter = simd_max(a.enter, b.enter), leave = simd_min(a.leave, b.leave);
    const Floats longest = gather([&](const Obstacle& it) { return flights_.longest[it.flight]; });
    const Mask crosses =
        simd_max(enter, zero) < leave && enter <= most_travel<BatchOps>(drag, longest).coast;
    if (to_bits(crosses) == 0) return;

    // A flight ends short of its face by its error, or it could get through a flat box.
    const Floats error(travel_error(kind_.def.drag));

    // When it gets to the box as seen from above, and how high it is by then.
    const Mask starts_over = enter <= zero;
    const Gap<Floats, float> to_side{
        select(crosses && !starts_over, enter - enter * (error + error), Floats(float_infinity)),
        Floats(-1), zero, kind_.def.drag};
    const Floats arrival = unless(starts_over, to_side.time_to_close<BatchOps>(longest));
    const Mask arrives = crosses && arrival <= longest;
    const Floats elapsed = unless(!arrives, arrival);
    const Travel<Floats> by = travel_in_air(kind_.def.drag, elapsed);
    const Floats sign(space_.up_sign()), pull = Floats(kind_.gravity[up]) * sign;
    const Floats launched = word(Pool::velocity + up) * sign;
    const Floats height = word(Pool::position + up) * sign + (launched * by.coast + pull * by.fall);
    const Floats rise = launched * by.decay + pull * by.coast;

    // From there it meets the side at once, or heads for the top or the underside.
    const Faces faces = faces_along(up, Mask(space_.up_sign() < 0));
    const Floats over_top = height - faces.far, under_bottom = faces.near - height;
    const Mask clears_top = over_top >= zero - faces.far_slack;
    const Mask above = clears_top || is(Level::Outline::one_way);
    const Mask beside = !above && under_bottom < zero - faces.near_slack;
    const Floats distance = select(above, select(clears_top, simd_max(over_top, zero), over_top),
                                   simd_max(under_bottom, zero));
    const Floats way = select(above, Floats(1), Floats(-1));
    const Gap<Floats, float> to_face{select(arrives && !beside, distance, Floats(float_infinity)),
                                     rise * way, pull * way, kind_.def.drag};
    const Floats time =
        elapsed + unless(beside, to_face.time_to_close<BatchOps>(longest - elapsed));
    const Mask in_time = arrives && time <= longest;
    if (to_bits(in_time) == 0) return;
    const Travel<Floats> at_end = travel_in_air(kind_.def.drag, unless(!in_time, time));
    const Mask meets = in_time && (beside || at_end.coast <= leave);
    const Floats travelled = xsimd::abs(launched * at_end.coast) + xsimd::abs(pull * at_end.fall);
    const Floats impact = xsimd::abs(launched * at_end.decay + pull * at_end.coast);
    const Floats early =
        unless(beside, divide(travelled * error, simd_max(impact, Floats(1e-30F))));
    const Mask grazes = early > time * Floats(1e-3F);

    const Floats side =
        select(a.enter > b.enter, bits_of(face_across(first)), bits_of(face_across(second)));
    const Mask unknown = is(Level::Outline::rough) || (beside && starts_over) || grazes;
    shorten(
        to_bits(meets) & used_, time - early,
        select(unknown, bits_of(Flights::unknown), select(beside, side, bits_of(face_across(up)))));
  }

 private:
  /// A box's two faces across an axis, grown as Collider grows them. A piece that is no deeper in
  /// one than its slack is still on it.
  struct Faces {
    Floats near, far, near_slack, far_slack;
  };

  /// The values of Travel::coast between which a flight is between two faces.
  struct Crossing {
    Floats enter, leave;
  };

  template <class Field>
  Floats gather(const Field& field) const {
    return from_lanes([&](std::size_t lane) -> float { return field(*at_[lane]); });
  }

  Floats word(std::size_t column) const {
    const std::uint32_t* const words = flights_.words[column];
    return gather([&](const Obstacle& it) { return std::bit_cast<float>(words[it.flight]); });
  }

  Mask is(Level::Outline::Sort sort) const {
    return to_floats(from_lanes([&](std::size_t lane) -> std::int32_t {
             return at_[lane]->outline.sort;
           })) == Floats(static_cast<float>(sort));
  }

  /// With coordinates that rise along the axis, or against it where `backwards`.
  Faces faces_along(int axis, Mask backwards) const {
    const Floats min = gather([&](const Obstacle&it) { return it.outline.bounds.min[axis]; }),
                 max = gather([&](const Obstacle&it) { return it.outline.bounds.max[axis]; });
    const Floats near = select(backwards, Floats(0) - max, min),
                 far = select(backwards, Floats(0) - min, max);
    const Floats scale(static_cast<float>(least_scale(space_)) + kind_.def.radius);
    const Floats near_skin = skin_at(near, scale), far_skin = skin_at(far, scale);
    return {near - kind_.growth<BatchOps>(near_skin), far + kind_.growth<BatchOps>(far_skin),
            near_skin + near_skin, far_skin + far_skin};
  }

  Crossing crossing(int axis) const {
    const Floats velocity = word(Pool::velocity + axis), position = word(Pool::position + axis);
    const Mask backwards = velocity < Floats(0);
    const Faces faces = faces_along(axis, backwards);
    const Floats start = select(backwards, Floats(0) - position, position);
    const Floats speed = simd_max(xsimd::abs(velocity), Floats(1e-30F));
    // A piece misses a box whose side it has just bounced off, or slides along.
    const Floats to_near = faces.near - start, to_far = faces.far - start;
    const Mask misses = to_far <= faces.far_slack ||
                        (velocity == Floats(0) && to_near + faces.near_slack >= Floats(0));
    return {divide(to_near, speed), unless(misses, divide(to_far, speed))};
  }

  void shorten(std::uint32_t lanes, Floats times, Floats endings) const {
    std::uint32_t durations[simd_width], bits[simd_width];
    store(durations, as_ints(simd_max(times, Floats(0))));
    store(bits, as_ints(endings));
    for_each_bit(lanes, [&](std::size_t lane) {
      std::uint32_t& duration = flights_.words[Pool::duration][at_[lane]->flight];
      std::uint32_t& state = flights_.words[Pool::state][at_[lane]->flight];
      // Floats that are not negative are in the order of their bits.
      if (durations[lane] >= duration) return;
      duration = durations[lane];
      state = (state & ~Piece::ending_bits) | bits[lane];
    });
  }

  Flights& flights_;
  const Kind& kind_;
  const Space& space_;
  const Obstacle* at_[simd_width];
  const std::uint32_t used_;
};

}  // namespace

template <>
HITSPARK_KERNEL void meet_obstacles<compiled_isa>(std::span<const Obstacle> obstacles,
                                                  const Kind& kind, const Space& space,
                                                  Flights& flights) {
  for (std::size_t first = 0; first < obstacles.size(); first += simd_width)
    Encounters(obstacles.subspan(first), kind, space, flights).end_flights();
}

}  // namespace hitspark
