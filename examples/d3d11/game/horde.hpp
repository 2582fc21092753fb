#pragma once

#include "dice.hpp"
#include "game/stage.hpp"

/// The game's own entity. hitspark reads the first four fields in place, by stride.
struct Monster {
  uint64_t id;
  double health;
  hsp_vec3 position;
  float radius;

  Species species;
  hsp_vec2 place;
  double age;
  /// 1 when it is struck, and fading to 0.
  float shock;
};

/// Monsters that close in on the hero. Each that dies is replaced far away.
class Horde {
 public:
  explicit Horde(const Stage& stage);

  void step(const Stage& stage, hsp_vec2 hero, float dt);
  void take(const hsp_hit& hit);

  /// Points into `monsters()`.
  hsp_targets_def targets() const;
  const std::vector<Monster>& monsters() const { return monsters_; }

 private:
  Monster spawn(const Stage& stage, hsp_vec2 hero, float least_distance);

  std::vector<Monster> monsters_;
  uint64_t next_id_ = 0;
  Dice dice_{1};
};
