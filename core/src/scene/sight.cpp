// Makes the shadows of the solids that block a line of sight.
#include "scene/sight.hpp"

#include <algorithm>
#include <cstddef>

namespace hitspark {

/// The shadow is that of a box well inside the solid, so that no rounding can hide a point that
/// Solid::entry would let through.
void Sight::cast_shadow(const Solid& solid, glm::vec3 hidden) {
  const glm::dvec3 from = from_;
  // Rounding grows with the box, so what is far beyond the hidden point is cut off.
  const double extent = 32 * glm::length(glm::dvec3(hidden) - from);
  // A test in floats errs by under a quarter of the first term, and one in doubles by far less than
  // the second. The last covers underflow.
  const double margin = 4e-6 * extent + 1e-12 * glm::length(from) + 1e-18;
  Shadow shadow;
  for (std::size_t i = 0; i < 3; ++i) {
    const Slab& slab = solid.slabs[i];
    const double start = glm::dot(slab.normal, from);
    const double top = i == 0 ? slab.max - slab.tolerance_at(slab.max) : slab.max;
    shadow.normals[i] = slab.normal;
    shadow.min[i] = static_cast<float>(std::max(slab.min - start, -extent) + margin);
    shadow.max[i] = static_cast<float>(std::min(top - start, extent) - margin);
    if (!(shadow.min[i] < shadow.max[i])) return;
  }
  shadows_.add(shadow);
}

}  // namespace hitspark
