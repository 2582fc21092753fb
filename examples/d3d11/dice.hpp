#pragma once

#include <random>

/// Random numbers that repeat from run to run. std's distributions differ between compilers.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) / (1 << 24);
  }

 private:
  std::mt19937 engine_;
};
