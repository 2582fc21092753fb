// Plays a definitions file from C99, and compares its hash with the one pinned in a second file.
#include <hitspark.h>
#include <stdio.h>
#include <stdlib.h>

static size_t read_text(const char* path, char* text, size_t capacity) {
  FILE* file = fopen(path, "rb");
  if (file == NULL) return 0;
  const size_t size = fread(text, 1, capacity - 1, file);
  fclose(file);
  return size;
}

int main(int argc, char** argv) {
  static char text[16384], pinned[32];
  if (argc != 3) return EXIT_FAILURE;
  const size_t size = read_text(argv[1], text, sizeof text);
  read_text(argv[2], pinned, sizeof pinned);

  hsp_world_def def;
  hsp_targets_def targets;
  hsp_status failed =
      hsp_world_defaults(&def, sizeof def) | hsp_targets_defaults(&targets, sizeof targets);
  const uint64_t ids[] = {0, 1, 2};
  const hsp_vec3 positions[] = {{1, 1, 0}, {4, 2, 1}, {-3, 1, 2}}, player = {0, 1, 0};
  const double health[] = {60, 60, 600};
  def.seed = 3;
  def.ground = 0;
  targets.count = 3;
  targets.ids = ids;
  targets.positions = positions;
  targets.health = health;

  hsp_world* world = NULL;
  hsp_id id = HSP_NONE;
  uint64_t hash = 0;
  failed |= hsp_world_create(&def, &world);
  failed |= hsp_world_parse_definitions(world, text, size, NULL, NULL);
  failed |= hsp_world_id_of(world, "storm", &id);
  failed |= hsp_world_set_targets(world, &targets);
  failed |= hsp_world_add_weapon(world, id, &player, 0.25, NULL, &id);
  for (int step = 0; step < 90; ++step) failed |= hsp_world_step(world, 1.0 / 60);
  failed |= hsp_world_state_hash(world, &hash);
  hsp_world_destroy(world);

  printf("hash %llu, pinned %s%s\n", (unsigned long long)hash, pinned, hsp_last_error());
  return !failed && hash == strtoull(pinned, NULL, 10) ? EXIT_SUCCESS : EXIT_FAILURE;
}
