// Drops a path's needless points. A host adds one every frame. Left in, they would make jitter
// denser at higher frame rates, and those within a corner's mitre would fold the inner edge over.
#include "systems/trails/simplify.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/ids.hpp"
#include "systems/trails/path_point.hpp"

namespace hitspark {
namespace {

class Simplifier {
 public:
  Simplifier(const RibbonStyle& style, const PathTable& path, const Ribbon& ribbon,
             std::uint32_t* kept)
      : path_(path),
        kept_(kept),
        two_anchors_(style.two_anchors),
        half_width_(style.half_width),
        sharpest_(style.def.mitre_limit),
        shortest_(shortest_leg(style.def, path[Sections::distance][ribbon.last])),
        tolerance_(std::max<double>(half_width_ / 4, style.def.jitter / 2)) {
    for (std::uint32_t i = ribbon.first; i <= ribbon.last; ++i) {
      kept_[count_++] = i;
      while (count_ > 2 && drop_from_leg(count_ - 3)) {
      }
    }
    while (count_ > 2 && drop_from_leg(count_ - 2)) {
    }
  }

  std::size_t count() const { return count_; }

 private:
  bool inner(std::size_t i) const { return i > 0 && i + 1 < count_; }
  bool removable(std::size_t i) const {
    return inner(i) && path_[PathTable::pinned][kept_[i]] == 0;
  }
  glm::vec3 centre(std::size_t i) const { return path_.vector(Sections::centre, kept_[i]); }
  double leg(std::size_t first) const {
    return path_[Sections::distance][kept_[first + 1]] - path_[Sections::distance][kept_[first]];
  }

  /// The tangent of half the turn at a point. A mitre takes this many half widths from each leg.
  double sharpness(std::size_t i) const {
    if (!inner(i)) return 0;
    const glm::dvec3 in = centre(i) - centre(i - 1);
    const glm::dvec3 out = centre(i + 1) - centre(i);
    const double sine = glm::length(glm::cross(in, out));
    const double openness = std::sqrt(glm::dot(in, in) * glm::dot(out, out)) + glm::dot(in, out);
    return sine < sharpest_ * openness ? sine / openness : sharpest_;
  }

  /// Drops the leg's gentler end, if that is straight, or the leg is too short and hardly moves.
  bool drop_from_leg(std::size_t first) {
    if (!removable(first) && !removable(first + 1)) return false;
    const double late = sharpness(first + 1);
    if (removable(first + 1) && is_straight(late)) {
      // That hardly turns the legs before it, so they need no second look.
      drop(first + 1);
      return false;
    }
    const double early = first == known_ ? known_sharpness_ : sharpness(first);
    known_ = inner(first + 1) ? first + 1 : none;
    known_sharpness_ = late;
    const std::size_t end = first + (!removable(first) || (removable(first + 1) && late <= early));
    const double own = end == first ? early : late;

    const bool too_short = leg(first) < std::max(half_width_ * (early + late), shortest_);
    const double shift = std::min(leg(end - 1), leg(end)) * std::min(2 * own, 1.0);
    if (!is_straight(own) && !(too_short && shift <= tolerance_)) return false;
    drop(end);
    return true;
  }

  bool is_straight(double turn) const { return !two_anchors_ && turn < straight_sharpness; }

  void drop(std::size_t point) {
    for (std::size_t i = point; i + 1 < count_; ++i) std::swap(kept_[i], kept_[i + 1]);
    --count_;
    known_ = none;
  }

  const PathTable path_;
  std::uint32_t* kept_;
  std::size_t count_ = 0;
  /// One leg's end is the next one's start, so the last sharpness is kept.
  std::size_t known_ = none;
  double known_sharpness_ = 0;
  bool two_anchors_;
  double half_width_, sharpest_, shortest_, tolerance_;
};

}  // namespace

void simplify_path(const RibbonStyle& style, const PathTable& path, Ribbon& ribbon,
                   std::uint32_t* kept) {
  const std::size_t count = Simplifier(style, path, ribbon, kept).count();
  const std::uint32_t end = ribbon.last + 1;
  if (count == end - ribbon.first) return;
  float* const distances = path[Sections::distance];
  std::uint32_t last = ribbon.first;
  for (const std::uint32_t from : std::span(kept + 1, count - 1)) {
    const glm::vec3 centre = path.vector(Sections::centre, from);
    const glm::vec3 side = path.vector(Sections::side, from);
    const glm::vec3 turn =
        style.two_anchors ? side - path.vector(Sections::side, last) : glm::vec3(0);
    const auto leg =
        static_cast<float>(leg_length(centre - path.vector(Sections::centre, last), turn));
    // Pinned tiles keep to the distances travelled, whichever points are dropped.
    const float distance = style.tiles_pinned() ? distances[from] : distances[last] + leg;
    if (distance == distances[last]) continue;
    distances[++last] = distance;
    path.set_vector(Sections::centre, last, centre);
    path.set_vector(Sections::side, last, side);
    path[PathTable::pinned][last] = path[PathTable::pinned][from];
  }
  ribbon.last = last;
  path[PathTable::pinned][last] = 1;
  // The rows that are left over have no legs.
  const float per_length = 1 / std::max(distances[last], least_ribbon_length);
  for (std::uint32_t i = ribbon.first; i < end; ++i) {
    path[PathTable::per_length][i] = per_length;
    distances[i] = i <= last ? distances[i] : 0;
  }
}

}  // namespace hitspark
