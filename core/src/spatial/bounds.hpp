// Axis-aligned bounding boxes.
#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace hitspark {

struct Bounds {
  glm::vec3 min, max;

  bool operator==(const Bounds& other) const = default;
};

inline Bounds enclose(const Bounds& a, const Bounds& b) {
  return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

/// Where they do not overlap, the result's min is above its max.
inline Bounds intersect(const Bounds& a, const Bounds& b) {
  return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

/// The gaps between them along the three axes, added up. It is 0 where they touch.
inline float gap_between(const Bounds& a, const Bounds& b) {
  float sum = 0;
  for (int axis = 0; axis < 3; ++axis)
    sum += std::max(std::max(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]), 0.0F);
  return sum;
}

inline bool has_volume(const Bounds& bounds) {
  return bounds.min.x < bounds.max.x && bounds.min.y < bounds.max.y && bounds.min.z < bounds.max.z;
}

}  // namespace hitspark
