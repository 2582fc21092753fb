// How everything looks and moves. In C++ a definition starts out with its defaults.
#include "game/effects.hpp"

namespace {

hsp_id define(hsp_world* world, const hsp_particles_def& def) {
  hsp_id id = HSP_NONE;
  check(hsp_world_define_particles(world, &def, &id));
  return id;
}

hsp_id define(hsp_world* world, hsp_trail_def def, const hsp_grid_def& sheet) {
  check(hsp_world_define_flipbook(world, create_flipbook(sheet).get(), &def.flipbook));
  hsp_id id = HSP_NONE;
  check(hsp_world_define_trail(world, &def, &id));
  return id;
}

hsp_id define(hsp_world* world, const hsp_number_def& def, const hsp_format_def& format = {}) {
  hsp_id id = HSP_NONE;
  check(hsp_world_define_number(world, &def, &format, &id));
  return id;
}

hsp_particles_def spark_def(float metre) {
  return {.lifetime = {0.3F, 0.9F},
          .half_angle = 1.4F,
          .speed_scale = {0.25F, 1.5F},
          .drag = 2.5F,
          .size = {0.12F * metre, 0.22F * metre},
          .stretch = 0.05F,
          .color = {3, {{1, 0.7F, 0.25F, 1}, {1, 0.5F, 0.1F, 1}, {1, 0.25F, 0.05F, 0}}},
          .texture = flare_texture,
          .blend = HSP_BLEND_ADDITIVE};
}

hsp_particles_def debris_def(float metre) {
  return {.lifetime = {7, 10},
          .half_angle = 0.9F,
          .speed_scale = {0.4F, 1.2F},
          .radius = 0.08F * metre,
          .bounce = 0.45F,
          .size = {0.22F * metre, 0.48F * metre},
          .angle = {0, 6.28F},
          .spin = {-12, 12},
          .size_over_life = {8, {1, 1, 1, 1, 1, 1, 1, 0}},
          .color = {3, {{1, 0.95F, 0.85F, 1}, {0.55F, 0.48F, 0.5F, 1}, {0.35F, 0.3F, 0.38F, 1}}},
          .texture = shard_texture};
}

hsp_particles_def flash_def(float metre) {
  return {.lifetime = {0.22F, 0.22F},
          .gravity_scale = 0,
          .size = {1.3F * metre, 1.8F * metre},
          .size_over_life = {2, {1, 0.5F}},
          .color = {2, {{0.45F, 0.75F, 1, 0.8F}, {0.2F, 0.4F, 1, 0}}},
          .texture = flare_texture,
          .blend = HSP_BLEND_ADDITIVE,
          .collide = 0};
}

hsp_particles_def light_def(float metre, hsp_facing facing) {
  return {.lifetime = {0.45F, 0.45F},
          .gravity_scale = 0,
          .size = {8 * metre, 8 * metre},
          .color = {2, {{0.2F, 0.45F, 1, 0.45F}, {0.25F, 0.2F, 1, 0}}},
          .texture = light_texture,
          .blend = HSP_BLEND_ADDITIVE,
          .facing = facing,
          .collide = 0};
}

hsp_particles_def flame_def(float metre) {
  return {.lifetime = {0.35F, 0.7F},
          .shape = HSP_SHAPE_DISC,
          .shape_radius = 0.25F * metre,
          .gravity_scale = -0.4F,
          .size = {0.6F * metre, 1 * metre},
          .size_over_life = {2, {1, 0.2F}},
          .color = {3, {{1, 0.6F, 0.15F, 0.5F}, {1, 0.35F, 0.08F, 0.7F}, {0.9F, 0.15F, 0.05F, 0}}},
          .texture = flare_texture,
          .blend = HSP_BLEND_ADDITIVE,
          .collide = 0};
}

hsp_trail_def wake_def(float metre) {
  return {.lifetime = 0.3,
          .width = 2.2F * metre,
          .color = {1, {{0.4F, 0.8F, 1, 0.8F}}},
          .texture = flare_texture};
}

hsp_trail_def ribbon_def(float metre) {
  return {.lifetime = 0.5,
          .width = 2.4F * metre,
          .width_over_length = {8, {0.2F, 1, 1, 1, 1, 1, 1, 0.3F}},
          .color = {3, {{1, 1, 1, 1}, {1, 1, 1, 1}, {0.85F, 0.8F, 1, 1}}},
          .mitre_limit = 1.2F,
          .tile_length = 5 * metre,
          .texture = lightning_texture};
}

hsp_id define_lightning(hsp_world* world, float metre, hsp_id debris) {
  // The built-in font is crisp at multiples of 9 pixels.
  const hsp_number_def number{.duration = 0.5, .size = 27, .pop = 0.3F};
  const hsp_number_def critical{
      .duration = 0.6, .color = {1, 0.8F, 0.15F, 1}, .size = 36, .pop = 0.6F, .rise = 40};

  const hsp_chain_def chain{.count = 15,
                            .power = 48,
                            .falloff = 0.92,
                            .spread = 0.25,
                            .critical_chance = 0.2,
                            .critical_scale = 3,
                            .speed = 110 * metre,
                            .max_range = 7 * metre,
                            .first_range = 8 * metre,
                            .choice = HSP_CHOICE_RANDOM,
                            .forks = 1,
                            .trail = define(world, ribbon_def(metre), lightning_grid),
                            .number = define(world, number),
                            .critical_number = define(world, critical, {.suffix = "!"}),
                            .hit_particles = define(world, spark_def(metre)),
                            .hit_particle_count = 30,
                            .hit_particle_speed = 13 * metre,
                            .kill_particles = debris,
                            .kill_particle_count = 10,
                            .kill_particle_speed = 6 * metre,
                            .ignore_walls = 1};
  hsp_id id = HSP_NONE;
  check(hsp_world_define_chain(world, &chain, &id));
  return id;
}

}  // namespace

Effects::Effects(hsp_world* world, const Stage& stage)
    : debris(define(world, debris_def(stage.metre()))),
      flash(define(world, flash_def(stage.metre()))),
      light(define(world, light_def(stage.metre(), stage.light_facing))),
      flames(define(world, flame_def(stage.metre()))),
      wake(define(world, wake_def(stage.metre()), {.columns = 1})),
      lightning(define_lightning(world, stage.metre(), debris)) {}
