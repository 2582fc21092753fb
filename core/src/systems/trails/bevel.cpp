// Inside a bevel, the legs are trimmed to meet edge to edge, so nothing is drawn
// twice. Both then end on the centre line, and the quad between their ends is the wedge outside.
#include "systems/trails/bevel.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "base/assert.hpp"
#include "base/dispatch.hpp"
#include "draw/curves.hpp"

namespace hitspark {
namespace {

/// Jitter rests where legs are trimmed, so that is held to this many half widths: a turn of 152
/// degrees.
constexpr float longest_jittered_trim = 4;

class Beveller {
 public:
  Beveller(const Ribbon& ribbon, const Sections& path, const Legs& legs, Sections& out)
      : ribbon_(ribbon), path_(path), legs_(legs), out_(out) {}

  void run() {
    // What the last corner has taken from the leg after it.
    float taken = 0;
    copy(0);
    for (std::size_t i = 1; i < path_.count; ++i) {
      const glm::vec3 own = legs_.vector(Legs::side, i), next = legs_.vector(Legs::side, i + 1);
      const float sharpness = std::sqrt(glm::dot(own - next, own - next) /
                                        std::max(glm::dot(own + next, own + next), 1e-18F));
      const float room =
          std::max(std::min(legs_[Legs::length][i] - taken, legs_[Legs::length][i + 1]), 0.0F);
      taken = ribbon_.half_width() * sharpness;
      // A mitre that is longer than its legs would fold them over.
      if (sharpness * sharpness > sharpest_mitre_squared(ribbon_.style) || taken > room) {
        taken = add_bevel(i, sharpness, room);
      } else {
        copy(i);
      }
    }
  }

 private:
  void copy(std::size_t i) {
    add(path_.vector(Sections::centre, i), path_.vector(Sections::side, i),
        path_[Sections::distance][i], path_[Sections::pinned][i]);
  }

  /// Adds a pinned section that ends a leg of one piece, and returns its number.
  std::size_t add_piece(glm::vec3 centre, glm::vec3 side, float distance) {
    const std::size_t i = out_.count++;
    out_.set_vector(Sections::centre, i, centre);
    out_.set_vector(Sections::side, i, side);
    // Rounding must not turn the distances back.
    out_[Sections::distance][i] = distance_ = std::min(std::max(distance, distance_), length_);
    out_[Sections::top_limit][i] = out_[Sections::bottom_limit][i] = Sections::no_limit;
    out_[Sections::pinned][i] = out_[Sections::parts][i] = 1;
    return i;
  }

  /// The same for a leg that gets its share of the segments.
  std::size_t add(glm::vec3 centre, glm::vec3 side, float distance, float pinned) {
    const float raised = std::max((distance - distance_) * parts_per_unit_, 1.0F) + 0.5F;
    const std::size_t i = add_piece(centre, side, distance);
    out_[Sections::parts][i] = static_cast<float>(static_cast<int>(raised));
    out_[Sections::pinned][i] = pinned;
    return i;
  }

  float half_width_at(float distance) const {
    const TrailDef& style = ribbon_.style;
    return style.width / 2 *
           sample(style.width_over_length, style.width_times, distance * inverse_length_);
  }

  /// Returns what it takes from the next leg, as seen.
  float add_bevel(std::size_t i, float sharpness, float room) {
    HITSPARK_ASSERT(i > 0 && i + 1 < path_.count);
    const float* const distances = path_[Sections::distance];
    const auto fraction = [&](std::size_t leg, float seen) {
      return seen * (1 / std::max(legs_[Legs::length][leg], 1e-30F));
    };
    const auto distance_at = [&](std::size_t end, float part) {
      return distances[i] + (distances[end] - distances[i]) * part;
    };
    const bool jittered = ribbon_.style.jitter > 0;
    if (jittered) room = std::min(room, longest_jittered_trim * ribbon_.half_width());

    // The inner edges cross at about the sharpness times the legs' mean half width. On a taper,
    // the widths depend on where that is: one secant step finds it.
    const float start_width = half_width_at(distances[i]);
    float setback = std::min(sharpness * start_width, room);
    float own_width = start_width, next_width = start_width;
    if (ribbon_.style.rails > 2 && setback > 0) {
      const auto measure = [&] {
        own_width = half_width_at(distance_at(i - 1, fraction(i, setback)));
        next_width = half_width_at(distance_at(i + 1, fraction(i + 1, setback)));
      };
      measure();
      const float slope = sharpness * ((own_width + next_width) / 2 - start_width) / setback;
      setback = std::min(sharpness * start_width / (1 - std::min(slope, 0.0F)), room);
      measure();
    }
    // The wider leg is met sooner.
    const float slack = std::min(setback, room - setback);
    const float skew = std::clamp((own_width - next_width) / (2 * sharpness), -slack, slack);

    const glm::vec3 corner = path_.vector(Sections::centre, i);
    const glm::vec3 ahead = path_.vector(Sections::centre, i - 1);
    const glm::vec3 behind = path_.vector(Sections::centre, i + 1);
    const glm::vec3 own = legs_.vector(Legs::side, i), next = legs_.vector(Legs::side, i + 1);
    float* const inner = out_[top_is_inside(i) ? Sections::top_limit : Sections::bottom_limit];
    const float limit_per_width =
        setback / std::max(sharpness * (own_width + next_width) * ribbon_.style.width / 4, 1e-18F);
    const float before = fraction(i, setback - skew), after = fraction(i + 1, setback + skew);
    const glm::vec3 start = lerp(corner, ahead, before), end = lerp(corner, behind, after);

    add(start, own, distance_at(i - 1, before), 1);
    inner[add_piece(start, own, distance_)] = limit_per_width * own_width;
    // Jitter would take the legs off their seam.
    const auto add_trimmed = [&](glm::vec3 centre, glm::vec3 side, float distance) {
      return jittered ? add_piece(centre, side, distance) : add(centre, side, distance, 1);
    };
    inner[add_trimmed(corner, own, distances[i])] = 0;
    inner[add_piece(corner, next, distance_)] = 0;
    inner[add_trimmed(end, next, distance_at(i + 1, after))] = limit_per_width * next_width;
    add_piece(end, next, distance_);
    return setback + skew;
  }

  /// Each side is a quarter turn from its leg, so two sides turn as their legs do.
  bool top_is_inside(std::size_t i) const {
    const glm::vec3 own = legs_.vector(Legs::side, i), next = legs_.vector(Legs::side, i + 1);
    return glm::dot(glm::cross(own, next), legs_.normal) < 0;
  }

  const Ribbon& ribbon_;
  const Sections& path_;
  const Legs& legs_;
  Sections& out_;
  const float length_ = path_.length(), inverse_length_ = 1 / length_;
  const float parts_per_unit_ = static_cast<float>(ribbon_.style.segments) / length_;
  /// Of the last section added.
  float distance_ = 0;
};

}  // namespace

HITSPARK_FLATTEN void bevel_corners(const Ribbon& ribbon, const Sections& path, const Legs& legs,
                                    Sections& out) {
  Beveller(ribbon, path, legs, out).run();
}

}  // namespace hitspark
