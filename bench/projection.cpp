#include "harness.hpp"

namespace {

struct Projection {
  explicit Projection(std::size_t size)
      : points(layouts::make("3D", size, 0, 1).points), screen(size), visibility(size) {
    for (vec3& point : points) point *= 4;
    ours();
    const std::vector<vec3> expected = screen;
    const std::vector<hsp_visibility> seen = visibility;
    folded();
    for (std::size_t i = 0; i < size; ++i) {
      require(seen[i] != HSP_VISIBILITY_ON_SCREEN || glm::distance(screen[i], expected[i]) < 0.1F,
              "pixels");
    }
    require(visibility == seen, "visibility");
  }

  void ours() { camera.world_to_screen(points, screen, visibility); }
  void folded() { peers::project_folded(view, points, screen.data(), visibility.data()); }

  peers::View view = arena_view();
  Camera camera = arena_camera();
  std::vector<vec3> points, screen;
  std::vector<hsp_visibility> visibility;
};

}  // namespace

void add_projection_rows() {
  Comparison<Projection>("Projection", 10000, 0, [] { return new Projection(10000); })
      .add("ours", &Projection::ours)
      .add("glm, folded matrix", &Projection::folded);
}
