#include "bindings.hpp"

namespace hitspark::python {
namespace {

Flipbook grid(Argument columns, Argument rows, Argument durations, const py::kwargs& options) {
  auto def = from_options<GridDef>(options);
  def.columns = columns.integer<std::uint32_t>();
  def.rows = rows.integer<std::uint32_t>();
  return Flipbook::grid(def, Input<double>::optional(durations).packed());
}

template <class Result, void (Flipbook::*Sample)(Strided<double>, std::span<Result>) const>
py::object sample(const Flipbook& book, Argument times, Argument out) {
  Input<double> input(times);
  const Output<Result> results(out, input.extent(), {&input});
  without_gil(Sample, book, input.items(), results.items());
  return results.result();
}

py::object uv(const Flipbook& book, Argument frames, Argument quad_uv, Argument out) {
  Input<std::uint32_t> numbers(frames);
  Input<glm::vec2> corners(quad_uv);
  const Output<glm::vec2> sheet_uv(out, broadcast({&numbers, &corners}), {&numbers, &corners});
  without_gil(&Flipbook::uv, book, numbers.items(), corners.items(), sheet_uv.items());
  return sheet_uv.result();
}

Atlas parse(const std::string& json) { return without_gil(Atlas::parse, json); }

Atlas load(const py::object& path) {
  const py::object name = py::module_::import("os").attr("fsdecode")(path);
  const py::object file = py::module_::import("io").attr("open")(name, "rb");
  const std::string json = py::bytes(file.attr("read")(HSP_MAX_ATLAS_BYTES + 1));
  file.attr("close")();

  const std::string label = py::bytes(name.attr("encode")("utf-8", "replace"));
  if (json.size() > HSP_MAX_ATLAS_BYTES) {
    throw py::value_error(format("{}: over the limit of {} bytes", label, HSP_MAX_ATLAS_BYTES));
  }
  try {
    return parse(json);
  } catch (const Error& error) {
    throw Error(error.status(), label + ": " + error.what());
  }
}

Flipbook animation(const Atlas& atlas, Argument name, const py::kwargs& options) {
  const auto def = from_options<AnimationDef>(options);
  return name.given() ? atlas.flipbook(name.text(), def) : atlas.flipbook(def);
}

void bind_atlas(py::module_& module) {
  py::class_<Atlas> atlas(module, "Atlas",
                          "A sprite-sheet export from Aseprite or TexturePacker. Constant.");
  def_static(atlas, "load", load, "Reads a JSON export, in hash or array form.", "path"_a);
  def_static(atlas, "parse", parse, "Reads an export from a string, or from UTF-8.", "json"_a);
  def(atlas, "flipbook", animation,
      with_options<AnimationDef>("A tag, an animation or a single frame. With no name, every\n"
                                 "frame in the file's order."),
      "name"_a = py::none());
  atlas.def_property_readonly("frame_names", &Atlas::frame_names, "In the file's order.");
  atlas.def_property_readonly("animation_names", &Atlas::animation_names, "In the file's order.");
  atlas.def_property_readonly("image", &Atlas::image, "The image's file name, as exported.");
  atlas.def_property_readonly(
      "size", [](const Atlas& self) { return py::make_tuple(self.size().x, self.size().y); },
      "The image's width and height in texels.");
  atlas.def("__repr__", [](const Atlas& self) {
    return format("<Atlas {!r}: {} frames, animations {}>", self.image(), self.frame_names().size(),
                  self.animation_names());
  });
}

}  // namespace

void bind_flipbook(py::module_& module) {
  const auto out = "out"_a = py::none();
  py::class_<Flipbook> book(module, "Flipbook",
                            "A sheet's cells, and the order and timing of their play. Constant.");
  def_static(book, "grid", grid,
             with_options<GridDef>("Frames count along each row, from the top left. `durations`\n"
                                   "gives the seconds of each frame played, in place of `fps`."),
             "columns"_a = GridDef{}.columns, "rows"_a = GridDef{}.rows, py::kw_only(),
             "durations"_a = py::none());
  def(book, "frame_at", sample<std::uint32_t, &Flipbook::frame_at>,
      "The frames, numbered as in the sheet, that show at `times` seconds.", "times"_a,
      py::kw_only(), out);
  def(book, "blend_at", sample<FrameBlend, &Flipbook::blend_at>,
      "As `frame_at`, as records of the frame, the next one and the next one's weight.", "times"_a,
      py::kw_only(), out);
  def(book, "uv", uv,
      "Maps quad coordinates into frames. A grid gives (quad_uv + cell) / (columns, rows).",
      "frames"_a, "quad_uv"_a, py::kw_only(), out);
  book.def_property_readonly(
      "cells", [](const Flipbook& self) { return adopt(copy_of(self.cells())); },
      "Every cell of the sheet, by frame number.");
  book.def_property_readonly("duration", &Flipbook::duration,
                             "The seconds of one cycle, or of the whole of a flipbook that ends.");
  book.def("__repr__", [](const Flipbook& self) {
    return format("<Flipbook: {:g} s over a sheet of {} cells>", self.duration(),
                  self.cells().size());
  });
  bind_atlas(module);
}

}  // namespace hitspark::python
