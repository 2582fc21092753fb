// The frustum's planes come from the matrix's rows, as Gribb and Hartmann describe.
#include "math/view.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "base/vectors.hpp"

namespace hitspark {
namespace {

glm::vec4 unit_plane(glm::dvec4 plane) {
  const double length = glm::length(glm::dvec3(plane));
  // A far plane at infinity has no normal, and hides nothing.
  return length > 1e-30 * std::abs(plane.w) ? glm::vec4(plane / length) : glm::vec4(0, 0, 0, 1);
}

View::Axes camera_axes(const Lens& lens, glm::vec3 world_up) {
  const glm::vec2 on_screen(glm::dot(world_up, lens.right), glm::dot(world_up, lens.up));
  // Seen from above, the world's up has little direction on the screen, so the screen's takes over.
  const float steepness = glm::dot(world_up, lens.forward);
  const glm::vec2 blend =
      on_screen * glm::dot(on_screen, on_screen) + glm::vec2(0, steepness * steepness);
  const glm::vec3 up = unit_or(glm::dvec3(blend, 0), {0, 1, 0});
  return {lens.right * up.y - lens.up * up.x, -(lens.right * up.x + lens.up * up.y)};
}

/// Sprites on the ground keep their heading as the camera turns, and are never mirrored.
View::Axes ground_axes(const Lens& lens, glm::vec3 world_up) {
  const glm::vec3 right = world_up.x == 0 ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
  const bool right_handed = glm::dot(glm::cross(lens.right, lens.up), lens.forward) < 0;
  return {right, right_handed ? glm::cross(right, world_up) : glm::cross(world_up, right)};
}

}  // namespace

View::View(const Camera& viewer, glm::vec3 world_up)
    : camera(viewer),
      eye(viewer.lens().eye),
      forward(viewer.lens().forward),
      up(world_up),
      axes{camera_axes(viewer.lens(), world_up), ground_axes(viewer.lens(), world_up)} {
  const Lens& lens = viewer.lens();
  const hsp_viewport& viewport = lens.viewport;
  const glm::dmat4 rows = glm::transpose(glm::dmat4(lens.to_screen));
  const glm::dvec3 min(viewport.x, viewport.y, std::min(lens.near_depth, lens.far_depth));
  const glm::dvec3 max(viewport.x + viewport.width, viewport.y + viewport.height, 1);
  for (int axis = 0; axis < 3; ++axis) {
    planes[axis] = unit_plane(rows[axis] - rows[3] * min[axis]);
    planes[axis + 3] = unit_plane(rows[3] * max[axis] - rows[axis]);
  }
}

bool View::sees(const glm::vec3& centre, float radius) const {
  return std::all_of(planes.begin(), planes.end(), [&](glm::vec4 plane) {
    return glm::dot(glm::vec3(plane), centre - eye) + plane.w >= -radius;
  });
}

}  // namespace hitspark
