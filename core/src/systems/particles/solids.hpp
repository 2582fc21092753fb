#pragma once

#include <array>
#include <optional>

#include "scene/boxes.hpp"
#include "systems/particles/flight.hpp"

namespace hitspark {

/// A stretch of a piece's path along which no axis turns back.
struct Stretch {
  glm::dvec3 start, velocity, acceleration, end;
  double drag, duration;

  AxisMotion along(int axis) const {
    return {start[axis], velocity[axis], acceleration[axis], drag};
  }
};

/// The moment within a stretch at which a piece reaches a plane across an axis.
struct Crossing {
  double time;
  int axis;
  double coordinate;
};

/// The boxes as a piece's centre meets them: grown by its radius.
class Solids {
 public:
  Solids(const Boxes& boxes, float radius) : boxes_(boxes), radius_(radius) {}

  /// How far the centre can go from `position` with no chance of touching one.
  float clearance(glm::vec3 position) const;

  /// How far, up to `limit`, a centre can roll on top of a solid before it reaches an edge or
  /// another solid. It is 0 for one that is on none.
  float rolling_room(glm::dvec3 position, const Space& space, double limit) const;

  /// Moves a centre that is inside the solids to the nearest place outside them all.
  void eject(glm::dvec3& position, const Space& space, float floor_height) const;

  /// The solid whose face holds a piece that is pressed towards `pull` along `axis`.
  std::optional<Box> support(glm::dvec3 position, glm::dvec3 velocity, int axis, double pull) const;

  std::optional<Crossing> first_contact(const Stretch& stretch) const;

 private:
  Box grown(const Box& box) const;
  std::optional<Box> solid_around(glm::dvec3 position) const;

  template <class Visit>
  void for_each_between(glm::dvec3 a, glm::dvec3 b, const Visit& visit) const;

  const Boxes& boxes_;
  float radius_;
};

}  // namespace hitspark
