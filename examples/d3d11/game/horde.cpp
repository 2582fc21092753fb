#include "game/horde.hpp"

#include <numbers>

namespace {

/// Metres from the hero, out of his sight.
constexpr float spawn_distance = 20;

/// The velocity that moves `place` out to `room` metres from `other`.
hsp_vec2 make_room(hsp_vec2 place, hsp_vec2 other, float room) {
  constexpr float stiffness = 4;
  return direction(place - other) * (std::max(room - length(place - other), 0.0F) * stiffness);
}

}  // namespace

Horde::Horde(const Stage& stage) {
  while (monsters_.size() < stage.monster_count) monsters_.push_back(spawn(stage, {}, 5));
}

Monster Horde::spawn(const Stage& stage, hsp_vec2 hero, float least_distance) {
  const Species& species = stage.species[next_id_ % stage.species.size()];
  hsp_vec2 place = hero;
  while (length(place - hero) < least_distance) {
    const float angle = dice_.between(0, 2 * std::numbers::pi_v<float>);
    const float distance = dice_.between(least_distance, spawn_distance + 4);
    place = stage.confine(hero + hsp_vec2{std::cos(angle), std::sin(angle)} * distance);
  }
  // An id names one life, so that a bolt never mistakes the newcomer for the one that it chased.
  return {.id = next_id_++,
          .health = species.health,
          .position = stage.to_world(place),
          .radius = 0.2F * species.size,
          .species = species,
          .place = place,
          .age = dice_.between(0, 1),
          .shock = 0};
}

void Horde::step(const Stage& stage, hsp_vec2 hero, float dt) {
  for (Monster& monster : monsters_) {
    if (monster.health <= 0) monster = spawn(stage, hero, spawn_distance);

    hsp_vec2 velocity = direction(hero - monster.place) * monster.species.speed;
    velocity = velocity + make_room(monster.place, hero, 3);
    for (const Monster& other : monsters_) {
      const float room = 0.68F * (monster.species.size + other.species.size);
      velocity = velocity + make_room(monster.place, other.place, room);
    }
    // One that has been struck stands stunned for a moment.
    monster.place = stage.confine(monster.place + velocity * (dt * (1 - monster.shock)));
    monster.position = stage.to_world(monster.place);
    monster.age += dt;
    monster.shock = std::max(monster.shock - 3 * dt, 0.0F);
  }
}

void Horde::take(const hsp_hit& hit) {
  Monster& monster = *std::ranges::find(monsters_, hit.target, &Monster::id);
  monster.health -= hit.damage;
  monster.shock = 1;
}

hsp_targets_def Horde::targets() const {
  const Monster& first = monsters_.front();
  return {.count = static_cast<uint32_t>(monsters_.size()),
          .ids = &first.id,
          .positions = &first.position,
          .radius = &first.radius,
          .health = &first.health,
          .ids_stride = sizeof(Monster),
          .positions_stride = sizeof(Monster),
          .radius_stride = sizeof(Monster),
          .health_stride = sizeof(Monster)};
}
