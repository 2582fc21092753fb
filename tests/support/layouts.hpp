// Seeded point sets, from the ordinary to the awkward, for the tests and the benchmarks.
#pragma once

#include <array>
#include <cmath>
#include <glm/vec3.hpp>
#include <random>
#include <string_view>
#include <vector>

namespace layouts {

constexpr std::array<std::string_view, 15> names{
    "uniform XY", "uniform XZ", "horde XY", "horde XZ", "islands", "ring",   "line",    "3D",
    "terrain",    "outlier",    "one spot", "far away", "lattice", "tripod", "doubling"};

class Generator {
 public:
  explicit Generator(unsigned seed) : engine_(seed) {
    for (glm::vec3& clump : clumps_) clump = {between(-1, 1), between(-1, 1), 0};
  }

  glm::vec3 point(std::string_view layout, std::size_t index) {
    if (layout.starts_with("uniform")) return in_plane(layout, square(100));
    if (layout.starts_with("horde")) return in_plane(layout, horde());
    if (layout == "islands") return clumps_[engine_() % 8] * 5000.0F + blob(2);
    if (layout == "ring") {
      const float angle = between(0, 6.2831853F);
      return glm::vec3(std::cos(angle), std::sin(angle), 0) * between(99.9F, 100.1F);
    }
    if (layout == "line") return glm::vec3(0.6F, 0.8F, 0) * between(-1000, 1000);
    if (layout == "3D") return square(50) + glm::vec3(0, 0, between(-50, 50));
    if (layout == "terrain") {
      const glm::vec3 flat = square(100);
      return {flat.x, 12 * std::sin(flat.x / 17) * std::cos(flat.y / 23), flat.y};
    }
    if (layout == "outlier") return index == 0 ? glm::vec3(1e9F, -3e8F, 7e8F) : square(10);
    if (layout == "one spot") return index % 10 == 9 ? square(3) : glm::vec3(1, 2, 0);
    if (layout == "far away") return square(20) + glm::vec3(1e6F, -1e6F, 1e6F);
    if (layout == "lattice") return {engine_() % 40, engine_() % 40, engine_() % 2};
    glm::vec3 on_axis(0);
    on_axis[static_cast<int>(index % 3)] =
        layout == "tripod" ? between(0, 100) : std::exp2(between(-120, 58));
    return on_axis;
  }

 private:
  float between(float min, float max) { return std::uniform_real_distribution(min, max)(engine_); }
  glm::vec3 square(float half) { return {between(-half, half), between(-half, half), 0}; }
  glm::vec3 blob(float sigma) { return {normal_(engine_) * sigma, normal_(engine_) * sigma, 0}; }

  static glm::vec3 in_plane(std::string_view layout, glm::vec3 xy) {
    return layout.ends_with("XZ") ? glm::vec3(xy.x, 0, xy.y) : xy;
  }

  /// 70% around the player, 30% in eight clumps nearby, and one in a thousand far away.
  glm::vec3 horde() {
    const float lot = between(0, 1);
    if (lot < 0.001F) return square(3000);
    return lot < 0.7F ? blob(15) : clumps_[engine_() % 8] * 45.0F + blob(2.5F);
  }

  std::mt19937 engine_;
  std::normal_distribution<float> normal_;
  std::array<glm::vec3, 8> clumps_{};
};

struct Sample {
  std::vector<glm::vec3> points, origins;
};

/// The origins follow the same layout as the points.
inline Sample make(std::string_view layout, std::size_t points, std::size_t origins,
                   unsigned seed) {
  Generator generator(seed);
  Sample sample;
  for (std::size_t i = 0; i < points + origins; ++i) {
    (i < points ? sample.points : sample.origins).push_back(generator.point(layout, i));
  }
  return sample;
}

}  // namespace layouts
