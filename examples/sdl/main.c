// A top-down game in pixels, drawn by SDL 2 as plain triangles. The hero follows the mouse.
// With a file name, it plays for a moment by itself and saves the last frame as a BMP.
#include <SDL.h>
#include <hitspark.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 640, HEIGHT = 480, ENEMY_COUNT = 8, BODY = 24, CHEST_HEIGHT = 12 };

static const float pixels_per_metre = 32;

static void check(hsp_status status) {
  if (status == HSP_OK) return;
  fprintf(stderr, "hitspark: %s\n", hsp_last_error());
  exit(EXIT_FAILURE);
}

static void check_sdl(int succeeded) {
  if (succeeded) return;
  fprintf(stderr, "SDL: %s\n", SDL_GetError());
  exit(EXIT_FAILURE);
}

// x and y are pixels on the ground, and z is height.
static hsp_world* create_world(void) {
  hsp_world_def def;
  check(hsp_world_defaults(&def, sizeof def));
  def.up = (hsp_vec3){0, 0, 1};
  def.plane = HSP_PLANE_XY;
  def.ground = 0;
  def.units_per_metre = pixels_per_metre;
  hsp_world* world = NULL;
  check(hsp_world_create(&def, &world));
  return world;
}

static hsp_camera* create_camera(void) {
  hsp_camera_def def;
  check(hsp_camera_defaults(&def, sizeof def));
  def.viewport = (hsp_viewport){0, 0, WIDTH, HEIGHT};
  check(hsp_top_down(&(hsp_rect){0, 0, WIDTH, HEIGHT}, 1, &def.projection));
  hsp_camera* camera = NULL;
  check(hsp_camera_create(&def, &camera));
  return camera;
}

// An attack of this game's own, made of presets.
static const char attacks[] =
    "{\"hitspark\": 1, \"chains\": {\"gore\": {"
    "  \"count\": 6, \"trail\": \"bolt\", \"number\": \"damage\", \"hit_particles\": \"blood\"}}}";

static hsp_id id_of(const hsp_world* world, const char* name) {
  hsp_id id = HSP_NONE;
  check(hsp_world_id_of(world, name, &id));
  return id;
}

static SDL_Texture* create_sheet(SDL_Renderer* renderer) {
  const hsp_rgba8* pixels = NULL;
  uint32_t width = 0, height = 0;
  check(hsp_builtin_font_image(&pixels, &width, &height));
  SDL_Texture* sheet = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                         (int)width, (int)height);
  check_sdl(sheet != NULL && SDL_UpdateTexture(sheet, NULL, pixels, 4 * (int)width) == 0 &&
            SDL_SetTextureScaleMode(sheet, SDL_ScaleModeLinear) == 0);
  return sheet;
}

// The whole renderer, for the layers from `first` to `last`. All of them draw from one sheet.
static void draw_layers(SDL_Renderer* renderer, SDL_Texture* sheet, const hsp_triangle_mesh* mesh,
                        int32_t first, int32_t last) {
  const hsp_screen_vertex* v = mesh->vertices;
  for (uint32_t i = 0; i < mesh->batch_count; ++i) {
    const hsp_batch batch = mesh->batches[i];
    if (batch.layer < first || batch.layer > last) continue;
    SDL_SetTextureBlendMode(
        sheet, batch.blend == HSP_BLEND_ADDITIVE ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    check_sdl(SDL_RenderGeometryRaw(renderer, sheet, &v->position.x, sizeof *v,
                                    (const SDL_Color*)&v->color, sizeof *v, &v->uv.x, sizeof *v,
                                    (int)mesh->vertex_count, mesh->indices + batch.first,
                                    (int)batch.count, sizeof(uint32_t)) == 0);
  }
}

static void draw_body(SDL_Renderer* renderer, hsp_vec3 chest, Uint8 green) {
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
  SDL_SetRenderDrawColor(renderer, 0, green, 0, 255);
  SDL_RenderFillRectF(renderer, &(SDL_FRect){chest.x - BODY / 2.0F, chest.y - BODY, BODY, BODY});
}

static void save_picture(SDL_Renderer* renderer, const char* path) {
  SDL_Surface* picture =
      SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
  check_sdl(picture != NULL &&
            SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, picture->pixels,
                                 picture->pitch) == 0 &&
            SDL_SaveBMP(picture, path) == 0);
  SDL_FreeSurface(picture);
}

int main(int argc, char** argv) {
  const char* picture = argc > 1 ? argv[1] : NULL;
  SDL_Window* window = NULL;
  SDL_Renderer* renderer = NULL;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  check_sdl(SDL_Init(SDL_INIT_VIDEO) == 0 &&
            SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) == 0);
  SDL_Texture* sheet = create_sheet(renderer);
  hsp_world* world = create_world();
  hsp_camera* camera = create_camera();
  check(hsp_world_parse_definitions(world, hsp_presets(), strlen(hsp_presets()), NULL, NULL));
  check(hsp_world_parse_definitions(world, attacks, strlen(attacks), NULL, NULL));

  uint64_t ids[ENEMY_COUNT];
  hsp_vec3 enemies[ENEMY_COUNT];
  for (int i = 0; i < ENEMY_COUNT; ++i) {
    ids[i] = (uint64_t)i;
    enemies[i] = (hsp_vec3){(float)(110 + 60 * i), i % 2 == 0 ? 180 : 300, CHEST_HEIGHT};
  }
  hsp_targets_def targets;
  check(hsp_targets_defaults(&targets, sizeof targets));
  targets.count = ENEMY_COUNT;
  targets.ids = ids;
  targets.positions = enemies;
  check(hsp_world_set_targets(world, &targets));

  hsp_vec3 hero = {60, 240, CHEST_HEIGHT};
  hsp_id weapon = HSP_NONE;
  check(hsp_world_add_weapon(world, id_of(world, "gore"), &hero, 0.4, NULL, &weapon));

  Uint64 ticks = SDL_GetTicks64();
  for (int frame = 1, running = 1; running; ++frame) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT) running = 0;
      if (event.type == SDL_MOUSEMOTION && picture == NULL)
        hero = (hsp_vec3){(float)event.motion.x, (float)event.motion.y, CHEST_HEIGHT};
    }
    const Uint64 elapsed = SDL_GetTicks64() - ticks;
    ticks += elapsed;
    check(hsp_world_move_weapon(world, weapon, &hero));
    check(hsp_world_step(world, picture != NULL ? 1.0 / 60 : fmin((double)elapsed / 1000, 0.1)));

    hsp_triangle_mesh mesh;
    check(hsp_world_draw_triangles(world, camera, 1, &mesh));
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    // The presets put what lies on the ground in layers below 0.
    draw_layers(renderer, sheet, &mesh, INT32_MIN, -1);
    for (int i = 0; i < ENEMY_COUNT; ++i) draw_body(renderer, enemies[i], 128);
    draw_body(renderer, hero, 255);
    draw_layers(renderer, sheet, &mesh, 0, INT32_MAX);
    if (picture != NULL && frame == 114) {
      save_picture(renderer, picture);
      running = 0;
    }
    SDL_RenderPresent(renderer);
  }
  hsp_camera_destroy(camera);
  hsp_world_destroy(world);
  SDL_Quit();
  return 0;
}
