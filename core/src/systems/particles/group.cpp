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

#include "base/blocks.hpp"
#include "base/checks.hpp"
#include "base/parallel.hpp"
#include "base/vectors.hpp"
#include "systems/particles/flights.hpp"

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

double end_of(const Piece& piece) { return piece.launch.whole() + piece.duration; }

/// Leaves a piece that has had its most arcs to go on from `now`, unless it dies first.
void put_off(Piece& piece, double now) {
  piece.age_at_launch += static_cast<float>(since_launch(piece, now));
  piece.launch = SplitTime::of(now);
  if (piece.age_at_launch + piece.duration < piece.lifetime) return;
  piece.duration = std::max(piece.lifetime - piece.age_at_launch, 0.0F);
  piece.set(Ending::death);
}

/// Takes the pieces through every arc that ends in the step.
void follow(std::span<LoadedPiece> pieces, const GroupContext& context, TaskLog& log,
            Reporter& reporter) {
  const Clock& clock = context.scene.clock;
  const double deadline = clock.deadline(), drawable_from = clock.now - longest_rewind;
  const bool wakes = context.kind.def.wake != HSP_NONE;
  Solver solver(context.kind, context.scene, reporter);

  std::array<LoadedPiece*, Flights::capacity> all, others;
  std::span due(all.data(), pieces.size());
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    due[i] = &pieces[i];
    if (wakes) pieces[i].wakes = reporter.wakes_by(pieces[i], clock.before + time_tolerance);
  }
  for (int arcs = 0;; ++arcs) {
    std::size_t count = 0;
    for (LoadedPiece* const piece : due) {
      due[count] = piece;
      count += (piece->ending() != Ending::death) & (end_of(*piece) <= deadline);
    }
    due = due.first(count);
    if (due.empty() || arcs == most_arcs_per_step) break;
    for (LoadedPiece* const piece : due) {
      const double end = end_of(*piece);
      if (piece->duration > 0 && end > drawable_from)
        remember(log.past_arcs, *piece, end, piece->row);
      if (wakes) reporter.wake(*piece, end);
    }
    for (LoadedPiece* const piece : start_flights(due, others.data(), context.kind, context.scene))
      solver.next_arc(*piece);
  }
  for (LoadedPiece* const piece : due) put_off(*piece, clock.now);

  for (LoadedPiece& piece : pieces) {
    if (wakes) reporter.wake(piece, std::min(end_of(piece), deadline));
    if (end_of(piece) > deadline || piece.ending() != Ending::death) continue;
    reporter.death(piece);
    piece.set(Ending::gone);
    ++log.deaths;
  }
}

}  // namespace

template <class List, class Visit>
void Group::for_each_list(PoolScan scan, const List& list, const Visit& visit) const {
  std::array<std::uint32_t, PoolScan::max_count + max_simd_width> listed;
  scan.listed = listed.data();
  for (const std::size_t end = scan.first + scan.count; scan.first < end;
       scan.first += scan.count) {
    scan.count = std::min(PoolScan::max_count, end - scan.first);
    const std::size_t found =
        dispatch([&]<Isa isa> { return list.template operator()<isa>(scan); });
    visit(std::span(listed.data(), found));
  }
}

template <class Change>
void Group::with_pieces(std::span<const std::uint32_t> rows, const Change& change) {
  std::array<LoadedPiece, Flights::capacity> loaded;
  while (!rows.empty()) {
    const std::span pieces(loaded.data(), std::min(rows.size(), loaded.size()));
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      pieces[i].row = rows[i];
      pool_.load(rows[i], pieces[i]);
    }
    change(pieces);
    for (const LoadedPiece& piece : pieces) pool_.set(piece.row, piece);
    rows = rows.subspan(pieces.size());
  }
}

void Group::step(const LevelChanges& level_changes, const GroupContext& context, const Jobs& jobs) {
  past_arcs_.clear();
  counts_.just_died = 0;
  // Compacting moves every row, so it waits until skipping the dead would cost as much.
  if (rows() - count() > rows() / 8) dispatch([&]<Isa isa> { compact<isa>(pool_); });

  const Clock& clock = context.scene.clock;
  for_each_chunk(jobs, rows(), rows_per_task, [&](std::size_t first, std::size_t size) {
    TaskLog& log = context.logs[first / rows_per_task];
    const PoolScan scan{pool_,  context.kind, context.scene.space,
                        first,  size,         SplitTime::of(clock.before),
                        nullptr};
    if (context.kind.def.collide != 0 &&
        !(level_changes.lasting.empty() && level_changes.passing.empty()))
      disturb(scan, level_changes, context, log);
    advance(first, size, context, log);
  });
  for (TaskLog& log : context.logs.first(chunk_count(rows(), rows_per_task))) take(log);
}

/// Solves again the arcs that the changes could affect.
void Group::disturb(const PoolScan& scan, const LevelChanges& changes, const GroupContext& context,
                    TaskLog& log) {
  Reporter reporter(context.kind, context.kind_id, context.scene, pool_, log.reports);
  Solver solver(context.kind, context.scene, reporter);
  const Collider collider(context.kind, context.scene);
  const auto widened = [&](std::span<const Bounds> regions) {
    Cover cover;
    for (const Bounds& region : regions) cover.regions[cover.count++] = collider.widened(region);
    return cover;
  };
  const Cover lasting = widened(changes.lasting), passing = widened(changes.passing);
  const auto step = static_cast<float>(context.scene.clock.deadline() - context.scene.clock.before);
  for_each_list(
      scan,
      [&]<Isa isa>(const PoolScan& part) {
        return list_passing<isa>(part, {lasting.all(), passing.all()}, step);
      },
      [&](std::span<const std::uint32_t> rows) {
        with_pieces(rows, [&](std::span<LoadedPiece> pieces) {
          for (LoadedPiece& piece : pieces) solver.disturb(piece);
        });
      });
}

/// Takes the pieces in these rows through every arc that ends in the step.
void Group::advance(std::size_t first, std::size_t count, const GroupContext& context,
                    TaskLog& log) {
  const ParticlesDef& def = context.kind.def;
  const bool wakes = def.wake != HSP_NONE;
  // A piece with a wake has work in every step, as if its arc had ended.
  const SplitTime due_by =
      wakes ? SplitTime{float_infinity, 0} : SplitTime::of(context.scene.clock.deadline());
  Reporter reporter(context.kind, context.kind_id, context.scene, pool_, log.reports);
  for_each_list(
      {pool_, context.kind, context.scene.space, first, count, due_by, nullptr},
      []<Isa isa>(const PoolScan& scan) { return list_due<isa>(scan); },
      [&](std::span<std::uint32_t> rows) {
        if (!wakes && def.on_death == HSP_NONE) rows = bury(rows, log);
        with_pieces(rows,
                    [&](std::span<LoadedPiece> pieces) { follow(pieces, context, log, reporter); });
      });
}

/// Of these rows that are due, many have only died, which needs one column and not all sixteen.
/// Returns the others.
std::span<std::uint32_t> Group::bury(std::span<std::uint32_t> rows, TaskLog& log) {
  std::uint32_t* const states = pool_.column(Pool::state);
  std::size_t kept = 0;
  for (const std::uint32_t row : rows) {
    const std::uint32_t dies = (states[row] & Piece::ending_bits) == Piece::bits_of(Ending::death);
    states[row] += dies * (Piece::bits_of(Ending::gone) - Piece::bits_of(Ending::death));
    rows[kept] = row;
    kept += 1 - dies;
  }
  log.deaths += rows.size() - kept;
  return rows.first(kept);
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
  const double elapsed = since_launch(old, now);
  const Arc arc = kind.arc_of(old).after(elapsed);
  cut_arc(piece, elapsed, clamped(arc.position), kind);
  piece.velocity = arc.velocity;
  piece.duration = 0;
  piece.set(Ending::box);
  if (!change(piece)) return;
  if (old.duration > 0) remember(past_arcs_, old, now, row);
  pool_.set(row, piece);
}

std::size_t Group::for_each_inside(const Region& capsule, const GroupContext& context,
                                   FunctionRef<void(std::uint32_t)> visit) const {
  std::size_t total = 0;
  for_each_list(
      {pool_, context.kind, context.scene.space, 0, rows(), SplitTime::of(context.scene.clock.now),
       nullptr},
      [&]<Isa isa>(const PoolScan& scan) { return list_inside<isa>(scan, capsule); },
      [&](std::span<const std::uint32_t> rows) {
        for (const std::uint32_t row : rows) visit(row);
        total += rows.size();
      });
  return total;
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
