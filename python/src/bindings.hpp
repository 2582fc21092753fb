// The parts of the module, and the classes that several of them use.
#pragma once

#include <atomic>

#include "arrays.hpp"
#include "define.hpp"
#include "fields.hpp"
#include "hitspark/hitspark.hpp"
#include "threading.hpp"

namespace hitspark::python {

/// hitspark.Camera, which remembers what it was made from.
struct DefinedCamera : Camera {
  glm::mat4 view;
  glm::mat4 projection;
  CameraDef def;
};

/// hitspark.World.
struct SharedWorld : Guarded<World> {
  explicit SharedWorld(const WorldDef& def) : Guarded(def), plane(def.plane) {}

  glm::vec3 point(Argument argument) const { return argument.point(plane); }
  Input<glm::vec3> points(Argument argument) const { return Input<glm::vec3>(argument, plane); }

  /// A copy, since arguments are converted before the world is locked.
  std::atomic<hsp_plane> plane;
};

using WorldClass = py::class_<SharedWorld>;

void bind_stateless(py::module_& module);
void bind_camera(py::module_& module);
void bind_flipbook(py::module_& module);
void bind_spatial_index(py::module_& module);
WorldClass bind_world(py::module_& module);
void bind_definitions(WorldClass& world);
void bind_combat(WorldClass& world);
void bind_effects(WorldClass& world);
void bind_drawing(py::module_& module, WorldClass& world);

}  // namespace hitspark::python
