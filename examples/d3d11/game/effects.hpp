#pragma once

#include "game/stage.hpp"

/// The game's definitions in one world.
struct Effects {
  Effects(hsp_world* world, const Stage& stage);

  hsp_id debris;
  /// The burst of light on a monster that is struck.
  hsp_id flash;
  /// The light that a hit throws on the floor or wall.
  hsp_id light;
  hsp_id flames;
  /// The streak behind a dash.
  hsp_id wake;
  hsp_id lightning;
};
