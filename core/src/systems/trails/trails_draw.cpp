// Drawing the trails in order, each as it is at the moment drawn.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/dispatch.hpp"
#include "base/radix_sort.hpp"
#include "flipbook/flipbook_data.hpp"
#include "systems/trails/cut_path.hpp"
#include "systems/trails/strip_kernel.hpp"
#include "systems/trails/trails.hpp"

namespace hitspark {

bool Trails::curved(const Trail& trail) const {
  return trail.two_anchors || (styles[trail.style].smooth != 0 && trail.bolt == none);
}

std::size_t Trails::max_points(const Trail& trail) const {
  return std::size_t{trail.path.count} + 1 + (curved(trail) ? styles[trail.style].segments : 0);
}

std::size_t Trails::max_sections(const Trail& trail) const {
  return RibbonMesher::max_sections(styles[trail.style], trail.two_anchors, max_points(trail));
}

void Trails::add_draw_counts(DrawCounts& counts) const {
  counts.batches += styles.size();
  if (trails_.size() == 0) return;
  counts.trail_vertices += vertex_run;
  counts.trail_indices += index_run;
  trails_.for_each([&](std::uint32_t, const Trail& trail) {
    const std::size_t sections = max_sections(trail);
    const std::size_t rails = RibbonStyle::rail_count(styles[trail.style]);
    counts.trail_vertices += rails * sections;
    counts.trail_indices += 6 * (rails - 1) * sections;
  });
}

void Trails::prepare_draw() {
  order_.reserve(trails_.size());
  by_age_.ensure(std::size_t{2} * trails_.size());
  ages_.ensure(trails_.size());
  frames_.ensure(trails_.size());
  if (trails_.size() == 0) return;
  std::size_t points = 0, sections = 0;
  trails_.for_each([&](std::uint32_t, const Trail& trail) {
    points = std::max(points, max_points(trail));
    sections = std::max(sections, max_sections(trail));
  });
  path_.ensure(points);
  curve_.ensure(points);
  mesher_.reserve(sections);
}

std::span<const DrawOrder::Entry> Trails::sort_for_drawing() {
  std::size_t count = 0;
  trails_.for_each([&](std::uint32_t slot, const Trail& trail) {
    by_age_[count++] = {trail.serial, slot};
  });
  const std::span by_age(by_age_.data(), count);
  radix_sort(by_age, by_age.data() + count,
             [](const DrawOrder::Entry& entry) { return entry.key; });
  for (const DrawOrder::Entry& entry : by_age) {
    const Id style = trails_[entry.item].style;
    order_.add(styles[style].layer, styles[style].blend, style, entry.item);
  }
  return order_.take_sorted();
}

std::span<const PathPoint> Trails::path_at(const Trail& trail, double time) {
  PathPoint* end = path_.data();
  paths_.for_each_run(trail.path, [&](std::span<const PathPoint> points) {
    for (const PathPoint& point : points) *end++ = point;
  });
  *end++ = trail.head;
  const std::span path(path_.data(), end);
  const TrailDef& style = styles[trail.style];
  const double tail = time - style.lifetime;
  return curved(trail) ? cut_curved(path, tail, time, style.segments, curve_.data())
                       : cut_straight(path, tail, time);
}

void Trails::find_frames_shown(std::span<const DrawOrder::Entry> entries, const Scene& scene,
                               double time) {
  const auto flipbook = [&](std::size_t i) {
    return styles[trails_[entries[i].item].style].flipbook;
  };
  for (std::size_t first = 0, end = 0; first < entries.size(); first = end) {
    for (; end < entries.size() && flipbook(end) == flipbook(first); ++end) {
      ages_[end] = std::max(time - trails_[entries[end].item].birth, 0.0);
    }
    find_frames(*scene.flipbooks[flipbook(first)], {&ages_[first], end - first}, &frames_[first]);
  }
}

// GCC takes a function that only prefetches to do nothing, and drops the call unless it is inlined.
HITSPARK_FLATTEN void Trails::draw(const Scene& scene, const View& view, double time,
                                   DrawLists& lists) {
  const std::span<const DrawOrder::Entry> entries = sort_for_drawing();
  find_frames_shown(entries, scene, time);
  for (std::size_t i = 0; i < entries.size();) {
    const RibbonStyle style(styles[trails_[entries[i].item].style]);
    const std::uint32_t first = lists.frame.trail_index_count;
    for (const std::uint64_t key = entries[i].key; i < entries.size() && entries[i].key == key;
         ++i) {
      if (i + 1 < entries.size()) paths_.prefetch_path(trails_[entries[i + 1].item].path);
      const Trail& trail = trails_[entries[i].item];
      const auto shapes =
          static_cast<std::uint64_t>((ages_[i] + time_tolerance) * style.jitter_rate);
      const bool fading = trail.source == Source::ended && style.fade_out != 0;
      const double run_out =
          fading ? std::clamp((time - trail.head.time) / style.lifetime, 0.0, 1.0) : 0;
      const Ribbon look{.cell = &scene.flipbooks[style.flipbook]->cells[frames_[i]],
                        .jitter_key = mix_bits(trail.seed + shapes),
                        .opacity = static_cast<float>(1 - run_out),
                        .half_width = trail.two_anchors ? 0 : style.width / 2 * style.widest,
                        .two_anchors = trail.two_anchors};
      mesher_.add(style, look, path_at(trail, time), view, lists.frame);
    }
    mesher_.flush(style, view, lists.frame);
    lists.add_batch(HSP_LIST_TRAILS, style.layer, style.texture, style.blend, first,
                    lists.frame.trail_index_count);
  }
}

}  // namespace hitspark
