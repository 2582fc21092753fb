#pragma once

#include <span>
#include <vector>

#include "scene/events.hpp"
#include "systems/bolts/chasers.hpp"
#include "systems/bolts/event_queue.hpp"
#include "systems/bolts/weapons.hpp"

namespace hitspark {

/// Gameplay: weapons fire shots, whose bolts fly from target to target and deal damage.
class Bolts {
 public:
  Id define(const ChainDef& checked);

  /// Returns the first shot's number.
  std::uint64_t fire(Launch launch, Strided<glm::vec3> origins, double now);

  /// Follows a change of the target set.
  void renumber_targets(std::span<const std::uint32_t> new_indices);

  /// Refuses a step to `after` that could land too many hits, and allocates all that it needs.
  void prepare(const Clock& after, Scene& scene);
  /// Runs the events up to the scene's clock.
  void step(Scene& scene);
  void clear_events();

  std::span<const Hit> hits() const { return hits_; }
  std::span<const PathMark> marks() const { return marks_; }
  std::size_t read(std::span<Bolt> out, double now) const;
  void add_stats(Stats& stats) const;

  static auto fields(auto& self) {
    return std::tie(self.chains, self.weapons, self.shots_, self.flights_, self.claims_, self.hits_,
                    self.totals_);
  }

  Chains chains;
  Weapons weapons;

 private:
  struct Shot {
    Launch launch;
    std::uint64_t number;
    /// The list of the targets hit or being flown at, and its length, which `count` caps.
    std::uint32_t claims, claim_count;
    std::uint32_t landed, bolts, branches;
    std::uint32_t reserved;
  };

  enum class Phase : std::uint32_t {
    /// At the caster or at its last hit, until `start`.
    waiting,
    flying,
    /// Its target has died or left, at `start`.
    lost,
  };

  /// One bolt. It keeps its leg's origin and start time, so its arrival does not depend on the
  /// steps.
  struct Flight {
    double start, arrival, expiry;
    double power;
    /// It moves on whenever the target does, and a float would gather an error each time.
    glm::dvec3 origin;
    glm::vec3 goal, source, direction;
    /// Its direction at the last point of its trail.
    glm::vec3 marked_direction;
    float goal_radius;
    std::uint32_t shot, branch, hop, target, previous;
    Phase phase;
    std::uint32_t has_trail;

    double due() const { return phase == Phase::flying ? std::min(arrival, expiry) : start; }
  };

  struct Totals {
    std::uint64_t shots, hits, kills, pending_hits, dropped_marks, forking_chains;
  };

  /// One step's run through the events.
  class Run;

  std::uint32_t start_shot(const Launch& launch, double time);
  const ChainDef& chain_of(const Flight& flight) const {
    return chains[shots_[flight.shot].launch.chain];
  }
  glm::dvec3 position_at(const Flight& flight, double time) const;

  Slots<Shot> shots_;
  Slots<Flight> flights_;
  Lists<std::uint32_t> claims_;
  std::vector<Hit> hits_;
  Totals totals_{};

  std::vector<PathMark> marks_;
  EventQueue queue_;
  Chasers chasers_;
};

}  // namespace hitspark
