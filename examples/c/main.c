// The whole loop: enemies close in on a player whose weapon fires chain lightning. Prints each hit.
#include <hitspark.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ENEMY_COUNT = 24, FRAME_COUNT = 240 };

// The game's own entity. hitspark reads its fields in place, by stride.
typedef struct Enemy {
  uint64_t id;
  hsp_vec3 position;
  float radius;
  double health;
  double armour;
} Enemy;

static void check(hsp_status status) {
  if (status != HSP_OK) {
    fprintf(stderr, "hitspark: %s\n", hsp_last_error());
    exit(EXIT_FAILURE);
  }
}

// Loads the built-in effects and attacks, and returns one of them.
static hsp_id define_lightning(hsp_world* world) {
  const char* presets = hsp_presets();
  check(hsp_world_parse_definitions(world, presets, strlen(presets), NULL, NULL));
  hsp_id id = HSP_NONE;
  check(hsp_world_id_of(world, "lightning", &id));
  return id;
}

static hsp_camera* create_camera(void) {
  const hsp_vec3 eye = {0, 20, 15}, target = {0, 0, 0}, up = {0, 1, 0};
  hsp_camera_def def;
  check(hsp_camera_defaults(&def, sizeof def));
  check(hsp_look_at(&eye, &target, &up, HSP_HAND_RIGHT, &def.view));
  check(hsp_perspective(1.0, 16.0 / 9, 0.1, 100, def.depth, HSP_HAND_RIGHT, &def.projection));
  hsp_camera* camera = NULL;
  check(hsp_camera_create(&def, &camera));
  return camera;
}

static void set_targets(hsp_world* world, const Enemy* enemies) {
  hsp_targets_def targets;
  check(hsp_targets_defaults(&targets, sizeof targets));
  targets.count = ENEMY_COUNT;
  targets.ids = &enemies->id;
  targets.positions = &enemies->position;
  targets.radius = &enemies->radius;
  targets.health = &enemies->health;
  targets.armour = &enemies->armour;
  targets.ids_stride = targets.positions_stride = targets.radius_stride = sizeof(Enemy);
  targets.health_stride = targets.armour_stride = sizeof(Enemy);
  check(hsp_world_set_targets(world, &targets));
}

int main(void) {
  hsp_world_def def;
  check(hsp_world_defaults(&def, sizeof def));
  def.seed = 7;
  def.ground = 0;
  hsp_world* world = NULL;
  check(hsp_world_create(&def, &world));
  hsp_camera* camera = create_camera();

  const hsp_vec3 player = {0, 1, 0};
  hsp_id weapon = HSP_NONE;
  check(hsp_world_add_weapon(world, define_lightning(world), &player, 0.5, NULL, &weapon));

  Enemy enemies[ENEMY_COUNT];
  for (int i = 0; i < ENEMY_COUNT; ++i) {
    const hsp_vec3 position = {(float)(i * 7 % 23 - 11), 1, (float)(i * 5 % 17 - 8)};
    enemies[i] = (Enemy){(uint64_t)i, position, 0.5F, 20, i % 3};
  }

  hsp_frame frame;
  for (int number = 0; number < FRAME_COUNT; ++number) {
    for (int i = 0; i < ENEMY_COUNT; ++i) {
      enemies[i].position.x *= 255.0F / 256;
      enemies[i].position.z *= 255.0F / 256;
    }
    set_targets(world, enemies);
    check(hsp_world_step(world, 1.0 / 60));

    const hsp_hit* hits = NULL;
    size_t hit_count = 0;
    check(hsp_world_hits(world, &hits, &hit_count));
    for (size_t i = 0; i < hit_count; ++i) {
      const hsp_hit* hit = &hits[i];
      enemies[hit->target].health -= hit->damage;
      printf("%.9f s: hop %u hits %u for %.1f%s\n", hit->time, (unsigned)hit->hop,
             (unsigned)hit->target, hit->damage, hit->killed ? " and kills" : "");
    }
    // A renderer would upload the frame's arrays here, and draw its batches.
    check(hsp_world_draw(world, camera, 1, &frame));
  }
  printf("last frame: %u sprites, %u trail vertices, %u glyphs\n", (unsigned)frame.sprite_count,
         (unsigned)frame.trail_vertex_count, (unsigned)frame.glyph_count);

  hsp_camera_destroy(camera);
  hsp_world_destroy(world);
  return EXIT_SUCCESS;
}
