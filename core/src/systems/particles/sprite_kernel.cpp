// Works out where each piece is on its arc, and writes the sprites that are in view.
#include "systems/particles/sprite_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "base/clock.hpp"
#include "base/portable_math.hpp"
#include "base/streaming.hpp"
#include "draw/curves_simd.hpp"
#include "flipbook/frames_simd.hpp"
#include "systems/particles/looks_simd.hpp"
#include "systems/particles/piece_simd.hpp"

namespace hitspark {
namespace {

/// Each stage runs over this many particles before the next begins. Short loops keep the CPU full,
/// where one long one would wait on its own results, and a block fits the first-level cache.
constexpr std::size_t block_size = 128;

class Writer {
 public:
  Writer(const Pool& pool, const SpriteJob& job, Sprite* out)
      : pool_(pool),
        job_(job),
        kind_(job.kind),
        def_(kind_.def),
        axes_(job.view
                  .axes[def_.facing == HSP_FACING_CAMERA ? HSP_FACING_CAMERA : HSP_FACING_GROUND]),
        wide_(pool.is_wide()),
        upright_(!kind_.turns() && def_.stretch == 0 && !wide_),
        out_(out),
        end_(out + job.most) {}

  Sprite* write_all() {
    // Spare lanes look their frames up too.
    std::fill_n(frames_, std::min(block_size, round_up(pool_.size(), simd_width)),
                job_.flipbook.frames[0]);
    for (first_ = 0; first_ < pool_.size(); first_ += block_size) {
      count_ = std::min(block_size, pool_.size() - first_);
      find_travel();
      find_positions();
      if (def_.wobble > 0) add_sway();
      find_sizes();
      if (!upright_) find_turns();
      if (!cull()) continue;
      find_colors();
      if (job_.flipbook.frames.size() > 1) find_frames_shown();
      make_quads();
      if (job_.streaming) {
        copy_visible([](void* to, const void* from) { stream_16_bytes(to, from); });
      } else {
        copy_visible([](void* to, const void* from) { std::memcpy(to, from, 16); });
      }
    }
    if (job_.streaming) finish_streaming();
    return out_;
  }

 private:
  template <class Stage>
  void for_each_batch(const Stage& stage) const {
    PieceBatch batch(pool_, first_, first_ + count_);
    for (std::size_t i = 0; i == 0 || batch.advance(); i += simd_width) stage(i, batch);
  }

  Vectors position_at(std::size_t i) const {
    return {load(position_[0] + i), load(position_[1] + i), load(position_[2] + i)};
  }

  void set_position(std::size_t i, const Vectors& position) {
    store(position_[0] + i, position.x);
    store(position_[1] + i, position.y);
    store(position_[2] + i, position.z);
  }

  Floats scaled(Floats length, const PieceBatch& batch) const {
    return wide_ ? length * batch.floats(Pool::scale) : length;
  }

  void find_travel() {
    // The step goes by the same tolerance, with a little more here for a float's rounding.
    const Floats tolerance(2 * time_tolerance);
    const SplitTime time = job_.time;
    for_each_batch([&](std::size_t i, const PieceBatch& batch) {
      const Floats since_launch = batch.since_launch(time),
                   elapsed = simd_max(since_launch, Floats(0));
      const Floats age = batch.floats(Pool::age_at_launch) + since_launch;
      const Mask dead =
          batch.is_gone() & (since_launch + tolerance >= batch.floats(Pool::duration));
      shown_[i / simd_width] =
          to_bits(age + tolerance >= Floats(0)) & ~to_bits(dead) & batch.used();
      store(elapsed_ + i, elapsed);
      store(age_ + i, age);
    });
    for_each_batch([&](std::size_t i, const PieceBatch& batch) {
      const Travel<Floats> by = batch.travel_in(load(elapsed_ + i), kind_);
      store(decay_ + i, by.decay);
      store(coast_ + i, by.coast);
      store(fall_ + i, by.fall);
    });
  }

  void find_positions() {
    for_each_batch([&](std::size_t i, const PieceBatch& batch) {
      const Vectors travelled = batch.displacement({{}, load(coast_ + i), load(fall_ + i)});
      set_position(i, batch.vectors(Pool::position) + travelled);
      if (upright_) return;
      const Floats spun = batch.mirrored(pick(def_.spin, fraction_of(Trait::spin, batch.state()))) *
                          load(elapsed_ + i);
      const Floats turned =
          select(batch.is(Motion::rolling), dot(travelled, kind_.roll_per_unit),
                 select(batch.is(Motion::flying) | batch.is(Motion::pulled), spun, Floats(0)));
      store(angle_ + i, batch.floats(Pool::angle_at_launch) + turned);
    });
  }

  void add_sway() {
    for_each_batch([&](std::size_t i, const PieceBatch& batch) {
      const Vectors offset = sway(def_, job_.space, batch.state(), load(age_ + i));
      set_position(i, position_at(i) + offset * scaled(Floats(1), batch));
    });
  }

  void find_sizes() {
    for_each_batch([&](std::size_t i, const PieceBatch& batch) {
      const Floats fraction = saturate(divide(load(age_ + i), batch.floats(Pool::lifetime)));
      const Floats size = scaled(pick(def_.size, fraction_of(Trait::size, batch.state())), batch) *
                          size_at_(fraction);
      store(life_fraction_ + i, fraction);
      store(size_ + i, size);
      store(length_ + i, size);
    });
  }

  SinCos<Floats> from_angle(std::size_t i) const {
    return sincos_turns(load(angle_ + i) * Floats(static_cast<float>(0.5 / pi)));
  }

  void find_turns() {
    for_each_batch([&](std::size_t i, const PieceBatch& batch) {
      const SinCos<Floats> turn = def_.stretch == 0 ? from_angle(i) : stretch(i, batch);
      store(sin_ + i, turn.sin);
      store(cos_ + i, turn.cos);
    });
  }

  /// Lengthens the sprites, and returns their headings. One that has never moved keeps its angle.
  SinCos<Floats> stretch(std::size_t i, const PieceBatch& batch) {
    // A resting piece keeps its heading in place of its acceleration.
    const Mask resting = batch.is(Motion::resting);
    const Floats zero(0), gained = select(batch.is_straight(), zero, load(coast_ + i));
    const Vectors heading =
        batch.vectors(Pool::velocity) * select(resting, zero, load(decay_ + i)) +
        batch.vectors(Pool::acceleration) * select(resting, Floats(1), gained);
    const Floats rightwards = dot(heading, axes_.right), upwards = dot(heading, -axes_.down);
    const Floats speed = square_root(rightwards * rightwards + upwards * upwards);
    store(length_ + i, load(size_ + i) + select(resting, zero, speed * Floats(def_.stretch)));

    const Floats inverse = divide(Floats(1), speed);
    const Mask headed = speed > Floats(1e-18F);
    if ((shown_[i / simd_width] & ~to_bits(headed)) == 0)
      return {upwards * inverse, rightwards * inverse};
    const SinCos<Floats> turn = from_angle(i);
    return {select(headed, upwards * inverse, turn.sin),
            select(headed, rightwards * inverse, turn.cos)};
  }

  /// Lists where the records of those in view will be, and returns whether there are any.
  bool cull() {
    const std::array<glm::vec4, 6> planes = job_.view.planes;
    const Vectors eye(job_.view.eye), forward(job_.view.forward);
    const Floats minus_reach(-job_.flipbook.reach);
    for_each_batch([&](std::size_t i, const PieceBatch&) {
      const Vectors from_eye = position_at(i) - eye;
      const auto inside = [&](int plane) {
        return dot(from_eye, glm::vec3(planes[plane])) + Floats(planes[plane].w);
      };
      const Floats margin =
          simd_min(simd_min(simd_min(inside(0), inside(1)), simd_min(inside(2), inside(3))),
                   simd_min(inside(4), inside(5)));
      shown_[i / simd_width] &= to_bits(margin >= load(length_ + i) * minus_reach);
      store(depth_ + i, dot(from_eye, forward));
    });
    std::size_t found = 0;
    for_each_batch([&](std::size_t i, const PieceBatch&) {
      compress_store(visible_ + found, as_floats(Records<3>::offsets(i / simd_width)),
                     shown_[i / simd_width]);
      found += count_bits(shown_[i / simd_width]);
    });
    // Rounding at the very start of a step could revive a piece that the capacity has left out.
    visible_count_ = std::min<std::size_t>(found, end_ - out_);
    return visible_count_ > 0;
  }

  void find_colors() {
    if (wide_ || kind_.has_random_color()) return find_tinted_colors();
    for_each_batch([&](std::size_t i, const PieceBatch&) {
      store(color_ + i, color_at_(load(life_fraction_ + i)));
    });
  }

  void find_tinted_colors() {
    const GradientSampler random_color(def_.random_color, even_times(def_.random_color.count));
    for_each_batch([&](std::size_t i, const PieceBatch& batch) {
      std::array<Floats, 4> channels = color_at_.channels(load(life_fraction_ + i));
      if (kind_.has_random_color())
        apply_tint(channels, as_ints(random_color(fraction_of(Trait::color, batch.state()))));
      if (wide_) apply_tint(channels, batch.words(Pool::tint));
      store(color_ + i, as_floats(GradientSampler::pack(channels)));
    });
  }

  void find_frames_shown() {
    const Floats cycle(static_cast<float>(job_.flipbook.duration()));
    const CyclePosition<Floats> position_at(job_.flipbook);
    float positions[block_size];
    for_each_batch([&](std::size_t i, const PieceBatch& batch) {
      Floats played = def_.fit_to_life != 0
                          ? simd_min(load(life_fraction_ + i), Floats(0.99999F)) * cycle
                          : simd_max(load(age_ + i), Floats(0));
      if (def_.random_start != 0)
        played = played + fraction_of(Trait::first_frame, batch.state()) * cycle;
      store(positions + i, position_at(played));
    });
    frames_at_positions(job_.flipbook, positions, count_, frames_);
  }

  void make_quads() {
    // The quads of a grid are centred and not rotated, which leaves two of their six numbers.
    const std::array<float, 6> shape = job_.flipbook.quads[0].shape;
    const bool centred =
        job_.flipbook.one_shape && shape == std::array{0.0F, 0.0F, shape[2], 0.0F, 0.0F, shape[5]};
    for_each_batch([&](std::size_t i, const PieceBatch& batch) {
      Vectors right(axes_.right), down(axes_.down);
      if (wide_ && def_.facing == HSP_FACING_SURFACE)
        lay_on_surface(batch.vectors(Pool::normal), job_.view, job_.space, right, down);
      if (!upright_) {
        const Floats sin = load(sin_ + i), cos = load(cos_ + i);
        down = std::exchange(right, right * cos - down * sin) * sin + down * cos;
      }
      // A stretched sprite keeps its right side ahead, so its mirror image is upside down.
      Floats length = load(length_ + i), size = load(size_ + i);
      if (wide_ && def_.stretch == 0) length = batch.mirrored(length);
      if (wide_ && def_.stretch != 0) size = batch.mirrored(size);
      if (centred)
        return keep_quads(i, position_at(i), right * (length * shape[2]), down * (size * shape[5]));
      const auto in_world = [&](int part) {
        return right * (length * shape_at(i, part)) + down * (size * shape_at(i, part + 1));
      };
      keep_quads(i, position_at(i) + in_world(0), in_world(2), in_world(4));
    });
  }

  Floats shape_at(std::size_t i, int part) const {
    if (job_.flipbook.one_shape) return job_.flipbook.quads[0].shape[part];
    float values[simd_width];
    for (std::size_t lane = 0; lane < simd_width; ++lane) {
      values[lane] = job_.flipbook.quads[frames_[i + lane]].shape[part];
    }
    return load(values);
  }

  /// Keeps the first 48 bytes of each sprite. The frame's uv follows them.
  void keep_quads(std::size_t i, const Vectors& centre, const Vectors& axis_u,
                  const Vectors& axis_v) {
    new (&records_[i / simd_width])
        Records<3>({centre.x, centre.y, centre.z, load(color_ + i), axis_u.x, axis_u.y, axis_u.z,
                    as_floats(load(frames_ + i)), axis_v.x, axis_v.y, axis_v.z, load(depth_ + i)});
  }

  /// One loop for the whole block, so that the gaps which the dead leave mispredict no branch.
  template <class Copy>
  void copy_visible(const Copy& copy_16_bytes) {
    const SpriteQuad* const quads = job_.flipbook.quads.data();
    Sprite* next = out_;
    for (const std::uint32_t offset : std::span(visible_, visible_count_)) {
      auto* const bytes = reinterpret_cast<std::byte*>(next++);
      const auto quad = [&](std::size_t part) {
        return Records<3>::quad_at(records_, offset, part);
      };
      std::uint32_t frame = 0;
      std::memcpy(&frame, quad(1) + offsetof(Sprite, frame) % 16, sizeof frame);
      for (std::size_t part = 0; part < 3; ++part) copy_16_bytes(bytes + 16 * part, quad(part));
      copy_16_bytes(bytes + offsetof(Sprite, uv), &quads[frame].uv);
    }
    out_ = next;
  }

  Records<3> records_[block_size / simd_width];
  alignas(64) float elapsed_[block_size], age_[block_size], life_fraction_[block_size];
  alignas(64) float decay_[block_size], coast_[block_size], fall_[block_size],
      position_[3][block_size];
  alignas(64) float size_[block_size], length_[block_size], depth_[block_size], color_[block_size];
  alignas(64) float angle_[block_size], sin_[block_size], cos_[block_size];
  alignas(64) std::uint32_t frames_[block_size], visible_[block_size],
      shown_[block_size / simd_width];
  std::size_t first_ = 0, count_ = 0, visible_count_ = 0;

  const Pool& pool_;
  const SpriteJob job_;
  const Kind& kind_;
  const ParticlesDef& def_;
  const View::Axes axes_;
  const CurveSampler size_at_{def_.size_over_life, def_.size_times};
  const GradientSampler color_at_{def_.color, def_.color_times};
  const bool wide_, upright_;
  Sprite* out_;
  const Sprite* const end_;
};

}  // namespace

template <>
HITSPARK_KERNEL std::size_t write_sprites<compiled_isa>(const Pool& pool, const SpriteJob& job,
                                                        Sprite* out) {
  return Writer(pool, job, out).write_all() - out;
}

}  // namespace hitspark
