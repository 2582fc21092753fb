#define GLM_FORCE_DEPTH_ZERO_TO_ONE
#include <glm/gtc/matrix_transform.hpp>

#include "peers/peers.hpp"

namespace peers {
namespace {

std::uint8_t classify(glm::vec3 screen, bool in_front, glm::vec2 size) {
  const bool inside = (screen.x >= 0) & (screen.x <= size.x) & (screen.y >= 0) &
                      (screen.y <= size.y) & (screen.z >= 0) & (screen.z <= 1);
  return in_front ? !inside : 2;
}

/// GCC vectorises the loops only when the components are stored one by one.
void put(glm::vec3& to, glm::vec3 value) {
  to.x = value.x;
  to.y = value.y;
  to.z = value.z;
}

}  // namespace

void project_folded(const View& view, std::span<const glm::vec3> points,
                    glm::vec3* __restrict screen, std::uint8_t* __restrict visibility) {
  const glm::vec2 size = view.size;
  const glm::mat4 to_pixels = glm::scale(glm::translate(glm::mat4(1), glm::vec3(size / 2.0F, 0)),
                                         glm::vec3(size.x / 2, -size.y / 2, 1));
  const glm::mat4 folded = to_pixels * view.projection * view.view;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::vec4 clip = folded * glm::vec4(points[i], 1);
    const glm::vec3 pixel = glm::vec3(clip) * (1 / clip.w);
    put(screen[i], pixel);
    visibility[i] = classify(pixel, clip.w > 0, size);
  }
}

}  // namespace peers
