// Seeded battles of strikes, chains and procs, held to the brute-force oracle.
#include "core/systems/combat/oracle.hpp"

#include <random>
#include <set>

namespace {

class SceneMaker {
 public:
  /// The shots come in runs of `alike` that share an attack.
  SceneMaker(unsigned seed, int bodies, int shots, int alike)
      : engine_(seed), flat_(seed % 2 == 0) {
    const double crowd = bodies;
    half_ = static_cast<int>(32 * (flat_ ? 0.7 * std::sqrt(crowd) : 0.9 * std::cbrt(crowd)));
    scene.plane = flat_ ? HSP_PLANE_XY : HSP_PLANE_NONE;
    if (seed % 3 != 0) add_walls(2 + bodies / 200);
    add_bodies(bodies, seed % 4 < 2);
    add_attacks();
    for (int i = 0; i < shots; ++i) {
      scene.volley.push_back(shot());
      scene.volley[i].attack = scene.volley[i - i % alike].attack;
    }
    for (int i = 0; i < 2 + shots / 6; ++i) {
      scene.weapons.push_back(shot());
      scene.weapons.back().def.delay = (6 * i + 1) / 128.0;
      scene.weapons.back().weapon = i;
    }
  }

  oracle::Scene scene;

 private:
  int below(int limit) { return static_cast<int>(engine_() % limit); }
  float lattice(int min, int max) { return static_cast<float>(min + below(max - min + 1)) / 32; }
  double real(double min, double max) { return min + (max - min) * below(1000003) / 1000003; }
  vec3 point(int half) {
    return {lattice(-half, half), lattice(-half, half), flat_ ? 0 : lattice(-half, half)};
  }

  /// A point that is outside the walls, and has not been given before.
  vec3 free_point() {
    for (;;) {
      const vec3 p = point(half_);
      const bool walled = std::ranges::any_of(scene.walls, [&](const oracle::Wall& wall) {
        return glm::clamp(p, wall.min, wall.max) == p;
      });
      if (!walled && used_.insert({p.x, p.y, p.z}).second) return p;
    }
  }

  /// Their faces lie off the lattice.
  void add_walls(int count) {
    for (int i = 0; i < count; ++i) {
      const vec3 centre = point(half_);
      vec3 half{lattice(30, 90) + 0.0113F, lattice(30, 90) + 0.0171F, lattice(30, 90) + 0.0137F};
      half[below(flat_ ? 2 : 3)] = 0.2071F;
      scene.walls.push_back({centre - half, centre + half});
    }
  }

  void add_bodies(int count, bool boss) {
    std::uint64_t id = 0;
    for (int i = 0; i < count; ++i) {
      id += 1 + below(1000);
      scene.bodies.push_back({id, free_point(), below(4) == 0 ? 0 : lattice(4, 20),
                              below(20) == 0 ? 0 : real(3, 60), below(3) == 0 ? real(0, 6) : 0,
                              below(3) == 0 ? real(0.5, 2) : 1, 1U + below(3)});
    }
    if (!boss) return;
    scene.bodies[count / 2].radius = lattice(half_ / 2, half_);
    scene.bodies[count / 2].health = real(200, 4000);
  }

  template <class Def>
  Def with_damage(Def def) {
    def.power = real(4, 14);
    def.falloff = below(2) == 0 ? 1 : real(0.7, 1.1);
    def.team_mask = below(3) == 0 ? 1 + below(2) : ~0U;
    def.ignore_walls = below(5) == 0;
    return def;
  }

  StrikeDef strike(int form) {
    StrikeDef def{.radius = form < 2 ? lattice(24, 72) : lattice(0, 24)};
    if (form >= 2) def.reach = lattice(64, 400);
    if (form >= 3) def.speed = real(4, 15);
    if (form == 1 || below(5) == 0) def.half_angle = static_cast<float>(real(0.05, 2.8));
    if (below(2) == 0) def.count = 1 + below(5);
    return with_damage(def);
  }

  /// Twice over: an explosion, an arc, a beam, two piercing shots and a chain.
  void add_attacks() {
    for (int i = 0; i < 12; ++i) {
      oracle::Attack attack{strike(i % 6)};
      if (i % 6 == 5) {
        attack.rules = with_damage(
            ChainDef{.count = 1U + below(5), .speed = endless, .max_range = lattice(32, 128)});
      }
      if (i < 6 && below(3) == 0) attack.on_hit = 6 + below(6);
      if (below(3) == 0) attack.on_kill = below(2) == 0 ? i : below(12);
      scene.attacks.push_back(attack);
    }
  }

  oracle::Shot shot() {
    oracle::Shot shot{below(12), free_point(), {.tag = engine_()}};
    const vec3 direction = below(3) == 0 ? vec3(0) : point(999);
    shot.def.direction = {direction.x, direction.y, direction.z};
    if (below(2) == 0) shot.def.power_scale = real(0.5, 2);
    shot.def.has_skip_target = below(3) == 0;
    shot.def.skip_target = std::ranges::min(scene.bodies, {}, [&](const oracle::Body& body) {
                             return gap(body.position, shot.origin);
                           }).id;
    return shot;
  }

  std::mt19937 engine_;
  bool flat_;
  int half_ = 0;
  std::set<std::array<float, 3>> used_;
};

/// A scene, set up in a real world.
struct StagedScene {
  explicit StagedScene(const oracle::Scene& scene) : world({.plane = scene.plane}) {
    for (const oracle::Wall& wall : scene.walls) world.add_box(wall.min, wall.max);
    list_targets(scene.bodies);
    for (const oracle::Attack& attack : scene.attacks) {
      const auto* chain = std::get_if<ChainDef>(&attack.rules);
      attacks.push_back(chain != nullptr ? world.define_chain(*chain)
                                         : world.define_strike(std::get<StrikeDef>(attack.rules)));
    }
    for (std::size_t i = 0; i < attacks.size(); ++i) {
      const oracle::Attack& attack = scene.attacks[i];
      const auto link = [&](auto def) {
        if (attack.on_hit >= 0) def.on_hit = attacks[attack.on_hit];
        if (attack.on_kill >= 0) def.on_kill = attacks[attack.on_kill];
        world.redefine(attacks[i], def);
      };
      std::visit(link, attack.rules);
    }
    for (const oracle::Shot& shot : scene.volley)
      world.fire(attacks[shot.attack], shot.origin, shot.def);
    for (const oracle::Shot& shot : scene.weapons) {
      weapons.push_back(
          world.add_weapon(attacks[shot.attack], shot.origin, oracle::Scene::interval, shot.def));
    }
  }

  /// Lists them out of order, so that a tie which goes by place and not by id shows.
  void list_targets(std::vector<oracle::Body> bodies) {
    std::shuffle(bodies.begin(), bodies.end(), std::mt19937(1));
    const auto column = [&]<class T>(const T& first) {
      return Strided<T>(&first, bodies.size(), sizeof(oracle::Body));
    };
    const oracle::Body& body = bodies[0];
    world.set_targets({column(body.id), column(body.position), column(body.radius),
                       column(body.health), column(body.armour), column(body.damage_scale),
                       column(body.team)});
  }

  World world;
  std::vector<Id> attacks, weapons;
};

void expect_landings(const std::vector<Hit>& hits, const std::vector<oracle::Landing>& landings,
                     const StagedScene& staged) {
  for (std::size_t i = 0; i < std::min(hits.size(), landings.size()); ++i) {
    const Hit& hit = hits[i];
    const oracle::Landing& due = landings[i];
    SCOPED_TRACE(testing::Message() << "hit " << i << " by attack " << due.attack << " at "
                                    << due.time << ", landed at " << hit.time);
    ASSERT_EQ(std::tuple(hit.shot, hit.target, hit.hop, hit.tag),
              std::tuple(due.shot, due.target, due.hop, due.tag));
    const Id attack = staged.attacks[due.attack];
    const bool chain = staged.world.definition_type(attack) == DefinitionType::chain;
    ASSERT_EQ(std::pair(hit.chain, hit.strike), std::pair(chain ? attack : 0, chain ? 0 : attack));
    ASSERT_EQ(hit.weapon, due.weapon < 0 ? HSP_NONE : staged.weapons[due.weapon]);
    ASSERT_NEAR(hit.time, due.time, 1e-5);
    ASSERT_NEAR(hit.raw_damage, due.raw_damage, 1e-10);
    ASSERT_NEAR(hit.damage, due.damage, 1e-10);
    ASSERT_NEAR(hit.health, due.health, 1e-9);
    ASSERT_EQ(hit.killed != 0, due.health <= 0);
    ASSERT_EQ(gap(hit.source, due.source), 0);
    ASSERT_LT(gap(hit.direction, due.direction), 1e-6);
  }
  ASSERT_EQ(hits.size(), landings.size());
}

/// Saves in mid-flight and plays on wrongly. Then it goes back, in that world and in a new one.
void expect_same_after_rollback(const oracle::Scene& scene, const std::vector<Hit>& expected) {
  StagedScene staged(scene);
  const std::vector<Hit> before = run(staged.world, 0.3, 20);
  const Snapshot saved = staged.world.snapshot();
  for (const Id attack : staged.attacks) staged.world.fire(attack, vec3(0));
  staged.world.redefine(staged.attacks[3], StrikeDef{.radius = 3});
  run(staged.world, 0.2, 20);
  World other;
  for (World* world : {&staged.world, &other}) {
    world->restore(saved);
    std::vector<Hit> hits = before;
    for (const Hit& hit : run(*world, oracle::Scene::duration - 0.3, 20)) hits.push_back(hit);
    EXPECT_TRUE(same_bytes(hits, expected));
  }
  EXPECT_EQ(staged.world.state_hash(), other.state_hash());
}

void hold_to_oracle(unsigned scenes, int bodies, int shots, int alike = 1) {
  std::size_t judged = 0, procs = 0;
  for (unsigned seed = 0; seed < scenes && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const oracle::Scene scene = SceneMaker(seed, bodies, shots, alike).scene;
    StagedScene staged(scene);
    const std::vector<Hit> hits = run(staged.world, oracle::Scene::duration);
    for (const double rate : {0.5, 7.0, 144.0}) {
      StagedScene again(scene);
      EXPECT_TRUE(same_bytes(run(again.world, oracle::Scene::duration, rate), hits)) << rate;
    }
    expect_same_after_rollback(scene, hits);

    const oracle::Battle battle(scene);
    if (battle.doubtful) continue;
    ++judged;
    procs += battle.shots - scene.volley.size() - 4 * scene.weapons.size();
    expect_landings(hits, battle.landings, staged);
    EXPECT_EQ(staged.world.stats().shots, battle.shots);
  }
  if (testing::Test::HasFailure()) return;
  EXPECT_GT(judged, scenes / 2);
  EXPECT_GT(procs, judged * shots);
}

}  // namespace

TEST(Oracle, AgreesOnAHandfulOfTargets) { hold_to_oracle(300, 12, 3); }
TEST(Oracle, AgreesOnSmallCrowds) { hold_to_oracle(120, 150, 8); }
TEST(Oracle, AgreesOnVolleysOfOneAttack) { hold_to_oracle(60, 800, 48, 16); }
TEST(Oracle, AgreesOnThousandsOfTargetsWithDozensOfShotsInAStep) { hold_to_oracle(12, 3000, 48); }
