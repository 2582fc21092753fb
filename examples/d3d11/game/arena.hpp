#pragma once

#include <string_view>

#include "game/arsenal.hpp"
#include "game/cast.hpp"
#include "game/hero.hpp"
#include "game/horde.hpp"

/// One fight: the hero, the horde, and the hitspark world between them.
class Arena {
 public:
  /// Starts with the library's presets.
  explicit Arena(std::unique_ptr<Stage> stage);

  /// Loads the text of a definitions file. Ids stay the same, so the fight goes on.
  void define(std::string_view text);

  void step(const Controls& controls, float dt);
  void draw(Renderer& renderer, ID3D11RenderTargetView* target, Size size);

  const hsp_world* world() const { return world_.get(); }
  size_t level() const { return arsenal_.level(); }

 private:
  void move_hero(const Controls& controls, float dt);
  void react_to_hits();

  std::unique_ptr<Stage> stage_;
  Owned<hsp_world> world_;
  Owned<hsp_camera> camera_ = create_camera({});
  Cast cast_;
  Hero hero_;
  Horde horde_;
  Arsenal arsenal_;
  /// The trail of the dash that is under way, if any.
  hsp_id wake_ = HSP_NONE;
};
