// Cutting each path to the part that is alive at the moment drawn.
#include <cmath>

#include "base/blocks.hpp"
#include "base/vectors.hpp"
#include "math/reel_kernel.hpp"
#include "systems/trails/trails.hpp"

namespace hitspark {
namespace {

/// The knots in the list, the head, and the two that cutting can add.
std::size_t max_knots(std::uint32_t knot_count) { return std::size_t{knot_count} + 3; }

Knot knot_at(const Knot& early, const Knot& late, double time) {
  const auto share =
      static_cast<float>(std::clamp((time - early.time) / (late.time - early.time), 0.0, 1.0));
  return {time, lerp(early.centre, late.centre, share),
          lerp(early.half_span, late.half_span, share), 1, 0};
}

const Cell& cell_at(const Reel& reel, double time) {
  const std::array<double, max_lanes> times{time};
  std::uint32_t frame = 0;
  dispatch([&]<Isa isa> {
    find_frames<isa>(reel, reinterpret_cast<const std::byte*>(times.data()), 1, &frame);
  });
  return reel.cells[frame];
}

}  // namespace

void Trails::add_draw_counts(DrawCounts& counts) const {
  counts.batches += styles.size();
  trails_.for_each([&](std::uint32_t, const Trail& trail) {
    const std::size_t ribs =
        RibbonMesher::max_ribs(styles[trail.style], max_knots(trail.path.count));
    counts.trail_vertices += 2 * ribs;
    counts.trail_indices += 6 * ribs;
  });
}

void Trails::prepare_draw() {
  order_.reserve(trails_.size());
  trails_.for_each([&](std::uint32_t, const Trail& trail) {
    path_.ensure(max_knots(trail.path.count));
    mesher_.reserve(RibbonMesher::max_ribs(styles[trail.style], max_knots(trail.path.count)));
  });
}

std::span<Knot> Trails::path_at(const Trail& trail, double time) {
  const double head_time = time + time_tolerance;
  const double tail_time = time - styles[trail.style].lifetime;
  std::size_t count = 0;
  const auto add = [&](const Knot& knot) {
    const bool repeats = count > 0 && knot.centre == path_[count - 1].centre &&
                         knot.half_span == path_[count - 1].half_span;
    if (!repeats) path_[count++] = knot;
    path_[count - 1].pinned |= knot.pinned;
  };

  const Knot* earlier = nullptr;
  // Returns whether later knots can still matter.
  const auto visit = [&](const Knot& knot) {
    if (knot.time > tail_time + time_tolerance) {
      if (earlier != nullptr && count == 0) add(knot_at(*earlier, knot, tail_time));
      if (knot.time > head_time) {
        if (earlier != nullptr) add(knot_at(*earlier, knot, time));
        return false;
      }
      add(knot);
    }
    earlier = &knot;
    return true;
  };
  if (paths_.all_of(trail.path, visit)) visit(trail.head);

  std::reverse(path_.data(), path_.data() + count);
  return {path_.data(), count};
}

void Trails::draw(hsp_blend blend, const Scene& scene, const View& view, double time,
                  DrawLists& lists) {
  trails_.for_each([&](std::uint32_t slot, const Trail& trail) {
    if (styles[trail.style].blend == blend) order_.add(styles[trail.style].texture, slot);
  });
  const std::span<const TextureOrder::Entry> entries = order_.take_sorted();
  for (const TextureOrder::Entry& entry : entries) {
    if (&entry != &entries.back()) paths_.warm(trails_[(&entry + 1)->item].path);
    const Trail& trail = trails_[entry.item];
    const TrailDef& style = styles[trail.style];
    const double age = std::max(time - trail.birth, 0.0);
    const auto shapes = static_cast<std::uint64_t>((age + time_tolerance) * style.jitter_rate);
    const bool fading = trail.source == Source::ended && style.fade_out != 0;
    const double run_out =
        fading ? std::clamp((time - trail.head.time) / style.lifetime, 0.0, 1.0) : 0;
    const Ribbon ribbon{style, cell_at(*scene.flipbooks[style.flipbook], age), trail.two_anchors,
                        scramble(trail.seed + shapes), static_cast<float>(1 - run_out)};

    const std::uint32_t first = lists.frame.trail_index_count;
    mesher_.write(ribbon, path_at(trail, time), view, lists.frame);
    lists.add_batch(HSP_LIST_TRAILS, entry.texture, blend, first, lists.frame.trail_index_count);
  }
}

}  // namespace hitspark
