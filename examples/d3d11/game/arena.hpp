#pragma once

#include "game/cast.hpp"
#include "game/effects.hpp"
#include "game/hero.hpp"
#include "game/horde.hpp"

/// One fight: the hero, the horde, and the hitspark world between them.
class Arena {
 public:
  explicit Arena(std::unique_ptr<Stage> stage);

  void step(const Controls& controls, float dt);
  void draw(Renderer& renderer, ID3D11RenderTargetView* target, Size size);

 private:
  void move_hero(const Controls& controls, float dt);
  void react_to_hits();

  std::unique_ptr<Stage> stage_;
  Owned<hsp_world> world_;
  Owned<hsp_camera> camera_ = create_camera({});
  Effects effects_;
  Cast cast_;
  Hero hero_;
  Horde horde_;
  hsp_id weapon_ = HSP_NONE;
  /// The trail of the dash that is under way, if any.
  hsp_id wake_ = HSP_NONE;
};
