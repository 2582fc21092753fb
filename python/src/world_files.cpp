// The World methods for names and definitions files.
#include <map>
#include <string>

#include "bindings.hpp"
#include "files.hpp"

namespace hitspark::python {
namespace {

std::map<std::string, Id> parse_definitions(SharedWorld& self, const std::string& text) {
  return self.use(&World::parse_definitions, text);
}

std::map<std::string, Id> load_definitions(SharedWorld& self, const py::object& path) {
  return parse_file(path, HSP_MAX_FILE_BYTES,
                    [&](const std::string& text) { return parse_definitions(self, text); });
}

}  // namespace

void bind_files(WorldClass& world) {
  def(world, "parse_definitions", parse_definitions, Returns("dict[str, int]"),
      "Defines the entries of a JSON text, and returns their ids by name.\n\n"
      "Names that the world already has are redefined in place. A refusal changes nothing.",
      typed("text", "str | bytes"));
  def(world, "load_definitions", load_definitions, Returns("dict[str, int]"),
      "As `parse_definitions`, from a file.", typed("path", "str | PathLike[str]"));
  def(
      world, "write_definitions",
      [](SharedWorld& self) { return self.use(&World::write_definitions); },
      "The text of all definitions, with made-up names for those that have none.\n\n"
      "Save it as UTF-8. Fonts and atlas flipbooks appear only as names.");
  def(
      world, "set_name",
      [](SharedWorld& self, Argument id, Argument name) {
        self.use(&World::set_name, id.id(), name.text());
      },
      "Names or renames a definition, so that files can use it.", "id"_int, "name"_str);
  def(
      world, "id_of",
      [](SharedWorld& self, Argument name) { return self.use(&World::id_of, name.text()); },
      "The id of the definition with this name.", "name"_str);
}

}  // namespace hitspark::python
