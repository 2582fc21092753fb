#include "harness.hpp"

namespace {

template <class Vector>
struct Scatter {
  static constexpr float speed = 5, half_angle = 0.6F;
  static constexpr int axis = Vector::length() - 2;

  Scatter() {
    const double expected =
        speed * (axis == 0 ? std::sin(half_angle) / half_angle : (1 + std::cos(half_angle)) / 2);
    for (const auto contender : {&Scatter::ours, &Scatter::pcg}) {
      (this->*contender)();
      double sum = 0;
      for (const Vector velocity : out) sum += velocity[axis];
      require(std::abs(sum / static_cast<double>(out.size()) - expected) < 0.01, "mean velocity");
    }
  }

  void ours() {
    Vector velocity(0);
    velocity[axis] = speed;
    scatter(velocity, half_angle, ++seed, std::span(out));
  }
  void pcg() { peers::scatter_pcg(speed, half_angle, std::span(out)); }

  std::vector<Vector> out = std::vector<Vector>(10000);
  std::uint64_t seed = 0;
};

template <class Data>
void add_scatter(const std::string& work) {
  Comparison<Data>(work, 10000, 0, [] { return new Data; })
      .add("ours", &Data::ours)
      .add("PCG, vector libm", &Data::pcg);
}

}  // namespace

void add_scatter_rows() {
  add_scatter<Scatter<vec2>>("Scatter, 2D");
  add_scatter<Scatter<vec3>>("Scatter, 3D");
}
