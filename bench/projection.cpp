#include <hitspark.h>

#include "harness.hpp"

namespace {

struct Projection {
  explicit Projection(std::size_t size)
      : points(layouts::make("3D", size, 0, 1).points), screen(size), visibility(size) {
    for (vec3& point : points) point *= 4;
    const CameraDef def = arena_camera_def();
    hsp_camera* made = nullptr;
    hsp_camera_create(&def, &made);
    through_c.reset(made);

    ours();
    const std::vector<vec3> expected = screen;
    const std::vector<hsp_visibility> seen = visibility;
    for (const auto peer : {peers::project_with_glm, peers::project_folded}) {
      peer(view, points, screen.data(), visibility.data());
      std::size_t borderline = 0;
      for (std::size_t i = 0; i < size; ++i) {
        borderline += visibility[i] != seen[i];
        require(seen[i] != HSP_VISIBILITY_ON_SCREEN || glm::distance(screen[i], expected[i]) < 0.1F,
                "pixels");
      }
      require(borderline <= size / 100000, "visibility");
    }
  }

  void ours() { camera.world_to_screen(points, screen, visibility); }
  void with_glm() { peers::project_with_glm(view, points, screen.data(), visibility.data()); }
  void folded() { peers::project_folded(view, points, screen.data(), visibility.data()); }
  void copy() {
    std::memcpy(screen.data(), points.data(), points.size() * sizeof(vec3));
    std::memset(visibility.data(), 0, visibility.size());
  }

  peers::View view = arena_view();
  Camera camera = arena_camera();
  std::unique_ptr<hsp_camera, decltype(&hsp_camera_destroy)> through_c{nullptr, hsp_camera_destroy};
  std::vector<vec3> points, screen;
  std::vector<hsp_visibility> visibility;
};

}  // namespace

void add_projection_rows() {
  for (const std::size_t size : {1000, 100000}) {
    const auto make = [=] { return new Projection(size); };
    Comparison<Projection>("Projection", size, 3, make)
        .add("ours", &Projection::ours)
        .add("glm::project", &Projection::with_glm)
        .add("~glm, folded matrix", &Projection::folded)
        .add("~memcpy", &Projection::copy);
    Comparison<Projection>("Projection", size, 1 / 1.05, make, "C")
        .add("ours",
             [](Projection& data) {
               hsp_camera_world_to_screen(data.through_c.get(),
                                          reinterpret_cast<const hsp_vec3*>(data.points.data()),
                                          data.points.size(), sizeof(vec3),
                                          reinterpret_cast<hsp_vec3*>(data.screen.data()),
                                          data.visibility.data(), nullptr);
             })
        .add("ours in C++", &Projection::ours);
  }
  Comparison<Projection>("Projection", 4000000, 1 / 1.25, [] { return new Projection(4000000); })
      .add("ours", &Projection::ours)
      .add("memcpy", &Projection::copy);
}
