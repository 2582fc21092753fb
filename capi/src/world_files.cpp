// Names and definitions files.
#include <cstddef>
#include <string>

#include "boundary.hpp"

using namespace hitspark;
using namespace hitspark::capi;

hsp_status hsp_world_parse_definitions(hsp_world* world, const char* text, size_t size,
                                       const hsp_name** names, size_t* count) {
  return guard([&] {
    need("world", world).parse_definitions({size > 0 ? &need("text", text) : "", size});
    if (names != nullptr) *names = world->parsed_names().data();
    if (count != nullptr) *count = world->parsed_names().size();
  });
}

hsp_status hsp_world_write_definitions(hsp_world* world, const char** text) {
  return produce("text", text, [&] {
    const std::string written = need("world", world).write_definitions();
    world->written.assign(written.c_str(), written.c_str() + written.size() + 1);
    return world->written.data();
  });
}

hsp_status hsp_world_set_name(hsp_world* world, hsp_id id, const char* name) {
  return guard([&] { need("world", world).set_name(id, &need("name", name)); });
}

hsp_status hsp_world_id_of(const hsp_world* world, const char* name, hsp_id* id) {
  return produce("id", id, [&] { return need("world", world).id_of(&need("name", name)); });
}
