// How a swarm's particles are born, move and die.
#include "base/checks.hpp"
#include "base/parallel.hpp"
#include "base/vectors.hpp"
#include "systems/particles/flight.hpp"
#include "systems/particles/motion_kernel.hpp"
#include "systems/particles/spawn_kernel.hpp"
#include "systems/particles/swarm.hpp"

namespace hitspark {
namespace {

Coasting coasting(glm::dvec3 gravity, double drag, double dt) {
  const Glide by = glide(drag, dt);
  return {static_cast<float>(by.decay), static_cast<float>(by.coast), gravity * by.fall,
          gravity * by.coast};
}

FlightStep flight_step(const Surroundings& around) {
  const Kind& kind = around.kind;
  const Space& space = around.scene.space;
  const Clock& clock = around.scene.clock;
  glm::vec3 along_ground = kind.gravity;
  along_ground[space.up_axis] = 0;
  return {coasting(kind.gravity, kind.def.drag, clock.now - clock.before),
          coasting(along_ground, kind.rolling_drag, clock.now - clock.before),
          around.since_epoch(clock.deadline()),
          space.up_axis,
          space.up_sign(),
          kind.floor_height,
          kind.def.rest_speed,
          kind.floor_height != -float_infinity,
          kind.gravity[space.up_axis] * space.up_sign() < 0,
          kind.def.collide != 0 && !around.scene.boxes.empty()};
}

/// Sets the starting region. A side-scroller flattens it into its plane.
void set_region(Spawn& spawn, const Kind& kind, const Space& space, glm::vec3 velocity) {
  const ParticlesDef& def = kind.def;
  spawn.shape =
      def.shape == HSP_SHAPE_SPHERE && space.planar != 0 ? hsp_shape{HSP_SHAPE_DISC} : def.shape;
  if (spawn.shape == HSP_SHAPE_POINT) return;
  if (spawn.shape == HSP_SHAPE_DISC) {
    const glm::vec3 normal = spawn.spread.fan ? kind.fan_normal : unit_or(velocity, space.up);
    const glm::vec3 across = any_perpendicular(normal) * def.shape_radius;
    spawn.region = {across, glm::cross(normal, across), glm::vec3(0)};
    return;
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (space.planar != 0 && axis == space.flat_axis) continue;
    spawn.region[axis][axis] =
        spawn.shape == HSP_SHAPE_BOX ? to_glm(def.shape_extent)[axis] : def.shape_radius;
  }
}

/// How many of a burst's first particles are sure to be dead by now, with no event to report.
std::uint64_t count_short_lived(const Burst& burst, const Surroundings& around) {
  const double spare_time = around.scene.clock.now - around.kind.def.lifetime.max - burst.time;
  if (spare_time <= 0 || around.kind.reports_contacts()) return 0;
  if (spare_time >= burst.time_step * static_cast<double>(burst.count)) return burst.count;
  return static_cast<std::uint64_t>(spare_time / burst.time_step);
}

}  // namespace

std::uint64_t Swarm::emit(const Burst& burst, const Surroundings& around, ContactLog& log) {
  const Kind& kind = around.kind;
  const Space& space = around.scene.space;
  const std::uint64_t skipped = std::min(count_short_lived(burst, around), burst.count);
  const std::uint64_t wanted = burst.count - skipped;
  const std::size_t added = std::min<std::uint64_t>(wanted, kind.def.max_count - count());
  if (added == 0 || !try_allocating([&] { moving.reserve(count() + added); })) return wanted;

  const auto offset = static_cast<double>(skipped);
  const double time = burst.time + burst.time_step * offset;
  Spawn job{.count = added,
            .key = burst.key,
            .first_counter = static_cast<std::uint32_t>(burst.first_counter + skipped),
            .birth = around.since_epoch(time),
            .birth_step = static_cast<float>(burst.time_step),
            .position = burst.position + burst.position_step * offset,
            .position_step = burst.position_step,
            .spread = kind.fan_normal == glm::vec3(0)
                          ? make_cone(burst.velocity, kind.def.half_angle)
                          : make_fan(burst.velocity, kind.fan_normal, kind.def.half_angle),
            .inherited = burst.source_velocity * kind.def.inherit,
            .region = {},
            .shape = HSP_SHAPE_POINT,
            .up_axis = space.up_axis,
            .up_sign = space.up_sign()};
  set_region(job, kind, space, burst.velocity);
  dispatch([&]<Isa isa> { spawn<isa>(moving, kind, job); });
  const std::size_t first = moving.count();
  moving.extend(added);

  std::uint64_t dropped = wanted - added;
  for (std::size_t i = added; time < around.scene.clock.now && i-- > 0;) {
    const double birth = time + burst.time_step * static_cast<double>(i);
    dropped += settle(first + i, advance(first + i, birth, around, log));
  }
  return dropped;
}

std::uint64_t Swarm::step(const Surroundings& around, SwarmScratch& scratch, const Jobs& jobs) {
  const FlightStep flight = flight_step(around);
  if (around.kind.def.lifetime.max != float_infinity) {
    const auto list = [&](std::size_t first, std::size_t count, std::uint32_t* listed) {
      return dispatch(
          [&]<Isa isa> { return list_dead<isa>(resting, first, count, flight.deadline, listed); });
    };
    for_each_listed(resting, list, [&](std::size_t index) { resting.remove(index); });
  }

  // Each task keeps, at the front of its list, the particles that leave the pool and their fates.
  moving.swap_positions();
  const std::size_t count = moving.count();
  for_each_chunk(jobs, count, SwarmScratch::chunk, [&](std::size_t first, std::size_t size) {
    SwarmScratch::Task& task = scratch.tasks[first / SwarmScratch::chunk];
    std::uint32_t* const listed = &scratch.listed[first];
    const std::size_t special =
        dispatch([&]<Isa isa> { return fly<isa>(moving, first, size, flight, listed); });
    std::size_t leaving = 0;
    for (const std::uint32_t index : std::span(listed, special)) {
      const Fate fate = advance(index, around.scene.clock.before, around, task.log);
      listed[leaving] = index << 2 | static_cast<std::uint32_t>(fate);
      leaving += fate != Fate::moves;
    }
    task.leaving = leaving;
  });

  // One thread removes them from the highest index down, so the order is always the same.
  std::uint64_t dropped = 0;
  for (std::size_t task = chunk_count(count, SwarmScratch::chunk); task-- > 0;) {
    for (std::size_t i = scratch.tasks[task].leaving; i-- > 0;) {
      const std::uint32_t entry = scratch.listed[task * SwarmScratch::chunk + i];
      dropped += settle(entry >> 2, static_cast<Fate>(entry & 3));
    }
  }
  return dropped;
}

Swarm::Fate Swarm::advance(std::size_t index, double start, const Surroundings& around,
                           ContactLog& log) {
  const Clock& clock = around.scene.clock;
  const float death = moving[Pool::death][index];
  const bool dies = death <= around.since_epoch(clock.deadline());
  if (dies && !around.kind.reports_contacts()) return Fate::dies;

  const glm::vec3 from = moving.get(Pool::previous, index);
  const glm::vec3 old_velocity = moving.get(Pool::velocity, index);
  Piece piece{from, old_velocity, moving[Pool::clearance][index]};
  const double end = std::max(start, std::min(clock.now, around.epoch + death));
  const bool rests = sweep(piece, start, end, around.kind, around.kind_id, around.scene, log);
  if (dies) return Fate::dies;

  // The sprite must not jump when it changes between spinning and rolling.
  const glm::vec3 to = piece.position, velocity = piece.velocity;
  const float birth = moving[Pool::birth][index], spin = moving[Pool::spin][index];
  const float age = around.since_epoch(clock.now) - birth;
  const bool newborn = around.since_epoch(start) <= birth;
  const float as_before = newborn ? spin * age : turned_angle(around, to, old_velocity, spin, age);
  moving[Pool::angle][index] += as_before - turned_angle(around, to, velocity, spin, age);
  moving.set(Pool::position, index, to);
  moving.set(Pool::velocity, index, velocity);
  moving[Pool::clearance][index] = piece.clearance;
  return rests ? Fate::rests : Fate::moves;
}

bool Swarm::settle(std::size_t index, Fate fate) {
  if (fate == Fate::moves) return false;
  if (fate == Fate::rests && try_allocating([&] { resting.reserve(resting.count() + 1); })) {
    moving.set(Pool::previous, index, moving.get(Pool::position, index));
    moving.move_to(resting, index);
    return false;
  }
  moving.remove(index);
  return fate == Fate::rests;
}

void Swarm::shift_epoch(float seconds) {
  for (Pool* pool : {&moving, &resting}) {
    for (const Pool::Column column : {Pool::birth, Pool::death}) {
      for (float& time : std::span((*pool)[column], pool->count())) time -= seconds;
    }
  }
}

}  // namespace hitspark
