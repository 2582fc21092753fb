// Curves and gradients at a share from 0 to 1, for a float or a batch of floats.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "hitspark/types.h"

namespace hitspark {

inline float saturate_one(float value) { return std::min(std::max(value, 0.0F), 1.0F); }

/// Adds up each stretch's rise, as far as `share` has covered it. That takes no table look-up.
/// `saturate` clamps a T to between 0 and 1.
template <class T, class Key, class Saturate>
T sample_keys(std::uint32_t count, const Key& key, T share, const Saturate& saturate) {
  const T position = share * T(static_cast<float>(count - 1));
  T value(key(0));
  for (std::uint32_t i = 1; i < count; ++i) {
    value = value + saturate(position - T(static_cast<float>(i - 1))) * T(key(i) - key(i - 1));
  }
  return value;
}

template <class T, class Saturate>
T sample(const hsp_curve& curve, T share, const Saturate& saturate) {
  return sample_keys(
      curve.count, [&](std::uint32_t i) { return curve.keys[i]; }, share, saturate);
}

/// Red, green, blue and alpha.
template <class T, class Saturate>
std::array<T, 4> sample(const hsp_gradient& gradient, T share, const Saturate& saturate) {
  const auto channel = [&](float hsp_color::*member) {
    return sample_keys(
        gradient.count, [&](std::uint32_t i) { return gradient.keys[i].*member; }, share, saturate);
  };
  return {channel(&hsp_color::r), channel(&hsp_color::g), channel(&hsp_color::b),
          channel(&hsp_color::a)};
}

/// Clears the keys past the count, so that equal curves hash equally.
template <class Keys>
void clear_unused_keys(Keys& keys) {
  for (std::size_t i = keys.count; i < std::size(keys.keys); ++i) keys.keys[i] = {};
}

}  // namespace hitspark
