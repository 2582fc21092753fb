// Measures the legs and corners of paths in SIMD.
#include "systems/trails/sections_kernel.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "systems/trails/sections_simd.hpp"
#include "systems/trails/simplify.hpp"

namespace hitspark {
namespace {

Vectors unit_lanes(const Vectors& v) { return v * inverse_of(square_root(dot(v, v))); }

bool may_simplify(const RibbonStyle& style, const Ribbon& ribbon) {
  const Sections path = ribbon.path;
  // In lengths of the path, so that no product overflows. The margins cover rounding.
  const float scale = 1 / std::max(path.length(), least_length);
  const Floats zero(0), straight(ribbon.two_anchors ? 0 : 2.2F * straight_sharpness);
  const Floats shortest(1.1F * shortest_leg(style, 1)), mitre(1.1F * ribbon.half_width * scale);
  const Floats two_longest_mitres = mitre * (2 * style.mitre_limit);
  std::uint32_t needless = 0, loose = 0;
  for (std::size_t i = 1; i + 1 < path.count; i += simd_width) {
    const Vectors at = load_vectors(path, Sections::centre, i);
    const Vectors in = (at - load_vectors(path, Sections::centre, i - 1)) * Floats(scale);
    const Vectors out = (load_vectors(path, Sections::centre, i + 1) - at) * Floats(scale);
    const float* const distances = path[Sections::distance] + i;
    const Floats leg =
        simd_min(load(distances) - load(distances - 1), load(distances + 1) - load(distances)) *
        scale;

    // The tangent of a turn is at least twice its sharpness, and takes no root.
    const Vectors turn = cross(in, out);
    const Floats sine_squared = dot(turn, turn), cosine = simd_max(dot(in, out), zero);
    const Mask is_straight = sine_squared < squared(straight * cosine);
    const Mask crowded =
        (squared(leg * cosine) <= squared(mitre) * sine_squared) & (leg < two_longest_mitres);
    const std::uint32_t inner = mask_of_first(path.count - 1 - i);
    needless |= to_bits(is_straight | crowded | (leg < shortest)) & inner;
    loose |= to_bits(load(path[Sections::pinned] + i) == zero) & inner;
  }
  return needless != 0 && loose != 0;
}

void find_legs(const RibbonStyle& style, const View& view, std::span<const Ribbon> ribbons) {
  const View::Axes& axes = view.axes[style.facing];
  const glm::vec3 normal = normal_of(axes);
  const bool facing = style.facing == HSP_FACING_CAMERA;
  const bool radial = facing && view.camera.transform().perspective;
  const float depth = glm::dot(normal, view.forward);
  // An oblique camera shows a leg where it falls on the screen's plane along the line of sight.
  const Vectors sight(facing && !radial && depth != 0 ? view.forward / depth : normal),
      eye(view.eye);
  const Floats handedness(depth < 0 ? -1.0F : 1.0F);

  for (const Ribbon& ribbon : ribbons) {
    if (ribbon.two_anchors) continue;
    const Sections path = ribbon.path;
    const Legs legs = ribbon.legs;
    std::uint32_t end_on = 0;
    for (std::size_t i = 1; i < path.count; i += simd_width) {
      const Vectors ahead = load_vectors(path, Sections::centre, i - 1);
      const Vectors leg = ahead - load_vectors(path, Sections::centre, i);
      const Vectors across = radial ? cross(unit_lanes(ahead - eye) * handedness, leg)
                                    : cross(normal, leg - sight * dot(leg, normal));
      const Floats length = square_root(dot(across, across));
      store_vectors(legs, Legs::side, i, across * inverse_of(length));
      store(legs[Legs::length] + i, length);
      end_on |= to_bits(length < Floats(least_length)) & mask_of_first(path.count - i);
    }

    // A leg that points at the camera has no side of its own.
    for (std::size_t i = 1; end_on != 0 && i < path.count; ++i) {
      if (legs[Legs::length][i] >= least_length) continue;
      legs.set_vector(Legs::side, i, i > 1 ? legs.vector(Legs::side, i - 1) : -axes.down);
    }
    for (std::size_t column = 0; column <= Legs::length; ++column) {
      legs[column][path.count] = legs[column][path.count - 1];
    }
  }
}

}  // namespace

template <>
HITSPARK_KERNEL void find_needless_points<compiled_isa>(const RibbonStyle& style,
                                                        std::span<Ribbon> ribbons) {
  for (Ribbon& ribbon : ribbons) ribbon.needs_simplifying = may_simplify(style, ribbon);
}

template <>
HITSPARK_KERNEL void mitre_corners<compiled_isa>(const RibbonStyle& style, const View& view,
                                                 std::span<Ribbon> ribbons) {
  find_legs(style, view, ribbons);
  const Floats sharpest(sharpest_mitre_squared(style));
  for (Ribbon& ribbon : ribbons) {
    if (ribbon.two_anchors) continue;
    const Sections path = ribbon.path;
    const Legs legs = ribbon.legs;
    const Floats two_mitres(2 * ribbon.half_width);
    path.set_vector(Sections::side, 0, legs.vector(Legs::side, 1));
    legs[Legs::sharpness][0] = 0;
    std::uint32_t tight = 0;
    for (std::size_t i = 1; i < path.count; i += simd_width) {
      const Vectors own = load_vectors(legs, Legs::side, i);
      const Vectors next = load_vectors(legs, Legs::side, i + 1);
      const Floats per_half = inverse_of(dot(own + next, own + next) * 0.5F);
      const Floats sharpness = square_root(dot(own - next, own - next) * 0.5F * per_half);
      const Floats room = simd_min(load(legs[Legs::length] + i), load(legs[Legs::length] + i + 1));
      store_vectors(path, Sections::side, i, (own + next) * per_half);
      store(legs[Legs::sharpness] + i, sharpness);
      tight |= to_bits((squared(sharpness) > sharpest) | (two_mitres * sharpness > room)) &
               mask_of_first(path.count - i);
    }
    ribbon.needs_bevels = tight != 0;
  }
}

}  // namespace hitspark
