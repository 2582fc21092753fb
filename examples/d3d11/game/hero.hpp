#pragma once

#include "game/stage.hpp"

struct Controls {
  /// The way to go on the map, of any length.
  hsp_vec2 move{};
  bool dash = false;
};

struct Hero {
  static constexpr float run_speed = 5;
  static constexpr float dash_speed = 24;
  static constexpr float dash_duration = 0.2F;

  bool dashing() const { return dash_left > 0; }

  void step(const Stage& stage, const Controls& controls, float dt) {
    const bool running = length(controls.move) > 0;
    dash_left -= dt;
    if (!dashing()) {
      if (running) heading = direction(controls.move);
      if (controls.dash) dash_left = dash_duration;
    }
    if (!dashing() && !running) return;
    place = stage.confine(place + heading * ((dashing() ? dash_speed : run_speed) * dt));
    time_afoot += dt;
  }

  hsp_vec2 place{};
  hsp_vec2 heading{1, 0};
  float dash_left = 0;
  /// The clock of his flipbook, which stops when he does.
  double time_afoot = 0;
};
