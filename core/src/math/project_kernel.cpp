#include "math/project_kernel.hpp"

#include "base/lanes.hpp"

namespace hitspark {
namespace {

struct Row {
  Vectors scale;
  Floats offset;

  Row(const glm::mat4& matrix, int row)
      : scale(glm::vec3(matrix[0][row], matrix[1][row], matrix[2][row])), offset(matrix[3][row]) {}
  Floats operator()(const Vectors& point) const { return dot(point, scale) + offset; }
};

Mask within(Floats value, Floats min, Floats max) { return (value >= min) & (value <= max); }

template <bool Perspective>
void project_with(const Lens& lens, const std::byte* points, std::size_t count, glm::vec3* screen,
                  hsp_visibility* visibility) {
  const Row to_x(lens.to_screen, 0), to_y(lens.to_screen, 1);
  const Row to_depth(lens.to_screen, 2), to_w(lens.to_screen, 3);
  const Vectors eye(lens.eye);
  const hsp_viewport viewport = lens.viewport;
  const Floats left(viewport.x), right(viewport.x + viewport.width);
  const Floats top(viewport.y), bottom(viewport.y + viewport.height);
  // Rounding can put a point just past a very distant far plane.
  const Floats min_depth(std::min(lens.near_depth, lens.far_depth) - 5e-7F), max_depth(1 + 5e-7F);
  const Floats min_w(lens.min_w), min_front(lens.min_front_depth), max_front(lens.max_front_depth);
  const Vectors parked(glm::vec3(viewport.x - viewport.width - 1e4F,
                                 viewport.y - viewport.height - 1e4F, lens.near_depth));
  const Floats fixed_inverse_w(Perspective ? 0 : 1 / lens.to_screen[3][3]);
  const auto flag = [](std::int32_t value) { return as_floats(Ints(value)); };

  for (std::size_t i = 0; i < count; i += lanes) {
    const Vectors point = load_points(points + i * sizeof(glm::vec3)) - eye;
    const Floats w = to_w(point);
    const Vectors pixel = Vectors(to_x(point), to_y(point), to_depth(point)) *
                          (Perspective ? Floats(1) / w : fixed_inverse_w);
    const Mask in_front = Perspective ? w > min_w : within(pixel.z, min_front, max_front);
    store_points(screen + i, count - i, select(in_front, pixel, parked));
    if (visibility == nullptr) continue;

    const Mask inside = within(pixel.x, left, right) & within(pixel.y, top, bottom) &
                        within(pixel.z, min_depth, max_depth);
    const Floats seen =
        select(inside, flag(HSP_VISIBILITY_ON_SCREEN), flag(HSP_VISIBILITY_OFF_SCREEN));
    store_first(visibility + i, count - i, [&](hsp_visibility* to) {
      store_bytes(to, as_ints(select(in_front, seen, flag(HSP_VISIBILITY_BEHIND))));
    });
  }
}

}  // namespace

template <>
HITSPARK_KERNEL void project<compiled_isa>(const Lens& lens, const std::byte* points,
                                           std::size_t count, glm::vec3* screen,
                                           hsp_visibility* visibility) {
  if (lens.perspective) {
    project_with<true>(lens, points, count, screen, visibility);
  } else {
    project_with<false>(lens, points, count, screen, visibility);
  }
}

}  // namespace hitspark
