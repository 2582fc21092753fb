// The solver's short cut. Most arcs are free flights from a birth or a bounce to a level floor,
// with nothing else near, and those are solved side by side.
//
// Whether an arc is one hangs only on the piece and the level, and so not on the frame rate.
#pragma once

#include <span>

#include "scene/scene.hpp"
#include "systems/particles/flight_kernel.hpp"
#include "systems/particles/kind.hpp"

namespace hitspark {

/// Starts the next arc of each piece where that is such a flight. Returns the others, which it puts
/// in `others`. It takes up to Flights::capacity.
std::span<LoadedPiece*> start_flights(std::span<LoadedPiece* const> pieces, LoadedPiece** others,
                                      const Kind& kind, const Scene& scene);

}  // namespace hitspark
