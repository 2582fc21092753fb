#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "peers/peers.hpp"

namespace peers {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr std::size_t block = 512;

std::uint64_t pcg_state = 1;

/// O'Neill's PCG32, XSH RR.
void fill_pcg(std::span<float> fractions) {
  std::uint64_t state = pcg_state;
  for (float& fraction : fractions) {
    state = state * 6364136223846793005 + 1442695040888963407;
    const auto word = std::rotr(static_cast<std::uint32_t>((state >> 18 ^ state) >> 27),
                                static_cast<int>(state >> 59));
    fraction = static_cast<float>(word >> 8) * 0x1p-24F;
  }
  pcg_state = state;
}

/// Separate loops, because the compiler would merge the two calls into one that has no vector form.
void sines_and_cosines(const std::array<float, block>& angles, std::array<float, block>& sines,
                       std::array<float, block>& cosines) {
  for (std::size_t i = 0; i < block; ++i) sines[i] = std::sin(angles[i]);
  for (std::size_t i = 0; i < block; ++i) cosines[i] = std::cos(angles[i]);
}

}  // namespace

void scatter_pcg(float speed, float half_angle, std::span<glm::vec2> out) {
  std::array<float, block> angles, sines, cosines;
  for (std::size_t first = 0; first < out.size(); first += block) {
    fill_pcg(angles);
    for (float& angle : angles) angle = (2 * angle - 1) * half_angle;
    sines_and_cosines(angles, sines, cosines);
    const std::size_t count = std::min(block, out.size() - first);
    for (std::size_t i = 0; i < count; ++i)
      out[first + i] = glm::vec2(cosines[i], sines[i]) * speed;
  }
}

void scatter_pcg(float speed, float half_angle, std::span<glm::vec3> out) {
  const float reach = 1 - std::cos(half_angle);
  std::array<float, block> depths, angles, sines, cosines;
  for (std::size_t first = 0; first < out.size(); first += block) {
    fill_pcg(depths);
    fill_pcg(angles);
    for (float& angle : angles) angle *= turn;
    sines_and_cosines(angles, sines, cosines);
    const std::size_t count = std::min(block, out.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const float drop = depths[i] * reach, radius = std::sqrt(drop * (2 - drop));
      out[first + i] = glm::vec3(radius * cosines[i], 1 - drop, radius * sines[i]) * speed;
    }
  }
}

}  // namespace peers
