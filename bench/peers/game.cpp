// The whole frame, as a game programmer who has profiled it would write it: a grid, particles in
// columns that the compiler vectorises, and numbers that are formatted once. Particles step by
// Euler's method and clamp to the ground, so they do less than hitspark's exact bounces.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numeric>
#include <utility>

#include "frame_scene.hpp"
#include "peers/peers.hpp"

namespace peers {
namespace {

using glm::vec2;
using glm::vec3;
using glm::vec4;
namespace scene = frame_scene;

struct Bolt {
  vec3 position;
  std::array<std::int32_t, scene::hops> hit;
  std::size_t hits = 0;
  std::int32_t target = -1;
  /// Each point of the ribbon lags behind the one before it.
  std::array<vec3, 21> ribbon;
  float age = 0, idle = 0;
};

struct Number {
  vec3 position;
  float age;
  std::array<char, 7> text;
  std::uint8_t length;
};

struct Sprite {
  vec3 position, right, down;
  vec4 uv;
  std::uint32_t color;
};

struct Vertex {
  vec3 position;
  vec2 uv;
  std::uint32_t color;
};

struct Glyph {
  vec4 rect, uv;
  std::uint32_t color;
};

/// Packs channels that are already between 0 and 1.
std::uint32_t pack(float r, float g, float b, float a) {
  const auto byte = [](float x) {
    return static_cast<std::uint32_t>(static_cast<int>(x * 255.99F));
  };
  return byte(r) | byte(g) << 8 | byte(b) << 16 | byte(a) << 24;
}

/// A counting sort of the targets into cells over the arena, searched ring by ring.
class ArenaGrid {
 public:
  void rebuild(std::span<const vec3> targets) {
    cells_.resize(targets.size());
    order_.resize(targets.size());
    starts_.fill(0);
    for (std::size_t i = 0; i < targets.size(); ++i)
      cells_[i] = cell(targets[i].z) * side + cell(targets[i].x);
    for (const int at : cells_) ++starts_[at];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t i = 0; i < targets.size(); ++i)
      order_[--starts_[cells_[i]]] = static_cast<std::int32_t>(i);
  }

  std::int32_t nearest(std::span<const vec3> targets, vec3 from,
                       std::span<const std::int32_t> skip) const {
    const int x = cell(from.x), z = cell(from.z);
    std::int32_t best = -1;
    float least = INFINITY;
    for (int ring = 1; ring < side; ++ring) {
      for (int row = std::max(z - ring, 0); row <= std::min(z + ring, side - 1); ++row) {
        const int end = starts_[row * side + std::min(x + ring + 1, side)];
        for (int i = starts_[row * side + std::max(x - ring, 0)]; i < end; ++i) {
          const vec3 line = targets[order_[i]] - from;
          const float square = glm::dot(line, line);
          if (square >= least || std::ranges::count(skip, order_[i]) > 0) continue;
          least = square;
          best = order_[i];
        }
      }
      if (std::sqrt(least) <= static_cast<float>(ring) * width) break;
    }
    return best;
  }

 private:
  static constexpr int side = 52;
  static constexpr float width = 4;
  static int cell(float x) {
    return std::clamp(static_cast<int>(x / width + side / 2.0F), 0, side - 1);
  }

  std::array<int, side * side + 1> starts_{};
  std::vector<int> cells_;
  std::vector<std::int32_t> order_;
};

/// A pool of fixed size. `life` runs from 0 to 1, at `pace` a second.
struct Sparks {
  /// The 16 more keep the columns from sharing cache sets.
  static constexpr std::size_t capacity = (1 << 17) + 16;

  void add(vec3 position, vec3 velocity, float lifetime) {
    if (count == capacity) return;
    const std::size_t i = count++;
    x[i] = position.x, y[i] = position.y, z[i] = position.z;
    vx[i] = velocity.x, vy[i] = velocity.y, vz[i] = velocity.z;
    life[i] = 0, pace[i] = 1 / lifetime;
  }

  void step(float dt) {
    constexpr float gravity = 9.81F, bounce = 0.5F, friction = 0.3F, rest_speed = 0.2F;
    for (std::size_t i = 0, end = count; i < end; ++i) {
      const float fall = vy[i] - gravity * dt, height = y[i] + fall * dt;
      const float rebound = -fall * bounce, kept = height < 0 ? 1 - friction : 1;
      x[i] += vx[i] * dt;
      z[i] += vz[i] * dt;
      y[i] = height < 0 ? 0 : height;
      vx[i] *= kept;
      vz[i] *= kept;
      vy[i] = height < 0 ? (rebound < rest_speed ? 0 : rebound) : fall;
      life[i] += pace[i] * dt;
    }
    for (std::size_t i = count; i-- > 0;) {
      if (life[i] < 1) continue;
      --count;
      for (auto* column : {&x, &y, &z, &vx, &vy, &vz, &life, &pace})
        (*column)[i] = (*column)[count];
    }
  }

  alignas(64) std::array<float, capacity> x, y, z, vx, vy, vz, life, pace;
  std::size_t count = 0;
};

}  // namespace

struct Game::State {
  View view;
  std::uint64_t seed = 1;
  ArenaGrid grid{};
  std::vector<Bolt> bolts{};
  Sparks sparks{};
  std::vector<Number> numbers{};
  std::vector<Sprite> sprites = std::vector<Sprite>(Sparks::capacity);
  std::vector<Vertex> vertices{};
  std::vector<std::uint32_t> indices{};
  std::vector<Glyph> glyphs{};
  std::size_t hits = 0, sprite_count = 0;
  /// Points of a circle, in place of a sine and a cosine for each spark.
  std::array<vec2, 256> circle{};

  /// The top bits of Knuth's 64-bit linear congruential generator.
  std::uint32_t random_bits() {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(seed >> 40);
  }
  float fraction() { return static_cast<float>(random_bits()) * 0x1p-24F; }

  void show_number(vec3 position, int amount) {
    Number& number = numbers.emplace_back(Number{position, 0, {}, 0});
    char* first = number.text.data();
    number.length = static_cast<std::uint8_t>(
        std::to_chars(first, first + number.text.size(), amount).ptr - first);
  }

  void throw_sparks(vec3 position, vec3 direction) {
    const vec3 across = glm::normalize(glm::cross(direction, vec3(0.1F, 1, 0))),
               third = glm::cross(direction, across);
    const float reach = 1 - std::cos(scene::half_angle);
    for (std::uint32_t i = 0; i < scene::sparks_per_hit; ++i) {
      const float drop = fraction() * reach;
      const vec2 out = circle[random_bits() >> 16] * std::sqrt(drop * (2 - drop));
      const vec3 way = direction * (1 - drop) + across * out.x + third * out.y;
      sparks.add(position, way * scene::spark_speed, scene::spark_life * (0.5F + fraction()));
    }
  }

  void step_bolts(std::span<const vec3> targets, float dt) {
    grid.rebuild(targets);
    for (Bolt& bolt : bolts) {
      for (float reach = scene::bolt_speed * dt; bolt.hits < scene::hops;) {
        if (bolt.target < 0)
          bolt.target = grid.nearest(targets, bolt.position, {bolt.hit.data(), bolt.hits});
        const vec3 line = targets[bolt.target] - bolt.position;
        const float distance = glm::length(line);
        bolt.position += line * std::min(reach / distance, 1.0F);
        if (distance > reach) break;
        reach -= distance;
        bolt.hit[bolt.hits++] = std::exchange(bolt.target, -1);
        show_number(bolt.position, static_cast<int>(100 + 50 * fraction()));
        throw_sparks(bolt.position, line / distance);
        ++hits;
      }
      bolt.age += dt;
      bolt.idle += bolt.hits == scene::hops ? dt : 0;
      bolt.ribbon[0] = bolt.position;
      for (std::size_t i = 20; i > 0; --i)
        bolt.ribbon[i] += (bolt.ribbon[i - 1] - bolt.ribbon[i]) * 0.9F;
    }
    std::erase_if(bolts, [](const Bolt& bolt) { return bolt.idle > scene::trail_life; });
  }

  /// A vectorised loop does a block's arithmetic, and a branch-free one writes what is on screen.
  void draw_sprites(const glm::mat4 m) {
    constexpr std::size_t block = 256;
    constexpr float size = 0.1F;
    const glm::mat4 axes = glm::transpose(view.view);
    const vec3 right = axes[0], down = -axes[1];
    const Sparks& s = sparks;
    Sprite* out = sprites.data();
    for (std::size_t first = 0; first < s.count; first += block) {
      const std::size_t count = std::min(block, s.count - first);
      std::array<float, block> half, u;
      std::array<std::uint32_t, block> color, shown;
      for (std::size_t k = 0; k < count; ++k) {
        const std::size_t i = first + k;
        const auto clip = [&](int row) {
          return m[0][row] * s.x[i] + m[1][row] * s.y[i] + m[2][row] * s.z[i] + m[3][row];
        };
        const float life = s.life[i];
        shown[k] = std::max(std::abs(clip(0)), std::abs(clip(1))) <= clip(3) + size ? 1 : 0;
        half[k] = size / 2 * (1 - life);
        u[k] = static_cast<float>(static_cast<int>(life / s.pace[i] * 24) & 7) / 8;
        color[k] = pack(1, 1 - 0.7F * life, 1 - life, 1 - life);
      }
      for (std::size_t k = 0; k < count; ++k) {
        const std::size_t i = first + k;
        *out = {{s.x[i], s.y[i], s.z[i]},
                right * half[k],
                down * half[k],
                {u[k], 0, u[k] + 0.125F, 1},
                color[k]};
        out += shown[k];
      }
    }
    sprite_count = static_cast<std::size_t>(out - sprites.data());
  }

  void draw_ribbons() {
    const vec3 eye = glm::inverse(view.view)[3];
    vertices.resize(42 * bolts.size());
    // Every ribbon has the same triangles, so the indices only ever grow.
    for (auto quad = static_cast<std::uint32_t>(indices.size() / 6); quad < 20 * bolts.size();
         ++quad) {
      const std::uint32_t first = 2 * (quad + quad / 20);
      indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    }
    Vertex* out = vertices.data();
    for (const Bolt& bolt : bolts) {
      const auto cell = static_cast<float>(static_cast<int>(bolt.age * 24) % 8);
      const std::uint32_t color = pack(1, 1, 1, 1 - bolt.idle / scene::trail_life);
      for (std::size_t i = 0; i <= 20; ++i) {
        const vec3 point = bolt.ribbon[i];
        const vec3 across = glm::cross(
            bolt.ribbon[i == 0 ? 0 : i - 1] - bolt.ribbon[i == 20 ? 20 : i + 1], point - eye);
        const vec3 side = across / (glm::length(across) + 1e-9F);
        const float u = (cell + 1 - static_cast<float>(i) / 20) / 8;
        *out++ = {point + side, {u, 0}, color};
        *out++ = {point - side, {u, 1}, color};
      }
    }
  }

  void draw_numbers(const glm::mat4& to_clip) {
    glyphs.clear();
    for (const Number& number : numbers) {
      const vec4 clip = to_clip * vec4(number.position, 1);
      if (std::abs(clip.x) > clip.w || std::abs(clip.y) > clip.w) continue;
      const float life = number.age / 0.5F;
      vec2 pen = (vec2(clip.x, -clip.y) / clip.w + 1.0F) * view.size / 2.0F -
                 vec2(6 * number.length, 39 + 120 * life * (1 - life));
      const std::uint32_t color = pack(1, 1, 1, std::min((1 - life) / 0.3F, 1.0F));
      for (const char digit : std::span(number.text.data(), number.length)) {
        const float u = static_cast<float>(digit - '0') / 16;
        glyphs.push_back({{pen, pen + vec2(14, 18)}, {u, 0, u + 0.06F, 0.14F}, color});
        pen.x += 12;
      }
    }
  }
};

Game::Game(const View& view) : state_(new State{view}) {
  float angle = 0;
  for (vec2& point : state_->circle) {
    point = {std::cos(angle), std::sin(angle)};
    angle += 6.2831853F / 256;
  }
}

Game::~Game() = default;

void Game::save() { saved_ = std::make_unique<State>(*state_); }
void Game::rewind() { *state_ = *saved_; }

Game::Counts Game::frame(std::span<const vec3> targets, std::span<const vec3> shots, float dt) {
  State& state = *state_;
  for (const vec3 origin : shots) {
    Bolt& bolt = state.bolts.emplace_back();
    bolt.position = origin;
    bolt.ribbon.fill(origin);
  }
  state.step_bolts(targets, dt);
  state.sparks.step(dt);
  for (Number& number : state.numbers) number.age += dt;
  std::erase_if(state.numbers, [](const Number& number) { return number.age >= 0.5F; });

  const glm::mat4 to_clip = state.view.projection * state.view.view;
  state.draw_sprites(to_clip);
  state.draw_ribbons();
  state.draw_numbers(to_clip);
  return {state.hits,         state.bolts.size(),    state.sparks.count, state.numbers.size(),
          state.sprite_count, state.vertices.size(), state.glyphs.size()};
}

}  // namespace peers
