// Random directions about a velocity. Each result has the velocity's speed, so zero gives zero.
// Item i depends on the seed and on i alone: a longer batch starts with the shorter one.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>

#include "hitspark/runtime.hpp"

namespace hitspark {

/// A fan: uniform over the angles within `half_angle`, 0 to pi, either side.
void scatter(glm::vec2 velocity, float half_angle, std::uint64_t seed,
             std::span<glm::vec2> velocities, const Jobs& jobs = {});

/// A cone: uniform over the solid angle within `half_angle`, 0 to pi.
void scatter(glm::vec3 velocity, float half_angle, std::uint64_t seed,
             std::span<glm::vec3> velocities, const Jobs& jobs = {});

}  // namespace hitspark
