// Picks the pieces that may be in free flight, and checks each flight against the level.
#include "systems/particles/flights.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/blocks.hpp"
#include "base/checks.hpp"
#include "systems/particles/solver.hpp"

namespace hitspark {
namespace {

bool may_fly_on(const Piece& piece, const Kind& kind) {
  return piece.motion() == Motion::flying && piece.acceleration == kind.gravity &&
         (piece.ending() <= Ending::box || piece.duration == 0);
}

float life_after_arc(const Piece& piece) {
  return std::max(piece.lifetime - (piece.age_at_launch + piece.duration), 0.0F);
}

/// Whatever was left in a batch's spare lanes could keep Newton's method busy.
void clear_lanes(Flights& flights, std::size_t first) {
  const auto clear = [&](Flights::Column& column) {
    std::fill_n(column + first, max_simd_width, 0.0F);
  };
  std::ranges::for_each(flights.position, clear);
  std::ranges::for_each(flights.velocity, clear);
  clear(flights.duration);
  clear(flights.limit);
  clear(flights.floor);
}

void put(Flights& flights, std::size_t lane, const Piece& piece, const Kind& kind) {
  for (int axis = 0; axis < 3; ++axis) {
    flights.position[axis][lane] = piece.position[axis];
    flights.velocity[axis][lane] = piece.velocity[axis];
  }
  flights.duration[lane] = piece.duration;
  flights.limit[lane] = std::min(life_after_arc(piece), first_horizon);
  // A piece that has met a box is taken to be on its top, until the level says otherwise.
  const bool on_box = (piece.ending() == Ending::box) & (piece.duration > 0);
  flights.floor[lane] = on_box ? float_infinity : kind.floor_height;
}

/// Lets a flight through if it meets nothing, or passes only over the top of one still box, which
/// is then its floor. Returns whether any floor has changed.
bool find_floors(Flights& flights, const Kind& kind, const Scene& scene) {
  std::array<std::uint32_t, Flights::capacity> met;
  scene.level.find_lone_solids(flights.passed, flights.count, Level::pieces, met.data());
  Collider collider(kind, scene);
  bool changed = false;
  for (std::size_t i = 0; i < flights.count; ++i) {
    if (met[i] == none && flights.floor[i] == kind.floor_height) continue;
    const bool lone = met[i] != none && met[i] != several_items && flights.duration[i] >= 0;
    const float top = lone ? collider.top_under(met[i], flights.passed.at(i)) : float_infinity;
    flights.floor[i] = std::max(top, kind.floor_height);
    changed |= top != float_infinity;
    flights.duration[i] = -1;
  }
  return changed;
}

}  // namespace

std::span<LoadedPiece*> start_flights(std::span<LoadedPiece* const> pieces, LoadedPiece** others,
                                      const Kind& kind, const Scene& scene) {
  HITSPARK_ASSERT(pieces.size() <= Flights::capacity);
  Flights flights;
  std::array<LoadedPiece*, Flights::capacity> tried;
  std::size_t count = 0, left = 0;
  for (LoadedPiece* const piece : pieces) {
    const bool flies = kind.def.collide != 0 && may_fly_on(*piece, kind);
    (flies ? tried[count++] : others[left++]) = piece;
  }
  if (count == 0) return {others, left};
  clear_lanes(flights, round_up(count, max_simd_width) - max_simd_width);
  for (std::size_t i = 0; i < count; ++i) put(flights, i, *tried[i], kind);
  flights.count = count;

  dispatch([&]<Isa isa> {
    launch_flights<isa>(flights, kind, scene.space);
    land_flights<isa>(flights, kind, scene.space);
    if (scene.level.empty()) return;
    bound_flights<isa>(flights, kind, scene.space);
    if (find_floors(flights, kind, scene)) land_flights<isa>(flights, kind, scene.space);
  });

  for (std::size_t i = 0; i < count; ++i) {
    LoadedPiece& piece = *tried[i];
    const float duration = flights.duration[i];
    if (!(duration >= 0 && duration < first_horizon)) {
      others[left++] = &piece;
      continue;
    }
    const auto vector = [&](const Flights::Column(&axes)[3]) {
      return glm::vec3(axes[0][i], axes[1][i], axes[2][i]);
    };
    cut_arc(piece, piece.duration, vector(flights.position), kind);
    piece.velocity = vector(flights.velocity);
    piece.duration = duration;
    const Ending landing = flights.floor[i] == kind.floor_height ? Ending::ground : Ending::box;
    piece.set(duration < flights.limit[i] ? landing : Ending::death);
  }
  return {others, left};
}

}  // namespace hitspark
