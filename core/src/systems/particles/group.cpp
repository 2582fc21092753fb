// Stepping, pushing and reading the pieces of one kind.
#include "systems/particles/group.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>

#include "base/checks.hpp"
#include "base/parallel.hpp"
#include "base/vectors.hpp"

namespace hitspark {
namespace {

/// Bounds the work on a piece that bounces for ever. Past it, the piece waits for the next step.
constexpr int most_arcs_per_step = 512;

double since_launch(const Piece& piece, double time) {
  return std::max(time - piece.launch.whole(), 0.0);
}

/// Out of memory, the picture within the step is a little off, and nothing else.
inline void remember(Vector<PastArc>& past_arcs, const Piece& piece, double end,
                     std::uint32_t row) {
  const auto grow = [&] { make_room(past_arcs, past_arcs.size() + 8); };
  if (past_arcs.size() == past_arcs.capacity() && !try_allocating(grow)) return;
  PastArc& past = past_arcs.emplace_back();
  past.piece = piece;
  past.end = end;
  past.row = row;
}

}  // namespace

template <class List, class Visit>
std::size_t Group::for_each_listed(PoolScan scan, const List& list, const Visit& visit) const {
  std::array<std::uint32_t, PoolScan::max_count> listed;
  scan.listed = listed.data();
  std::size_t total = 0;
  for (const std::size_t end = scan.first + scan.count; scan.first < end;
       scan.first += scan.count) {
    scan.count = std::min(listed.size(), end - scan.first);
    const std::size_t found =
        dispatch([&]<Isa isa> { return list.template operator()<isa>(scan); });
    for (std::size_t i = 0; i < found; ++i) {
      // A row's sixteen cache lines arrive while the two before it are solved.
      if (i + 2 < found) pool_.prefetch(listed[i + 2]);
      visit(listed[i]);
    }
    total += found;
  }
  return total;
}

void Group::step(std::span<const Bounds> level_changes, const GroupContext& context,
                 const Jobs& jobs) {
  past_arcs_.clear();
  counts_.just_died = 0;
  // Compacting moves every row, so it waits until skipping the dead would cost as much.
  if (rows() - count() > rows() / 8) dispatch([&]<Isa isa> { compact<isa>(pool_); });

  LevelChanges near;
  if (context.kind.def.collide != 0) {
    const Collider collider(context.kind, context.scene);
    for (const Bounds& region : level_changes)
      near.regions[near.count++] = collider.widened(region);
  }
  for_each_chunk(jobs, rows(), rows_per_task, [&](std::size_t first, std::size_t size) {
    TaskLog& log = context.logs[first / rows_per_task];
    if (near.count > 0) {
      Reporter reporter(context.kind, context.kind_id, context.scene, pool_, log.reports);
      Solver solver(context.kind, context.scene, reporter);
      for_each_listed(
          {pool_, context.kind, first, size, {}, nullptr},
          [&]<Isa isa>(const PoolScan& scan) {
            return list_passing<isa>(scan, {near.regions.data(), near.count});
          },
          [&](std::uint32_t row) {
            Piece piece = pool_.get(row);
            reporter.begin(row, piece);
            solver.disturb(piece);
            pool_.set(row, piece);
          });
    }
    advance(first, size, context, log);
  });
  for (TaskLog& log : context.logs.first(chunk_count(rows(), rows_per_task))) take(log);
}

/// Takes the pieces in these rows through every arc that ends in the step.
void Group::advance(std::size_t first, std::size_t count, const GroupContext& context,
                    TaskLog& log) {
  const Clock& clock = context.scene.clock;
  const double deadline = clock.deadline(), drawable_from = clock.now - longest_rewind;
  Reporter reporter(context.kind, context.kind_id, context.scene, pool_, log.reports);
  Solver solver(context.kind, context.scene, reporter);
  const bool wakes = context.kind.def.wake != HSP_NONE;
  const bool reports = wakes || context.kind.def.on_death != HSP_NONE;
  const auto follow = [&](std::uint32_t row) {
    // Most that are due have only died, which needs one column and not all sixteen.
    std::uint32_t& state = pool_.column(Pool::state)[row];
    if (reports || (state & Piece::ending_bits) != Piece::bits_of(Ending::death)) {
      Piece piece = pool_.get(row);
      reporter.begin(row, piece);
      const auto end = [&] { return piece.launch.whole() + piece.duration; };
      for (int arcs = 0; piece.ending() != Ending::death && end() <= deadline; ++arcs) {
        if (arcs == most_arcs_per_step) {
          piece.age_at_launch += static_cast<float>(since_launch(piece, clock.now));
          piece.launch = SplitTime::of(clock.now);
          if (piece.age_at_launch + piece.duration < piece.lifetime) break;
          piece.duration = std::max(piece.lifetime - piece.age_at_launch, 0.0F);
          piece.set(Ending::death);
          break;
        }
        if (piece.duration > 0 && end() > drawable_from) remember(log.past_arcs, piece, end(), row);
        if (wakes) reporter.wake(piece, end());
        solver.next_arc(piece);
      }
      pool_.set(row, piece);
      if (wakes) reporter.wake(piece, std::min(end(), deadline));
      if (end() > deadline || piece.ending() != Ending::death) return;
      reporter.death(piece);
    }
    state = (state & ~Piece::ending_bits) | Piece::bits_of(Ending::gone);
    ++log.deaths;
  };
  // A piece with a wake has work in every step, as if its arc had ended.
  const SplitTime due_by = wakes ? SplitTime{float_infinity, 0} : SplitTime::of(deadline);
  for_each_listed(
      {pool_, context.kind, first, count, due_by, nullptr},
      []<Isa isa>(const PoolScan& scan) { return list_due<isa>(scan); }, follow);
}

void Group::take(TaskLog& log) {
  counts_.alive -= log.deaths;
  counts_.just_died += std::exchange(log.deaths, 0);
  if (log.past_arcs.empty()) return;
  try_allocating(
      [&] { past_arcs_.insert(past_arcs_.end(), log.past_arcs.begin(), log.past_arcs.end()); });
  log.past_arcs.clear();
}

/// Ends a living piece's arc now, if `change(piece)` agrees. The next step solves the one that
/// follows, against the level as it is by then.
template <class Change>
void Group::end_arc(std::uint32_t row, const Kind& kind, double now, const Change& change) {
  const Piece old = pool_.get(row);
  if (old.ending() == Ending::gone) return;
  Piece piece = old;
  piece.velocity = cut_arc(piece, since_launch(old, now), kind).velocity;
  piece.duration = 0;
  piece.set(Ending::box);
  if (!change(piece)) return;
  if (old.duration > 0) remember(past_arcs_, old, now, row);
  pool_.set(row, piece);
}

std::size_t Group::for_each_inside(const Region& capsule, const GroupContext& context,
                                   FunctionRef<void(std::uint32_t)> visit) const {
  return for_each_listed(
      {pool_, context.kind, 0, rows(), SplitTime::of(context.scene.clock.now), nullptr},
      [&]<Isa isa>(const PoolScan& scan) { return list_inside<isa>(scan, capsule); }, visit);
}

std::size_t Group::relaunch(const Region& capsule, FunctionRef<bool(Piece&)> change,
                            const GroupContext& context) {
  return for_each_inside(capsule, context, [&](std::uint32_t row) {
    end_arc(row, context.kind, context.scene.clock.now, [&](Piece& piece) {
      piece.acceleration = context.kind.gravity;
      piece.set(Motion::flying);
      return change(piece);
    });
  });
}

void Group::change_physics(const Kind& old_kind, const Kind& kind, double now) {
  for (std::uint32_t row = 0; row < rows(); ++row) {
    end_arc(row, old_kind, now, [&](Piece& piece) {
      if (piece.motion() == Motion::flying) piece.acceleration = kind.gravity;
      return true;
    });
  }
}

std::size_t Group::consume(const Region& capsule, const GroupContext& context) {
  return for_each_inside(capsule, context, [&](std::uint32_t row) {
    Piece piece = pool_.get(row);
    piece.duration = -float_infinity;
    piece.set(Ending::gone);
    pool_.set(row, piece);
    --counts_.alive;
  });
}

void Group::with_pool_at(double time, FunctionRef<void(const Pool&)> draw) {
  // Swapping the past arcs in, newest first, leaves each row on the right one. Swapping them again
  // in the opposite order undoes it.
  const auto swap = [&](PastArc& past) {
    if (past.end <= time + time_tolerance) return;
    const Piece present = pool_.get(past.row);
    if (present.duration == -float_infinity) return;
    pool_.set(past.row, std::exchange(past.piece, present));
  };
  std::for_each(past_arcs_.rbegin(), past_arcs_.rend(), swap);
  draw(pool_);
  std::for_each(past_arcs_.begin(), past_arcs_.end(), swap);
}

void Group::read(std::span<Particle> out, const GroupContext& context) const {
  const Kind& kind = context.kind;
  std::size_t next = 0;
  for (std::size_t row = 0; row < rows() && next < out.size(); ++row) {
    const Piece piece = pool_.get(row);
    if (piece.ending() == Ending::gone) continue;
    const double elapsed = since_launch(piece, context.scene.clock.now);
    const Arc arc = kind.arc_of(piece).after(elapsed);
    out[next++] = {.position = to_plain(clamped(arc.position)),
                   .velocity = to_plain(clamped(arc.velocity)),
                   .age = static_cast<float>(piece.age_at_launch + elapsed),
                   .lifetime = piece.lifetime,
                   .size = pick(kind.def.size, fraction_of(Trait::size, piece.state)) *
                           pool_.look_of(row).scale,
                   .angle = static_cast<float>(kind.angle_of(piece, elapsed, arc.position)),
                   .resting = piece.motion() == Motion::resting,
                   .reserved = {}};
  }
}

void Group::validate() const {
  std::size_t alive = 0;
  for (std::size_t row = 0; row < rows(); ++row) {
    const Piece piece = pool_.get(row);
    HITSPARK_VALIDATE(piece.motion() <= Motion::pulled && piece.ending() <= Ending::gone);
    if (piece.ending() == Ending::gone) continue;
    ++alive;
    HITSPARK_VALIDATE(piece.duration >= 0 && piece.age_at_launch >= 0);
    HITSPARK_VALIDATE(
        std::isfinite(glm::length(glm::dvec3(piece.position) + glm::dvec3(piece.velocity))));
  }
  HITSPARK_VALIDATE(alive == count());
  HITSPARK_VALIDATE(drawable() <= rows());
  for (const PastArc& past : past_arcs_) HITSPARK_VALIDATE(past.row < rows());
}

}  // namespace hitspark
