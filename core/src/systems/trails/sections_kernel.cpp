// Works out a ribbon's cross sections in SIMD.
#include "systems/trails/sections_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "systems/trails/sections_simd.hpp"
#include "systems/trails/simplify.hpp"

namespace hitspark {
namespace {

/// The least length whose square is a normal float.
constexpr float least_length = 1e-18F;

/// From -1 to 1. Two rounds of multiplying and folding are random enough for the eye.
Floats noise(std::uint64_t key, Ints numbers) {
  Ints high, low;
  multiply_wide(numbers + splat(static_cast<std::uint32_t>(key)), splat(0xD2511F53), high, low);
  multiply_wide(high ^ low ^ splat(static_cast<std::uint32_t>(key >> 32)), splat(0xCD9E8D57), high,
                low);
  return to_floats(high ^ low) * Floats(0x1p-31F);
}

Floats inverse_of(Floats length) {
  return divide(Floats(1), simd_max(length, Floats(least_length)));
}

Floats squared(Floats value) { return value * value; }

Vectors unit_lanes(const Vectors& v) { return v * inverse_of(square_root(dot(v, v))); }

}  // namespace

template <>
HITSPARK_KERNEL void find_legs<compiled_isa>(const Ribbon& ribbon, const View& view,
                                             const Sections& path, const Legs& legs) {
  const View::Axes& axes = view.axes[ribbon.style.facing];
  const glm::vec3 normal = legs.normal;
  const bool facing = ribbon.style.facing == HSP_FACING_CAMERA;
  const bool radial = facing && view.camera.transform().perspective;
  const float depth = glm::dot(normal, view.forward);
  // An oblique camera shows a leg where it falls on the screen's plane along the line of sight.
  const Vectors sight(facing && !radial && depth != 0 ? view.forward / depth : normal);

  std::uint32_t end_on = 0;
  for (std::size_t i = 1; i < path.count; i += simd_width) {
    const Vectors ahead = load_vectors(path, Sections::centre, i - 1);
    const Vectors leg = ahead - load_vectors(path, Sections::centre, i);
    const Vectors across =
        radial ? cross(unit_lanes(ahead - view.eye) * Floats(depth < 0 ? -1.0F : 1.0F), leg)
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
  for (std::size_t column = 0; column < Legs::column_count; ++column) {
    legs[column][path.count] = legs[column][path.count - 1];
  }
}

template <>
HITSPARK_KERNEL bool may_simplify<compiled_isa>(const Ribbon& ribbon, const Sections& path) {
  // In lengths of the path, so that no product overflows. The margins cover rounding.
  const float scale = 1 / std::max(path.length(), least_length);
  const Floats zero(0), straight(ribbon.two_anchors ? 0 : 2.2F * straight_sharpness);
  const Floats shortest(1.1F * shortest_leg(ribbon, 1)), mitre(1.1F * ribbon.half_width() * scale);
  const Floats two_longest_mitres = mitre * (2 * ribbon.style.mitre_limit);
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

template <>
HITSPARK_KERNEL bool mitre_corners<compiled_isa>(const Ribbon& ribbon, const Sections& path,
                                                 const Legs& legs) {
  const Floats sharpest(sharpest_mitre_squared(ribbon.style)), two_mitres(2 * ribbon.half_width());
  path.set_vector(Sections::side, 0, legs.vector(Legs::side, 1));
  std::uint32_t tight = 0;
  for (std::size_t i = 1; i < path.count; i += simd_width) {
    const Vectors own = load_vectors(legs, Legs::side, i);
    const Vectors next = load_vectors(legs, Legs::side, i + 1);
    // The sharpness squared is `apart` over `together`.
    const Floats apart = dot(own - next, own - next), together = dot(own + next, own + next);
    store_vectors(path, Sections::side, i, (own + next) * inverse_of(together * 0.5F));
    const Floats room = simd_min(load(legs[Legs::length] + i), load(legs[Legs::length] + i + 1));
    tight |= to_bits((apart > sharpest * together) |
                     (squared(two_mitres) * apart > squared(room) * together)) &
             mask_of_first(path.count - i);
  }
  return tight != 0;
}

template <>
HITSPARK_KERNEL bool share_segments<compiled_isa>(const Ribbon& ribbon, const Sections& path) {
  const auto segments = static_cast<float>(ribbon.style.segments);
  const Floats per_unit(segments / path.length());
  path[Sections::parts][0] = 1;
  std::uint32_t several = 0;
  for (std::size_t i = 1; i < path.count; i += simd_width) {
    const Floats leg = load(path[Sections::distance] + i) - load(path[Sections::distance] + i - 1);
    const Floats parts = to_floats(truncate(clamp(leg * per_unit, 1, segments) + Floats(0.5F)));
    store(path[Sections::parts] + i, parts);
    several |= to_bits(parts > Floats(1)) & mask_of_first(path.count - i);
  }
  return several != 0;
}

template <>
HITSPARK_KERNEL void cut_sections<compiled_isa>(const Sections& joints, Sections& out) {
  const Floats zero(0);
  const FloatColumns from{joints.values, joints.stride}, to{out.values, joints.stride};
  HITSPARK_ASSERT(out.stride == joints.stride);
  const auto for_each_column = [&](const auto& visit) {
    HITSPARK_UNROLL
    for (std::size_t column = 0; column <= Sections::distance; ++column) visit(column);
    if (!joints.limited) return;
    visit(Sections::top_limit);
    visit(Sections::bottom_limit);
  };
  std::size_t count = 0;
  for (std::size_t joint = 0; joint < joints.count;) {
    // Joints are copied a batch at a time, up to one whose leg has sections to go before it.
    const std::uint32_t whole = to_bits(load(from[Sections::parts] + joint + 1) == Floats(1));
    const std::size_t run =
        std::min({std::size_t{1} + std::countr_one(whole), simd_width, joints.count - joint});
    const auto copy = [&](std::size_t column) {
      store(to[column] + count, load(from[column] + joint));
    };
    for_each_column(copy);
    copy(Sections::pinned);
    joint += run;
    count += run;
    if (joint == joints.count) break;

    const auto inside = static_cast<std::uint32_t>(from[Sections::parts][joint]) - 1;
    const Floats step(1 / from[Sections::parts][joint]);
    for (std::uint32_t part = 0; part < inside; part += simd_width) {
      const Floats along = to_floats(splat(part + 1) + lane_indices()) * step;
      for_each_column([&](std::size_t column) {
        const Floats ahead(from[column][joint - 1]);
        store(to[column] + count + part, ahead + (Floats(from[column][joint]) - ahead) * along);
      });
      store(to[Sections::pinned] + count + part, zero);
    }
    count += inside;
  }
  out.count = count;
  out.limited = joints.limited;
}

template <>
HITSPARK_KERNEL void jitter_sections<compiled_isa>(const Ribbon& ribbon, const Sections& sections) {
  // On a ribbon that is still short, the full jitter would only scribble.
  const float jitter = std::min(
      ribbon.style.jitter, 1.5F * sections.length() / static_cast<float>(ribbon.style.segments));
  const Floats zero(0);
  for (std::uint32_t i = 0; i < sections.count; i += simd_width) {
    const Vectors side = load_vectors(sections, Sections::side, i);
    Floats shift = noise(ribbon.jitter_key, splat(i) + lane_indices()) * jitter;
    if (ribbon.two_anchors) shift = shift * inverse_of(square_root(dot(side, side)));
    shift = select(load(sections[Sections::pinned] + i) == zero, shift, zero);
    store_vectors(sections, Sections::centre, i,
                  load_vectors(sections, Sections::centre, i) + side * shift);
  }
}

}  // namespace hitspark
