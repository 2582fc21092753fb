// Plays the duel from C99, and compares its hash with the one pinned in the file named.
#include <hitspark.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  hsp_world_def def;
  hsp_particles_def sparks;
  hsp_trail_def trail;
  hsp_number_def number;
  hsp_chain_def chain;
  hsp_targets_def targets;
  hsp_status failed =
      hsp_world_defaults(&def, sizeof def) | hsp_particles_defaults(&sparks, sizeof sparks) |
      hsp_trail_defaults(&trail, sizeof trail) | hsp_number_defaults(&number, sizeof number) |
      hsp_chain_defaults(&chain, sizeof chain) | hsp_targets_defaults(&targets, sizeof targets);

  const uint64_t ids[] = {0, 1, 2};
  const hsp_vec3 positions[] = {{1, 1, 0}, {4, 2, 1}, {-3, 1, 2}}, player = {0, 1, 0};
  def.seed = 3;
  def.ground = 0;
  chain.critical_chance = 0.5;
  targets.count = 3;
  targets.ids = ids;
  targets.positions = positions;

  hsp_world* world = NULL;
  hsp_id id = HSP_NONE;
  uint64_t hash = 0;
  failed |= hsp_world_create(&def, &world);
  failed |= hsp_world_define_particles(world, &sparks, &chain.hit_particles);
  failed |= hsp_world_define_trail(world, &trail, &chain.trail);
  failed |= hsp_world_define_number(world, &number, NULL, &chain.number);
  failed |= hsp_world_define_chain(world, &chain, &id);
  failed |= hsp_world_set_targets(world, &targets);
  failed |= hsp_world_add_weapon(world, id, &player, 0.25, NULL, &id);
  for (int step = 0; step < 90; ++step) failed |= hsp_world_step(world, 1.0 / 60);
  failed |= hsp_world_state_hash(world, &hash);
  hsp_world_destroy(world);

  char pinned[32] = "";
  FILE* file = argc > 1 ? fopen(argv[1], "r") : NULL;
  if (file == NULL) return EXIT_FAILURE;
  failed |= fgets(pinned, sizeof pinned, file) == NULL;
  fclose(file);
  printf("hash %llu, pinned %s%s\n", (unsigned long long)hash, pinned, hsp_last_error());
  return !failed && hash == strtoull(pinned, NULL, 10) ? EXIT_SUCCESS : EXIT_FAILURE;
}
