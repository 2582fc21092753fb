// The World method that reads a font file.
#include <cstdint>
#include <string>

#include "bindings.hpp"

namespace hitspark::python {
namespace {

Id define_bmfont(SharedWorld& self, const std::string& text, Argument texture) {
  return self.use(&World::define_bmfont, text, texture.integer<std::uint32_t>());
}

}  // namespace

void bind_fonts(WorldClass& world) {
  def(world, "define_bmfont", define_bmfont,
      "Defines a font from the contents of a BMFont text file, and returns its id.\n\n"
      "The host draws its one page as `texture`. Kerning is left out.",
      typed("text", "str | bytes"), "texture"_int = 0);
}

}  // namespace hitspark::python
