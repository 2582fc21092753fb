// What one system writes, and the world passes on to another.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

#include "hitspark/types.hpp"

namespace hitspark {

/// Particles to emit, evenly spaced in time and along a line.
struct Burst {
  Id kind;
  std::uint64_t count;
  /// Particle i takes its random numbers from this key and the counter first_counter + i.
  std::uint64_t key;
  std::uint64_t first_counter = 0;
  double time, time_step = 0;
  glm::dvec3 position, position_step{0};
  glm::vec3 velocity, source_velocity{0};
  /// False for the host's own bursts, which come between steps.
  bool during_step = true;

  /// `size` of its particles, from number `first` on.
  Burst part(std::uint64_t first, std::uint64_t size) const {
    Burst part = *this;
    part.count = size;
    part.first_counter += first;
    part.time += time_step * static_cast<double>(first);
    part.position += position_step * static_cast<double>(first);
    return part;
  }
};

/// A point of a bolt's path.
struct TrailEvent {
  enum class Type : std::uint8_t {
    start,
    /// A hit, or a turn towards a new target.
    corner,
    /// A correction towards a target that has moved.
    bend,
    /// Where the bolt is when the step ends.
    head,
  };

  double time;
  /// For a start: the seed of the ribbon's jitter, and its style.
  std::uint64_t seed;
  Id style;
  /// Tells the bolts that are alive apart.
  std::uint32_t bolt;
  glm::vec3 position;
  Type type;
};

}  // namespace hitspark
