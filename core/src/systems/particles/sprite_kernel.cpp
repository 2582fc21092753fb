#include "systems/particles/sprite_kernel.hpp"

#include "base/elementary.hpp"
#include "base/lanes.hpp"
#include "math/curves.hpp"
#include "math/reel_kernel.hpp"

namespace hitspark {
namespace {

/// Flipbook frames are looked up for this many particles at a time.
constexpr std::size_t block_size = 256;

Floats saturate(Floats value) { return clamp(value, 0, 1); }

Floats pack_color(const std::array<Floats, 4>& channels) {
  const auto byte = [&](int i) {
    return truncate(saturate(channels[i]) * Floats(255) + Floats(0.5F));
  };
  return as_floats(byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24);
}

class Writer {
 public:
  Writer(const Pool& pool, const SpriteJob& job, Sprite* out)
      : pool_(pool),
        job_(job),
        def_(job.kind.def),
        axes_(job.view.axes[def_.facing]),
        out_(out),
        turns_(job.kind.turns != 0) {}

  Sprite* write_all() {
    const bool animated = job_.reel.frames.size() > 1;
    if (!animated) std::fill_n(frames_, block_size, job_.reel.frames[0]);
    for (std::size_t first = 0; first < pool_.count(); first += block_size) {
      const std::size_t count = std::min(block_size, pool_.count() - first);
      if (animated) find_block_frames(first, round_up(count, max_lanes));
      for (std::size_t i = 0; i < count; i += lanes) write_batch(first + i, frames_ + i);
    }
    return out_;
  }

 private:
  Floats column(int number, std::size_t i) const { return load(pool_[number] + i); }
  Vectors vectors(int first, std::size_t i) const {
    return {column(first, i), column(first + 1, i), column(first + 2, i)};
  }
  Floats age_at(std::size_t i) const {
    return Floats(job_.now - job_.rewind) - column(Pool::birth, i);
  }
  Floats life_share_at(std::size_t i) const {
    return saturate(age_at(i) / (column(Pool::death, i) - column(Pool::birth, i)));
  }

  void find_block_frames(std::size_t first, std::size_t count) {
    const Floats cycle(static_cast<float>(job_.reel.duration()));
    float short_times[block_size];
    for (std::size_t i = 0; i < count; i += lanes) {
      const Floats played = def_.fit_to_life != 0
                                ? lesser(life_share_at(first + i), Floats(0.99999F)) * cycle
                                : greater(age_at(first + i), Floats(0));
      store(short_times + i, played + column(Pool::phase, first + i) * cycle);
    }
    double times[block_size];
    std::copy_n(short_times, count, times);
    find_frames<compiled_isa>(job_.reel, reinterpret_cast<const std::byte*>(times), count, frames_);
  }

  Vectors position_at(std::size_t i) const {
    const Vectors latest = vectors(Pool::position, i);
    if (job_.rewind == 0) return latest;
    // One born within the step has its birthplace as its previous position.
    const Floats travelled = lesser(Floats(job_.now) - column(Pool::birth, i), Floats(job_.step));
    return latest +
           (vectors(Pool::previous, i) - latest) * saturate(Floats(job_.rewind) / travelled);
  }

  /// The sprite's right and down in the world, as long as it is wide.
  std::array<Vectors, 2> axes_at(std::size_t i, const Vectors& position, Floats size) const {
    const Vectors right(axes_.right), down(axes_.down);
    if (def_.stretch == 0 && !turns_) return {right * size, down * size};

    SinCos<Floats> turn{Floats(0), Floats(1)};
    if (turns_) {
      Floats turned = column(Pool::spin, i) * age_at(i);
      if (job_.kind.lands != 0) {
        const Mask rolling = column(Pool::velocity + job_.up_axis, i) == Floats(0);
        turned = select(rolling & (age_at(i) > Floats(0)), dot(position, job_.kind.roll_per_unit),
                        turned);
      }
      turn = sincos_turns((column(Pool::angle, i) + turned) * Floats(static_cast<float>(0.5 / pi)));
    }
    Floats length = size;
    if (def_.stretch > 0) {
      const Vectors velocity = vectors(Pool::velocity, i);
      const Floats rightwards = dot(velocity, right), upwards = dot(velocity, -axes_.down);
      const Floats speed = xsimd::sqrt(rightwards * rightwards + upwards * upwards);
      const Mask moving = speed > Floats(1e-12F);
      turn = {select(moving, upwards / speed, turn.sin),
              select(moving, rightwards / speed, turn.cos)};
      length = size + speed * Floats(def_.stretch);
    }
    return {(right * turn.cos - down * turn.sin) * length,
            (right * turn.sin + down * turn.cos) * size};
  }

  std::array<Floats, 6> shapes_of(const std::uint32_t* frames) const {
    std::array<Floats, 6> shape;
    for (std::size_t part = 0; part < shape.size(); ++part) {
      if (job_.reel.one_shape) {
        shape[part] = Floats(job_.reel.quads[0].shape[part]);
        continue;
      }
      float values[lanes];
      for (std::size_t i = 0; i < lanes; ++i) values[i] = job_.reel.quads[frames[i]].shape[part];
      shape[part] = load(values);
    }
    return shape;
  }

  void write_batch(std::size_t i, const std::uint32_t* frames) {
    const Floats share = life_share_at(i);
    const Floats size = column(Pool::size, i) * sample(def_.size_over_life, share, saturate);
    const Vectors position = position_at(i);
    const auto [right, down] = axes_at(i, position, size);
    const std::array<Floats, 6> shape = shapes_of(frames);
    const Vectors centre = position + right * shape[0] + down * shape[1];
    const Vectors axis_u = right * shape[2] + down * shape[3];
    const Vectors axis_v = right * shape[4] + down * shape[5];

    const Vectors from_eye = centre - Vectors(job_.view.eye);
    Floats inside = xsimd::sqrt(dot(axis_u, axis_u) + dot(axis_v, axis_v));
    const Floats radius = inside;
    for (const glm::vec4& plane : job_.view.planes) {
      inside = lesser(inside, dot(from_eye, glm::vec3(plane)) + Floats(plane.w) + radius);
    }
    const Mask born = age_at(i) >= Floats(-2e-6F);
    const std::uint32_t visible =
        bits(born & (inside >= Floats(0))) & first_lanes(pool_.count() - i);
    if (visible == 0) return;

    // A sprite is four rows of four words. Transposing makes the first three whole in memory.
    float rows[3][4][lanes];
    const auto transpose_into = [](float(&row)[4][lanes], Vectors vector, Floats last) {
      transpose_quads(vector.x, vector.y, vector.z, last);
      store(row[0], vector.x);
      store(row[1], vector.y);
      store(row[2], vector.z);
      store(row[3], last);
    };
    transpose_into(rows[0], centre, pack_color(sample(def_.color, share, saturate)));
    transpose_into(rows[1], axis_u, as_floats(load(frames)));
    transpose_into(rows[2], axis_v, dot(from_eye, job_.view.forward));

    const SpriteQuad* const quads = job_.reel.quads.data();
    Sprite* next = out_;
    for_each_bit(visible, [&](std::size_t lane) {
      auto* const bytes = reinterpret_cast<std::byte*>(next++);
      for (std::size_t row = 0; row < 3; ++row) {
        std::memcpy(bytes + 16 * row, &rows[row][lane % 4][lane / 4 * 4], 16);
      }
      std::memcpy(bytes + offsetof(Sprite, uv), &quads[frames[lane]].uv, sizeof(hsp_rect));
    });
    out_ = next;
  }

  const Pool& pool_;
  const SpriteJob job_;
  const ParticlesDef& def_;
  const View::Axes axes_;
  Sprite* out_;
  bool turns_;
  std::uint32_t frames_[block_size];
};

}  // namespace

template <>
HITSPARK_KERNEL std::size_t write_sprites<compiled_isa>(const Pool& pool, const SpriteJob& job,
                                                        Sprite* out) {
  return Writer(pool, job, out).write_all() - out;
}

}  // namespace hitspark
