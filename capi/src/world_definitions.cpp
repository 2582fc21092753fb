// Making, reading and changing definitions.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "boundary.hpp"

using namespace hitspark;
using namespace hitspark::capi;

namespace {

std::span<const FontGlyph> font_glyphs(const hsp_font_glyph* glyphs, std::size_t count) {
  check_limit("count", count, HSP_MAX_BATCH);
  return {&need("glyphs", glyphs), count};
}

std::span<const BurstDef> effect_bursts(const hsp_burst* bursts, std::size_t count) {
  check_limit("count", count, HSP_MAX_BURSTS);
  return {&need("bursts", bursts), count};
}

}  // namespace

hsp_status hsp_world_define_flipbook(hsp_world* world, const hsp_flipbook* flipbook, hsp_id* id) {
  return produce("id", id,
                 [&] { return need("world", world).define_flipbook(need("flipbook", flipbook)); });
}

hsp_status hsp_world_define_font(hsp_world* world, const hsp_font_glyph* glyphs, size_t count,
                                 float line_height, uint32_t texture, hsp_id* id) {
  return produce("id", id, [&] {
    return need("world", world).define_font(font_glyphs(glyphs, count), line_height, texture);
  });
}

hsp_status hsp_world_define_particles(hsp_world* world, const hsp_particles_def* def, hsp_id* id) {
  return produce("id", id, [&] { return need("world", world).define_particles(definition(def)); });
}

hsp_status hsp_world_define_effect(hsp_world* world, const hsp_burst* bursts, size_t count,
                                   hsp_id* id) {
  return produce("id", id,
                 [&] { return need("world", world).define_effect(effect_bursts(bursts, count)); });
}

hsp_status hsp_world_define_trail(hsp_world* world, const hsp_trail_def* def, hsp_id* id) {
  return produce("id", id, [&] { return need("world", world).define_trail(definition(def)); });
}

hsp_status hsp_world_define_number(hsp_world* world, const hsp_number_def* def,
                                   const hsp_format_def* format, hsp_id* id) {
  return produce("id", id, [&] {
    return need("world", world).define_number(definition(def), optional_definition(format));
  });
}

hsp_status hsp_world_define_chain(hsp_world* world, const hsp_chain_def* def, hsp_id* id) {
  return produce("id", id, [&] { return need("world", world).define_chain(definition(def)); });
}

hsp_status hsp_world_define_strike(hsp_world* world, const hsp_strike_def* def, hsp_id* id) {
  return produce("id", id, [&] { return need("world", world).define_strike(definition(def)); });
}

hsp_status hsp_world_get_particles(const hsp_world* world, hsp_id id, hsp_particles_def* def,
                                   size_t size) {
  return give_definition(def, size, [&] { return need("world", world).get_particles(id); });
}

hsp_status hsp_world_get_effect(const hsp_world* world, hsp_id id, hsp_burst* bursts,
                                size_t capacity, size_t* count) {
  return produce("count", count, [&] {
    const std::span<BurstDef> out = output("bursts", bursts, capacity);
    const std::vector<BurstDef> own = need("world", world).get_effect(id);
    std::copy_n(own.begin(), std::min(own.size(), out.size()), out.begin());
    return own.size();
  });
}

hsp_status hsp_world_get_trail(const hsp_world* world, hsp_id id, hsp_trail_def* def, size_t size) {
  return give_definition(def, size, [&] { return need("world", world).get_trail(id); });
}

hsp_status hsp_world_get_number(const hsp_world* world, hsp_id id, hsp_number_def* def,
                                size_t size) {
  return give_definition(def, size, [&] { return need("world", world).get_number(id); });
}

hsp_status hsp_world_get_number_format(const hsp_world* world, hsp_id id, hsp_format_def* def,
                                       size_t size) {
  return give_definition(def, size, [&] { return need("world", world).get_number_format(id); });
}

hsp_status hsp_world_get_chain(const hsp_world* world, hsp_id id, hsp_chain_def* def, size_t size) {
  return give_definition(def, size, [&] { return need("world", world).get_chain(id); });
}

hsp_status hsp_world_get_strike(const hsp_world* world, hsp_id id, hsp_strike_def* def,
                                size_t size) {
  return give_definition(def, size, [&] { return need("world", world).get_strike(id); });
}

hsp_status hsp_world_redefine_flipbook(hsp_world* world, hsp_id id, const hsp_flipbook* flipbook) {
  return guard([&] { need("world", world).redefine(id, need("flipbook", flipbook)); });
}

hsp_status hsp_world_redefine_font(hsp_world* world, hsp_id id, const hsp_font_glyph* glyphs,
                                   size_t count, float line_height, uint32_t texture) {
  return guard(
      [&] { need("world", world).redefine(id, font_glyphs(glyphs, count), line_height, texture); });
}

hsp_status hsp_world_redefine_number(hsp_world* world, hsp_id id, const hsp_number_def* def,
                                     const hsp_format_def* format) {
  return guard([&] {
    World& own = need("world", world);
    own.redefine(id, definition(def),
                 format != nullptr ? definition(format) : own.get_number_format(id));
  });
}

hsp_status hsp_world_redefine_particles(hsp_world* world, hsp_id id, const hsp_particles_def* def) {
  return guard([&] { need("world", world).redefine(id, definition(def)); });
}

hsp_status hsp_world_redefine_effect(hsp_world* world, hsp_id id, const hsp_burst* bursts,
                                     size_t count) {
  return guard([&] { need("world", world).redefine(id, effect_bursts(bursts, count)); });
}

hsp_status hsp_world_redefine_trail(hsp_world* world, hsp_id id, const hsp_trail_def* def) {
  return guard([&] { need("world", world).redefine(id, definition(def)); });
}

hsp_status hsp_world_redefine_chain(hsp_world* world, hsp_id id, const hsp_chain_def* def) {
  return guard([&] { need("world", world).redefine(id, definition(def)); });
}

hsp_status hsp_world_redefine_strike(hsp_world* world, hsp_id id, const hsp_strike_def* def) {
  return guard([&] { need("world", world).redefine(id, definition(def)); });
}
