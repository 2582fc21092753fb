// A fountain, beside the same one in OGRE and in LÖVE. Those are programs of their own, in
// engines/.
#include <cstdio>

#include "harness.hpp"

namespace {

/// Each side must hold the row's number of particles, to within 3%.
void require_live(double live, std::size_t size) {
  require(std::abs(live / static_cast<double>(size) - 1) < 0.03, "the live particles");
}

/// Particles live for a second on average, fall, shrink and fade. LÖVE's cannot collide, so none
/// do.
struct Fountain {
  explicit Fountain(std::size_t live) : size(live) {
    const Id kind = world.define_particles({.lifetime = {0.5F, 1.5F},
                                            .half_angle = 0.6F,
                                            .speed_scale = {0.5F, 1},
                                            .size_over_life = {2, {1, 0.2F}},
                                            .color = {2, {{1, 1, 1, 1}, {1, 0.3F, 0, 0}}},
                                            .collide = 0});
    world.add_emitter(
        {.particles = kind, .velocity = {0, 8, 0}, .rate = static_cast<double>(size)});
    for (int frame = 0; frame < 120; ++frame) world.step(1.0 / 60);
    world.snapshot(saved);
  }

  Timing ours() {
    world.restore(saved);
    Frame drawn{};
    const double second = seconds_of([&] {
      for (int frame = 0; frame < 60; ++frame) {
        world.step(1.0 / 60);
        drawn = world.draw(camera);
      }
    });
    require_live(drawn.sprite_count, size);
    return {second / 60};
  }

  /// The program prints the mean seconds of the same 60 updates, then its live particles.
  Timing engine(const std::string& program) const {
    const std::string command = program + " " + std::to_string(size);
    // NOLINTNEXTLINE(cert-env33-c): the command is the build's own.
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
    double seconds = 0, live = 0;
    if (!output || std::fscanf(output.get(), "%lf %lf", &seconds, &live) != 2)
      throw std::runtime_error("no answer from " + command + "; ./dev bench sets it up");
    require_live(live, size);
    return {seconds};
  }

  std::size_t size;
  World world;
  Camera camera = arena_camera();
  Snapshot saved;
};

}  // namespace

void add_particle_rows() {
  for (const std::size_t size : {2000, 20000, 100000}) {
    Comparison<Fountain>("Emit, step and draw a fountain", size, 5,
                         [=] { return new Fountain(size); })
        .add_timed("ours", &Fountain::ours)
        .add_timed("OGRE's update",
                   [](Fountain& f) { return f.engine("'" BENCH_PROGRAMS "/ogre_fountain'"); })
        .add_timed("LÖVE's update",
                   [](Fountain& f) { return f.engine("love '" BENCH_SOURCES "/engines/love'"); });
  }
}
