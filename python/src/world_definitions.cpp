// The World methods that make and change definitions.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "bindings.hpp"

namespace hitspark::python {
namespace {

/// The options of particles or a trail, whose `flipbook` may be a Flipbook in place of an id.
struct AnimatedOptions {
  explicit AnimatedOptions(const py::dict& options) : others(options) {
    if (!options.contains("flipbook") || !py::isinstance<DefinedFlipbook>(options["flipbook"]))
      return;
    others = options.attr("copy")();
    book = others.attr("pop")("flipbook").cast<DefinedFlipbook>();
  }

  const Flipbook* own() const { return book ? &*book : nullptr; }

  py::dict others;
  std::optional<DefinedFlipbook> book;
};

template <class Def, Id (World::*Define)(const Def&, const Flipbook*)>
Id define_animated(SharedWorld& self, const py::kwargs& options) {
  const AnimatedOptions animated(options);
  return self.use(Define, from_options<Def>(animated.others, self.plane), animated.own());
}

template <class Def, Id (World::*Define)(const Def&)>
Id define_attack(SharedWorld& self, const py::kwargs& options) {
  return self.use(Define, from_options<Def>(options, self.plane));
}

Id define_flipbook(SharedWorld& self, const DefinedFlipbook& flipbook) {
  return self.use(&World::define_flipbook, flipbook);
}

std::vector<FontGlyph> to_glyphs(Argument characters, Argument advance, Argument quad,
                                 Argument uv) {
  py::list ordinals;
  for (const py::handle character : py::str(characters.text())) {
    ordinals.append(PyUnicode_ReadChar(character.ptr(), 0));
  }
  Input<std::uint32_t> codepoints(characters.part(ordinals));
  Input<float> advances(advance);
  Input<hsp_rect> quads(quad);
  Input<hsp_rect> uvs(uv);
  std::vector<FontGlyph> glyphs(broadcast({&codepoints, &advances, &quads, &uvs}).count);
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    glyphs[i] = {codepoints.items()[i], advances.items()[i], quads.items()[i], uvs.items()[i]};
  }
  return glyphs;
}

Id define_font(SharedWorld& self, Argument characters, Argument advance, Argument quad, Argument uv,
               Argument line_height, Argument texture) {
  return self.use(&World::define_font, to_glyphs(characters, advance, quad, uv), line_height.real(),
                  texture.integer<std::uint32_t>());
}

Id define_number(SharedWorld& self, const py::kwargs& options) {
  NumberDef style;
  FormatDef text;
  set_options(options, self.plane, style, text);
  return self.use(&World::define_number, style, text);
}

void check_keywords(const py::dict& fields, std::initializer_list<const char*> known) {
  for (const auto& field : fields) {
    const std::string name = py::str(field.first);
    if (std::ranges::find(known, name) == known.end()) {
      throw py::type_error(format("unexpected keyword argument {!r}", name));
    }
  }
}

Argument required_keyword(const py::dict& fields, const char* name) {
  if (!fields.contains(name)) throw py::type_error(format("missing keyword argument {!r}", name));
  return {PyDict_GetItemString(fields.ptr(), name), name};
}

std::vector<BurstDef> to_bursts(Argument list) {
  if (!py::isinstance<py::list>(list.value) && !py::isinstance<py::tuple>(list.value))
    list.expected("a list of dicts");
  std::vector<BurstDef> bursts;
  for (const py::handle item : list.value) {
    if (!py::isinstance<py::dict>(item)) list.part(item).expected("a list of dicts");
    bursts.push_back(from_options<BurstDef>(py::reinterpret_borrow<py::dict>(item)));
  }
  return bursts;
}

Id define_effect(SharedWorld& self, Argument bursts) {
  return self.use(&World::define_effect, to_bursts(bursts));
}

void redefine_effect(SharedWorld& self, Id id, const py::dict& fields) {
  check_keywords(fields, {"bursts"});
  if (fields.empty()) return;
  const std::vector<BurstDef> bursts = to_bursts(required_keyword(fields, "bursts"));
  self.use([&](World& world) { world.redefine(id, bursts); });
}

void redefine_flipbook(SharedWorld& self, Id id, const py::dict& fields) {
  check_keywords(fields, {"flipbook"});
  if (fields.empty()) return;
  const Argument given = required_keyword(fields, "flipbook");
  if (!py::isinstance<DefinedFlipbook>(given.value)) given.expected("a Flipbook");
  const auto& book = given.value.cast<const DefinedFlipbook&>();
  self.use([&](World& world) { world.redefine(id, book); });
}

void redefine_font(SharedWorld& self, Id id, const py::dict& fields) {
  check_keywords(fields, {"characters", "advance", "quad", "uv", "line_height", "texture"});
  const auto field = [&](const char* name) { return required_keyword(fields, name); };
  const std::array columns{field("characters"), field("advance"), field("quad"), field("uv")};
  const auto glyphs = to_glyphs(columns[0], columns[1], columns[2], columns[3]);
  const float line_height = field("line_height").real();
  const std::uint32_t texture =
      fields.contains("texture") ? field("texture").integer<std::uint32_t>() : 0;
  self.use([&](World& world) { world.redefine(id, glyphs, line_height, texture); });
}

template <class Def>
void redefine_animated(SharedWorld& self, Id id, const py::dict& fields,
                       Def (World::*get)(Id) const) {
  const AnimatedOptions animated(fields);
  const Changes changes(animated.others, from_options<Def>(animated.others, self.plane));
  self.use([&](World& world) {
    world.redefine(id, changes.applied_to((world.*get)(id)), animated.own());
  });
}

void redefine_number(SharedWorld& self, Id id, const py::dict& fields) {
  NumberDef style;
  FormatDef text;
  set_options(fields, self.plane, style, text);
  const Changes style_changes(fields, style);
  const Changes text_changes(fields, text);
  self.use([&](World& world) {
    world.redefine(id, style_changes.applied_to(world.get_number(id)),
                   text_changes.applied_to(world.get_number_format(id)));
  });
}

template <class Def>
void redefine_attack(SharedWorld& self, Id id, const py::dict& fields,
                     Def (World::*get)(Id) const) {
  const Changes changes(fields, from_options<Def>(fields, self.plane));
  self.use([&](World& world) { world.redefine(id, changes.applied_to((world.*get)(id))); });
}

void redefine(SharedWorld& self, Argument definition, const py::kwargs& fields) {
  const Id id = definition.id();
  // An id holds its type, so no other thread can change this answer.
  switch (self.use(&World::definition_type, id)) {
    case DefinitionType::flipbook:
      return redefine_flipbook(self, id, fields);
    case DefinitionType::font:
      return redefine_font(self, id, fields);
    case DefinitionType::particles:
      return redefine_animated(self, id, fields, &World::get_particles);
    case DefinitionType::effect:
      return redefine_effect(self, id, fields);
    case DefinitionType::trail:
      return redefine_animated(self, id, fields, &World::get_trail);
    case DefinitionType::number:
      return redefine_number(self, id, fields);
    case DefinitionType::chain:
      return redefine_attack(self, id, fields, &World::get_chain);
    case DefinitionType::strike:
      return redefine_attack(self, id, fields, &World::get_strike);
  }
}

}  // namespace

void bind_definitions(WorldClass& world) {
  def(world, "define_flipbook", define_flipbook,
      "Returns an id by which several definitions can share a flipbook.",
      typed("flipbook", "Flipbook"));
  def(world, "define_font", define_font,
      "Defines a font with one glyph per character of a string, and returns its id.\n\n"
      "`advance` is how far each moves the pen. `quad` and `uv` are (left, top, right, bottom):\n"
      "the first from the pen at the top of the line, with y down, in the unit of `line_height`.",
      "characters"_str, "advance"_array, "quad"_array, "uv"_array, "line_height"_real,
      "texture"_int = 0);
  def(world, "define_particles", define_animated<ParticlesDef, &World::define_particles>,
      with_options<ParticlesDef>("Defines a kind of particle, and returns its id."));
  def(world, "define_effect", define_effect,
      "Defines bursts that play together, and returns their id.\n\n"
      "Each is a dict of `particles`, and perhaps `count` (1), `speed` (0) and `delay` (0).",
      typed("bursts", "Sequence[_options.BurstOptions | dict[str, Any]]"));
  def(world, "define_trail", define_animated<TrailDef, &World::define_trail>,
      with_options<TrailDef>("Defines a style of ribbon, and returns its id."));
  def(world, "define_number", define_number,
      with_options<NumberDef, FormatDef>(
          "Defines a type of damage number, and returns its id. Lengths are in pixels."));
  def(world, "define_chain", define_attack<ChainDef, &World::define_chain>,
      with_options<ChainDef>("Defines the rules of a chain lightning, and returns their id."));
  def(world, "define_strike", define_attack<StrikeDef, &World::define_strike>,
      with_options<StrikeDef>(
          "Defines the rules of a strike, and returns their id.\n\n"
          "A strike is a sphere that travels along a line, and hits each target that it touches."));
  def(world, "redefine", redefine,
      with_fields(
          "Changes some fields of a definition, which keeps its id and its other fields.\n\n"
          "The keywords are those that defined it. None resets a field whose default is None.\n"
          "A flipbook takes `flipbook`, an effect `bursts`, and a font all that defined it.\n"
          "Shots in flight keep their rules. Particles, trails and numbers change at once."),
      "id"_int);
}

}  // namespace hitspark::python
