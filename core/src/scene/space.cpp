#include "scene/space.hpp"

#include "base/checks.hpp"
#include "base/vectors.hpp"

namespace hitspark {

Space::Space(const WorldDef& def) : units_per_metre(def.units_per_metre) {
  const glm::vec3 given_up = to_glm(def.up);
  check("up", given_up);
  check("units_per_metre", units_per_metre, {1e-9, 1e9});
  check_enum("plane", def.plane, HSP_PLANE_XZ);
  if ((given_up.x != 0) + (given_up.y != 0) + (given_up.z != 0) != 1) {
    refuse("up must lie along one axis");
  }
  up_axis = given_up.x != 0 ? 0 : given_up.y != 0 ? 1 : 2;
  up[up_axis] = given_up[up_axis] > 0 ? 1 : -1;
  flat_axis = def.plane == HSP_PLANE_XZ ? 1 : 2;
  has_plane = def.plane != HSP_PLANE_NONE;
  planar = has_plane != 0 && up_axis != flat_axis;

  gravity[up_axis] = -9.81F * units_per_metre * up_sign();
  if (!is_unset(def.gravity)) gravity = to_glm(def.gravity);
  check("gravity", gravity, {-1e12, 1e12});

  if (!is_unset(def.ground)) check("ground", def.ground, any_coordinate);
  ground_height = is_unset(def.ground) ? -float_infinity : def.ground * up_sign();
}

}  // namespace hitspark
