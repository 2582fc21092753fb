// hitspark.Camera, and the functions that build its matrices.
#include "bindings.hpp"

namespace hitspark::python {
namespace {

py::tuple from_viewport(const hsp_viewport& v) {
  return py::make_tuple(v.x, v.y, v.width, v.height);
}

DefinedCamera make_camera(Argument view, Argument projection, Argument viewport,
                          const py::kwargs& options) {
  const glm::mat4 to_view = to_matrix(view);
  const glm::mat4 to_clip = to_matrix(projection);
  auto def = from_options<CameraDef>(options);
  def.viewport = to_viewport(viewport);
  return {Camera(to_view, to_clip, def), to_view, to_clip, def};
}

py::tuple world_to_screen(const DefinedCamera& camera, Argument points, Argument out,
                          Argument jobs) {
  Input<glm::vec3> input(points);
  const auto [first, second] = split_out(out);
  const Output<glm::vec3> screen(first, input.extent(), {&input});
  const Output<hsp_visibility> visibility(second, input.extent(), {&input});
  without_gil(&Camera::world_to_screen, camera, input.items(), screen.items(), visibility.items(),
              to_jobs(jobs));
  return py::make_tuple(screen.result(), visibility.result());
}

py::object screen_to_world(const DefinedCamera& camera, Argument screen, Argument out) {
  Input<glm::vec3> input(screen);
  const Output<glm::vec3> points(out, input.extent(), {&input});
  without_gil(&Camera::screen_to_world, camera, input.items(), points.items());
  return points.result();
}

py::tuple screen_to_ray(const DefinedCamera& camera, Argument pixels, Argument out) {
  Input<glm::vec2> input(pixels);
  const auto [first, second] = split_out(out);
  const Output<glm::vec3> origins(first, input.extent(), {&input});
  const Output<glm::vec3> directions(second, input.extent(), {&input});
  without_gil(&Camera::screen_to_ray, camera, input.items(), origins.items(), directions.items());
  return py::make_tuple(origins.result(), directions.result());
}

py::tuple screen_to_plane(const DefinedCamera& camera, Argument pixels, Argument point,
                          Argument normal, Argument out) {
  Input<glm::vec2> input(pixels);
  const auto [first, second] = split_out(out);
  const Output<glm::vec3> points(first, input.extent(), {&input});
  const Output<bool> found(second, input.extent(), {&input});
  const std::span flags(reinterpret_cast<hsp_flag*>(found.items().data()), found.items().size());
  without_gil(&Camera::screen_to_plane, camera, input.items(), point.point(), normal.point(),
              points.items(), flags);
  return py::make_tuple(points.result(), found.result());
}

py::object clamp_to_edge(const DefinedCamera& camera, Argument points, Argument margin,
                         Argument out) {
  Input<glm::vec3> input(points);
  const Output<Marker> markers(out, input.extent(), {&input});
  without_gil(&Camera::clamp_to_edge, camera, input.items(), margin.real(), markers.items());
  return markers.result();
}

std::string describe_camera(const DefinedCamera& camera) {
  const CameraTransform& lens = camera.transform();
  return format("<Camera: {}, at ({:g}, {:g}, {:g}), viewport {}>",
                lens.perspective ? "perspective" : "orthographic", lens.eye.x, lens.eye.y,
                lens.eye.z, from_viewport(lens.viewport));
}

py::tuple reduce_camera(const py::object& self) {
  py::dict arguments;
  for (const char* name : {"view", "projection", "viewport"}) arguments[name] = self.attr(name);
  for (const auto& option : fields_of<CameraDef>) arguments[option.name] = self.attr(option.name);
  return reduce_to_init<DefinedCamera>(self, arguments);
}

void bind_matrices(py::module_& module) {
  const auto depth_option = typed("depth", "_options.DepthName") = depth_choices[CameraDef{}.depth];
  const auto hand_option = typed("hand", "_options.HandName") = hand_choices[HSP_HAND_RIGHT];
  def(
      module, "look_at",
      [](Argument eye, Argument target, Argument up, Argument hand) {
        return from_matrix(
            look_at(eye.point(), target.point(), up.point(), hand.choice(hand_choices)));
      },
      Returns("_Floats"),
      "A view matrix. A right-handed view looks along -z, a left-handed one along +z.", "eye"_array,
      "target"_array, "up"_array = py::make_tuple(0, 1, 0), hand_option);
  def(
      module, "perspective",
      [](Argument fov_y, Argument aspect, Argument z_near, Argument z_far, Argument depth,
         Argument hand) {
        return from_matrix(perspective(fov_y.number(), aspect.number(), z_near.number(),
                                       z_far.number(), depth.choice(depth_choices),
                                       hand.choice(hand_choices)));
      },
      Returns("_Floats"),
      "A perspective projection. `fov_y` is the full vertical angle; `z_far` may be infinite.",
      "fov_y"_real, "aspect"_real, "z_near"_real, "z_far"_real, depth_option, hand_option);
  def(
      module, "orthographic",
      [](Argument bounds, Argument z_near, Argument z_far, Argument depth, Argument hand) {
        return from_matrix(orthographic(to_rect(bounds), z_near.number(), z_far.number(),
                                        depth.choice(depth_choices), hand.choice(hand_choices)));
      },
      Returns("_Floats"),
      "An orthographic projection of the view-space `bounds`: (left, top, right, bottom).\n\n"
      "With y down, top < bottom.",
      "bounds"_array, "z_near"_real, "z_far"_real, depth_option, hand_option);
  def(
      module, "top_down",
      [](Argument bounds, Argument lift) {
        return from_matrix(top_down(to_rect(bounds), lift.number()));
      },
      Returns("_Floats"),
      "The projection of a top-down 2D game, for use with an identity view.\n\n"
      "The ground is the XY plane, of which `bounds` is in view: (left, top, right, bottom).\n"
      "Each unit of height, z, moves a point up the screen by `lift` units.",
      "bounds"_array, "lift"_real = 1.0);
}

void bind_properties(py::class_<DefinedCamera>& camera) {
  using Self = const DefinedCamera&;
  def_property(
      camera, "view", [](Self self) { return from_matrix(self.view); }, Returns("_Floats"),
      "World space to view space.");
  def_property(
      camera, "projection", [](Self self) { return from_matrix(self.projection); },
      Returns("_Floats"), "View space to clip space.");
  def_property(
      camera, "viewport", [](Self self) { return from_viewport(self.def.viewport); },
      Returns("tuple[float, float, float, float]"), "(x, y, width, height) in pixels.");
  def_property(
      camera, "depth", [](Self self) { return depth_choices.at(self.def.depth); },
      Returns("_options.DepthName"), "The convention that screen depths follow.");
  def_property(
      camera, "origin", [](Self self) { return origin_choices.at(self.def.origin); },
      Returns("_options.OriginName"), "The corner that pixels are measured from.");
  def_property(
      camera, "flip_y", [](Self self) { return self.def.flip_y != 0; }, Returns("bool"),
      "Whether clip-space y points down the screen.");
  def_property(
      camera, "pixel_scale", [](Self self) { return self.def.pixel_scale; }, Returns("float"),
      "Multiplies all that damage numbers measure in pixels.");
  camera.def("__repr__", describe_camera);
  camera.def("__reduce__", reduce_camera);
}

}  // namespace

void bind_camera(py::module_& module) {
  py::class_<DefinedCamera> camera(module, "Camera",
                                   "Maps between the world and the screen. Constant, and cheap.");
  def_init(camera, make_camera,
           with_options<CameraDef>("The matrices are (4, 4) and act on columns. `viewport` is\n"
                                   "(x, y, width, height) in pixels."),
           "view"_array, "projection"_array,
           "viewport"_array = from_viewport(CameraDef{}.viewport));
  def(camera, "world_to_screen", world_to_screen, Returns("tuple[_Floats, _Bytes]"),
      "Returns (screen, visibility): pixel x, pixel y and depth, and a `Visibility` each.\n\n"
      "A point behind the camera gets a pixel outside the viewport.",
      "points"_array, py::kw_only(),
      typed("out", "_Floats | tuple[_Floats | None, _Bytes | None]") = py::none(),
      typed("jobs", "Jobs") = py::none());
  def(camera, "screen_to_world", screen_to_world, Returns("_Floats"),
      "The inverse of `world_to_screen`. Pixels with no depth are taken at depth 0.",
      "screen"_array, py::kw_only(), typed("out", "_Floats") = py::none());
  def(camera, "screen_to_ray", screen_to_ray, Returns("tuple[_Floats, _Floats]"),
      "Returns (origins, directions): rays from the near plane, of unit length.", "pixels"_array,
      py::kw_only(), typed("out", "_Floats | tuple[_Floats | None, _Floats | None]") = py::none());
  def(camera, "screen_to_plane", screen_to_plane, Returns("tuple[_Floats, NDArray[np.bool_]]"),
      "Returns (points, found): where rays meet the plane through `point` across `normal`.\n\n"
      "Where one never does, `found` is False and the point is the ray's origin.",
      "pixels"_array, "point"_array, "normal"_array, py::kw_only(),
      typed("out", "_Floats | tuple[_Floats | None, NDArray[np.bool_] | None]") = py::none());
  def(camera, "clamp_to_edge", clamp_to_edge, Returns("_Records"),
      "Markers at least `margin` pixels inside the viewport, for points that may be out of it.\n\n"
      "Each record has a position, a direction, a visibility and `clamped`.",
      "points"_array, "margin"_real = 0.0, py::kw_only(), typed("out", "_Records") = py::none());
  bind_properties(camera);
  bind_matrices(module);
}

}  // namespace hitspark::python
