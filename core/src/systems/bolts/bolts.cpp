// What the host asks of the bolts between steps.
#include "systems/bolts/bolts.hpp"

#include "base/checks.hpp"
#include "base/vectors.hpp"

namespace hitspark {

Id Bolts::define(const ChainDef& checked) {
  const Id id = chains.add(checked);
  if (checked.forks > 0) ++totals_.forking_chains;
  return id;
}

std::uint64_t Bolts::fire(Launch launch, Strided<glm::vec3> origins, double now) {
  const ChainDef& chain = chains.get("chain", launch.chain);
  check_limit("origins", origins.size(), HSP_MAX_PENDING_HITS);
  check_limit("the hits that shots in flight may land",
              totals_.pending_hits + origins.size() * chain.count, HSP_MAX_PENDING_HITS);
  check_points("origins", origins);
  shots_.reserve(origins.size());
  flights_.reserve(origins.size());

  const std::uint64_t first = totals_.shots;
  for (std::size_t i = 0; i < origins.size(); ++i) {
    launch.origin = origins[i];
    start_shot(launch, now);
  }
  return first;
}

std::uint32_t Bolts::start_shot(const Launch& launch, double time) {
  const ChainDef& chain = chains[launch.chain];
  totals_.pending_hits += chain.count;
  Flight flight{};
  flight.start = time;
  flight.power = chain.power;
  flight.origin = launch.origin;
  flight.shot = shots_.insert({launch, totals_.shots++, none, 0, 0, 1, 1, 0});
  flight.target = flight.previous = none;
  return flights_.insert(flight);
}

void Bolts::renumber_targets(std::span<const std::uint32_t> new_indices) {
  const auto renumber = [&](std::uint32_t& index) {
    if (index != none) index = new_indices[index];
  };
  weapons.for_each([&](std::uint32_t, Weapon& weapon) { renumber(weapon.launch.first_target); });
  shots_.for_each([&](std::uint32_t, Shot& shot) {
    renumber(shot.launch.first_target);
    for (auto node = shot.claims; node != none; node = claims_[node].next) {
      renumber(claims_[node].value);
    }
  });
  flights_.for_each([&](std::uint32_t, Flight& flight) {
    renumber(flight.target);
    renumber(flight.previous);
  });
}

void Bolts::prepare(const Clock& after, Scene& scene) {
  double new_shots = 0, hits = static_cast<double>(totals_.pending_hits);
  weapons.for_each([&](std::uint32_t, const Weapon& weapon) {
    if (weapon.paused() || weapon.next_time() > after.deadline()) return;
    // One more than fit, in case rounding lets another in.
    const double shots =
        std::floor((after.deadline() - weapon.next_time()) / weapon.interval + 1.5);
    new_shots += shots;
    hits += shots * chains[weapon.launch.chain].count;
  });
  if (hits > HSP_MAX_PENDING_HITS) {
    fail(HSP_LIMIT_EXCEEDED, "dt: the shots of a step this long and those in flight could land ",
         static_cast<std::uint64_t>(std::min(hits, 1e19)), " hits, over the limit of ",
         HSP_MAX_PENDING_HITS, ". Those in flight count for ", totals_.pending_hits,
         ": shorten the step, lower the chain's count or pause a weapon");
  }
  if (hits == 0) return;

  const auto most_hits = static_cast<std::size_t>(hits);
  const auto new_bolts =
      totals_.forking_chains > 0 ? most_hits : static_cast<std::size_t>(new_shots);
  const std::size_t bolt_slots = flights_.slot_count() + new_bolts;
  make_room(hits_, most_hits);
  claims_.reserve(most_hits);
  shots_.reserve(static_cast<std::size_t>(new_shots));
  flights_.reserve(new_bolts);
  queue_.reserve(weapons.slot_count() + bolt_slots);
  chasers_.reserve(scene.targets.size(), bolt_slots);
  scene.targets.reserve_index();
}

void Bolts::clear_events() {
  hits_.clear();
  marks_.clear();
}

glm::dvec3 Bolts::position_at(const Flight& flight, double time) const {
  if (flight.phase != Phase::flying || time <= flight.start) return flight.origin;
  const double flown = std::min(time, flight.arrival) - flight.start;
  if (flown <= 0) return flight.origin;
  const glm::dvec3 line = glm::dvec3(flight.goal) - flight.origin;
  return flight.origin + line * (flown * chain_of(flight).speed / glm::length(line));
}

std::size_t Bolts::read(std::span<Bolt> out, double now) const {
  std::size_t count = 0;
  flights_.for_each([&](std::uint32_t, const Flight& flight) {
    if (count == out.size()) return;
    const Shot& shot = shots_[flight.shot];
    out[count++] = {
        shot.number,       shot.launch.tag, to_plain(glm::vec3(position_at(flight, now))),
        shot.launch.chain, flight.branch,   flight.hop};
  });
  return flights_.size();
}

void Bolts::add_stats(Stats& stats) const {
  stats.shots = totals_.shots;
  stats.hits = totals_.hits;
  stats.kills = totals_.kills;
  stats.bolts = flights_.size();
  stats.dropped_trail_points += totals_.dropped_marks;
}

}  // namespace hitspark
