// hitspark.Flipbook and hitspark.Atlas.
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "bindings.hpp"
#include "files.hpp"

namespace hitspark::python {
namespace {

/// hitspark.Atlas, which keeps its export for pickles.
struct DefinedAtlas : Atlas {
  py::tuple recipe;
};

py::object itself(const py::object& self, const py::object& /*memo*/) { return self; }

/// A constant is its own copy, and is pickled as the call that made it.
template <class T>
void def_constant_copies(py::class_<T>& scope) {
  def_copy<itself>(scope);
  scope.def("__reduce__", [](const T& self) { return self.recipe; });
}

DefinedFlipbook grid(Argument columns, Argument rows, Argument durations,
                     const py::kwargs& options) {
  auto def = from_options<GridDef>(options);
  def.columns = columns.integer<std::uint32_t>();
  def.rows = rows.integer<std::uint32_t>();
  const py::dict keywords(**options, py::arg("durations") = durations.value);
  return {Flipbook::grid(def, Input<double>::optional(durations).packed()),
          reduce_to_call(py::type::of<DefinedFlipbook>(), "grid",
                         py::make_tuple(def.columns, def.rows), keywords)};
}

template <class Result, void (Flipbook::*Sample)(Strided<double>, std::span<Result>) const>
py::object sample(const DefinedFlipbook& book, Argument times, Argument out) {
  Input<double> input(times);
  const Output<Result> results(out, input.extent(), {&input});
  without_gil(Sample, book, input.items(), results.items());
  return results.result();
}

py::object uv(const DefinedFlipbook& book, Argument frames, Argument quad_uv, Argument out) {
  Input<std::uint32_t> numbers(frames);
  Input<glm::vec2> corners(quad_uv);
  const Output<glm::vec2> sheet_uv(out, broadcast({&numbers, &corners}), {&numbers, &corners});
  without_gil(&Flipbook::uv, book, numbers.items(), corners.items(), sheet_uv.items());
  return sheet_uv.result();
}

DefinedAtlas parse(const std::string& json) {
  return {without_gil(Atlas::parse, json),
          reduce_to_call(py::type::of<DefinedAtlas>(), "parse", py::make_tuple(py::bytes(json)))};
}

DefinedAtlas load(const py::object& path) { return parse_file(path, HSP_MAX_ATLAS_BYTES, parse); }

DefinedFlipbook animation(const DefinedAtlas& atlas, Argument name, const py::kwargs& options) {
  const auto def = from_options<AnimationDef>(options);
  const auto recipe = [&](const auto&... arguments) {
    // The cast finds the Python object that `atlas` already has.
    return reduce_to_call(py::cast(&atlas), "flipbook", py::make_tuple(arguments...), options);
  };
  if (!name.given()) return {atlas.flipbook(def), recipe()};
  if (py::isinstance<py::str>(name.value))
    return {atlas.flipbook(name.text(), def), recipe(name.text())};
  const bool listed = py::isinstance<py::iterable>(name.value);
  if (py::isinstance<py::bytes>(name.value) || py::isinstance<py::bool_>(name.value) ||
      py::isinstance<py::anyset>(name.value) ||
      (!listed && !py::hasattr(name.value, "__index__"))) {
    name.expected("a string, an animation's index or a list of frames");
  }
  if (!listed) {
    const auto index = name.integer<std::uint32_t>();
    return {atlas.animation_flipbook(index, def), recipe(index)};
  }

  std::vector<std::uint32_t> frames;
  for (const py::handle item : name.value) {
    const Argument frame{item, "a frame"};
    frames.push_back(py::isinstance<py::str>(item) ? atlas.frame_number(frame.text())
                                                   : frame.integer<std::uint32_t>());
    // Core refuses this many, and an iterator may never end.
    if (frames.size() > HSP_MAX_FRAMES) break;
  }
  return {atlas.frames_flipbook(frames, def), recipe(frames)};
}

py::list atlas_pages(const DefinedAtlas& atlas) {
  py::list pages;
  for (std::size_t page = 0; page < atlas.page_count(); ++page) {
    const glm::vec2 size = atlas.page_size(page);
    pages.append(py::make_tuple(atlas.page_image(page), py::make_tuple(size.x, size.y)));
  }
  return pages;
}

void bind_atlas(py::module_& module) {
  py::class_<DefinedAtlas> atlas(
      module, "Atlas",
      "A sprite-sheet export from Aseprite or TexturePacker, or for Phaser 3. Constant.");
  def_static(atlas, "load", load, Returns("Atlas"),
             "Reads a JSON export, in hash, array or Phaser 3 form.",
             typed("path", "str | PathLike[str]"));
  def_static(atlas, "parse", parse, Returns("Atlas"),
             "Reads an export from a string, or from UTF-8.", typed("json", "str | bytes"));
  def(atlas, "flipbook", animation, Returns("Flipbook"),
      with_options<AnimationDef>(
          "A tag, an animation, a frame, or the stem of boom_1, boom_2, ...\n"
          "A number is an index in `animation_names`, and a list has frames'\n"
          "names or numbers. With no name, every frame in the file's order."),
      typed("name", "str | _Integer | Sequence[str | _Integer] | NDArray[np.integer]") =
          py::none());
  def_property(atlas, "pages", atlas_pages, Returns("list[tuple[str, tuple[float, float]]]"),
               "Each page's image and its size in texels.");
  def_property(atlas, "frame_names", &Atlas::frame_names, Returns("list[str]"),
               "In the file's order.");
  def_property(atlas, "animation_names", &Atlas::animation_names, Returns("list[str]"),
               "In the file's order.");
  def_property(atlas, "image", &Atlas::image, Returns("str"),
               "The first page's file name, as exported.");
  def_property(
      atlas, "size",
      [](const DefinedAtlas& self) { return py::make_tuple(self.size().x, self.size().y); },
      Returns("tuple[float, float]"), "The first page's width and height in texels.");
  def_constant_copies(atlas);
  atlas.def("__repr__", [](const DefinedAtlas& self) {
    return format("<Atlas {!r}: {} frames, animations {}>", self.image(), self.frame_names().size(),
                  self.animation_names());
  });
}

}  // namespace

void bind_flipbook(py::module_& module) {
  py::class_<DefinedFlipbook> book(
      module, "Flipbook", "A sheet's cells, and the order and timing of their play. Constant.");
  def_static(book, "grid", grid, Returns("Flipbook"),
             with_options<GridDef>("Frames count along each row, from the top left. `durations`\n"
                                   "gives the seconds of each frame played, in place of `fps`."),
             "columns"_int = GridDef{}.columns, "rows"_int = GridDef{}.rows, py::kw_only(),
             "durations"_array = py::none());
  def_overload(book, "frame_at", Returns("np.uint32"), "times"_real, py::kw_only(),
               typed("out", "None") = py::none());
  def(book, "frame_at", sample<std::uint32_t, &Flipbook::frame_at>, Returns("NDArray[np.uint32]"),
      "The frames, numbered as in the sheet, that show at `times` seconds.", "times"_array,
      py::kw_only(), typed("out", "NDArray[np.uint32]") = py::none());
  def(book, "blend_at", sample<FrameBlend, &Flipbook::blend_at>, Returns("_Records"),
      "As `frame_at`, as records of the frame, the next one and the next one's weight.",
      "times"_array, py::kw_only(), typed("out", "_Records") = py::none());
  def(book, "uv", uv, Returns("_Floats"),
      "Maps quad coordinates into frames. A grid gives (quad_uv + cell) / (columns, rows).",
      "frames"_array, "quad_uv"_array, py::kw_only(), typed("out", "_Floats") = py::none());
  def_property(
      book, "cells", [](const DefinedFlipbook& self) { return adopt(copy_of(self.cells())); },
      Returns("_Records"), "Every cell of the sheet, by frame number.");
  def_property(book, "duration", &Flipbook::duration, Returns("float"),
               "The seconds of one cycle, or of the whole of a flipbook that ends.");
  def_property(book, "page", &Flipbook::page, Returns("int"),
               "The index in its atlas's `pages` of the image to draw it with. 0 for a grid.");
  def_constant_copies(book);
  book.def("__repr__", [](const DefinedFlipbook& self) {
    return format("<Flipbook: {:g} s over a sheet of {} cells>", self.duration(),
                  self.cells().size());
  });
  bind_atlas(module);
}

}  // namespace hitspark::python
