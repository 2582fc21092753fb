#pragma once

#include "support/support.hpp"

using Frames = std::vector<std::uint32_t>;

inline Frames frames_at(const Flipbook& book, const std::vector<double>& times) {
  Frames frames(times.size());
  book.frame_at(times, frames);
  return frames;
}

inline vec2 uv_at(const Flipbook& book, std::uint32_t frame, vec2 quad) {
  vec2 uv;
  book.uv(frame, quad, {&uv, 1});
  return uv;
}
