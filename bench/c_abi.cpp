// A world's calls through the shared library, beside the same calls in C++.
#include <hitspark.h>

#include <numeric>

#include "harness.hpp"

namespace {

const hsp_vec3* plain(const vec3* points) { return reinterpret_cast<const hsp_vec3*>(points); }

/// One scene in two worlds: targets, resting debris, walls, and shots with trails and numbers.
struct Twins {
  explicit Twins(std::size_t size)
      : crowd(layouts::make("uniform XZ", size, size / 20, 4)), ids(size) {
    std::iota(ids.begin(), ids.end(), 0);
    const WorldDef space{.ground = 0};
    const ParticlesDef pieces{.lifetime = {1e5F, 1e5F}};
    const TrailDef trail;
    const NumberDef number{.merge_window = 1};
    const vec3 up(0, 1, 0);
    const Id debris = world.define_particles(pieces);
    const ChainDef forking{.count = 8,
                           .forks = 1,
                           .trail = world.define_trail(trail),
                           .number = world.define_number(number)};
    chain = world.define_chain(forking);
    world.emit(debris, crowd.points, {&up, size, 0}, 1);

    Id id = HSP_NONE;
    hsp_world_create(&space, &twin);
    hsp_snapshot_create(&twin_saved);
    hsp_camera_create(&view, &twin_camera);
    hsp_world_define_particles(twin, &pieces, &id);
    hsp_world_define_trail(twin, &trail, &id);
    hsp_world_define_number(twin, &number, nullptr, &id);
    hsp_world_define_chain(twin, &forking, &id);
    hsp_world_emit(twin, debris, plain(crowd.points.data()), size, sizeof(vec3), plain(&up), 0, 1,
                   nullptr);
    for (const vec3 origin : crowd.origins) {
      const vec3 min = origin + vec3(1, -1, 1), max = origin + vec3(1.2F, 1, 2);
      world.add_box(min, max);
      hsp_world_add_box(twin, plain(&min), plain(&max), &id);
    }
    world.step(3);
    hsp_world_step(twin, 3);
    world.snapshot(saved);
    hsp_world_snapshot(twin, twin_saved);

    in_cpp();
    in_c();
    std::uint64_t hash = 0;
    hsp_world_state_hash(twin, &hash);
    require(hash == world.state_hash() && world.stats().hits > 0, "the worlds");
  }

  ~Twins() {
    hsp_camera_destroy(twin_camera);
    hsp_snapshot_destroy(twin_saved);
    hsp_world_destroy(twin);
  }

  void in_cpp() {
    world.restore(saved);
    world.set_targets({ids, crowd.points});
    world.fire(chain, crowd.origins);
    world.kick(dash, push);
    world.step(0.4);
    world.draw(camera);
  }

  void in_c() {
    const hsp_targets_def targets{.count = static_cast<std::uint32_t>(ids.size()),
                                  .ids = ids.data(),
                                  .positions = plain(crowd.points.data())};
    hsp_frame frame;
    hsp_world_restore(twin, twin_saved);
    hsp_world_set_targets(twin, &targets);
    hsp_world_fire(twin, chain, plain(crowd.origins.data()), crowd.origins.size(), sizeof(vec3),
                   nullptr, nullptr);
    hsp_world_kick(twin, plain(&dash.start), plain(&dash.end), dash.radius, plain(&push), HSP_NONE,
                   nullptr);
    hsp_world_step(twin, 0.4);
    hsp_world_draw(twin, twin_camera, 1, &frame);
  }

  layouts::Sample crowd;
  std::vector<std::uint64_t> ids;
  Capsule dash{{-9, 0, 0}, {9, 0, 0}, 3};
  vec3 push{9, 2, 0};
  Id chain;

  CameraDef view = arena_camera_def();
  World world{{.ground = 0}};
  Snapshot saved;
  Camera camera{view};
  hsp_world* twin = nullptr;
  hsp_snapshot* twin_saved = nullptr;
  hsp_camera* twin_camera = nullptr;
};

}  // namespace

void add_c_rows() {
  for (const std::size_t size : {2000, 20000}) {
    Comparison<Twins>(
        "Restore, set targets, fire, kick, step, draw", size, 1 / 1.05,
        [=] { return new Twins(size); }, "C")
        .add("ours", &Twins::in_c)
        .add("ours in C++", &Twins::in_cpp);
  }
}
