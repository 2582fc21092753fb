// A small survivors game on hitspark's C interface and Direct3D 11. See docs/d3d11.md.
#include <stb_image_write.h>

#include <algorithm>
#include <chrono>
#include <cxxopts.hpp>
#include <filesystem>
#include <iostream>

#include "art/art.hpp"
#include "game/arena.hpp"
#include "game/effects_file.hpp"
#include "gpu/surface.hpp"
#include "window.hpp"

namespace {

constexpr const char* title = "hitspark - WASD: move, Space: dash, Tab: other scene, Esc: quit";
constexpr std::chrono::milliseconds reload_interval{250};

std::filesystem::path beside_program(const char* name) {
  std::wstring program(UNICODE_STRING_MAX_CHARS, 0);
  program.resize(GetModuleFileNameW(nullptr, program.data(), UNICODE_STRING_MAX_CHARS));
  return std::filesystem::path(program).replace_filename(name);
}

void show_problem(const Window& window, const EffectsFile& effects) {
  window.set_title(effects.problem().empty() ? title : "hitspark - " + effects.problem());
  if (!effects.problem().empty()) std::cerr << effects.problem() << '\n';
}

Arena create_arena(bool side_scroller) {
  return Arena(side_scroller ? create_side_scroller() : create_top_down());
}

Controls read_controls(const Window& window) {
  const auto axis = [&](int less, int more) {
    return (window.held(more) ? 1.0F : 0.0F) - (window.held(less) ? 1.0F : 0.0F);
  };
  return {{axis('A', 'D'), axis('S', 'W')}, window.pressed(VK_SPACE)};
}

void play(bool side_scroller, Size size, EffectsFile& effects) {
  Window window(title, size);
  const Device gpu;
  SwapChain swap_chain(gpu, window.handle());
  Renderer renderer(gpu);
  add_textures(renderer);
  Arena arena = create_arena(side_scroller);

  using Clock = std::chrono::steady_clock;
  Clock::time_point last = Clock::now();
  Clock::time_point next_reload = last;
  while (window.poll() && !window.pressed(VK_ESCAPE)) {
    size = window.size();
    if (size.width == 0 || size.height == 0) {
      WaitMessage();
      continue;
    }
    if (window.pressed(VK_TAB)) {
      side_scroller = !side_scroller;
      arena = create_arena(side_scroller);
      effects.start(arena);
      show_problem(window, effects);
    }
    // hitspark takes a step of any length. The limit is for the horde, after a stall.
    const Clock::time_point now = Clock::now();
    const float dt = std::min(std::chrono::duration<float>(now - last).count(), 0.1F);
    last = now;
    if (now >= next_reload) {
      next_reload = now + reload_interval;
      if (effects.reload(arena)) show_problem(window, effects);
    }

    arena.step(read_controls(window), dt);
    arena.draw(renderer, swap_chain.target(size), size);
    swap_chain.present();
  }
}

/// Lets the hero run in circles for `frames` sixtieths of a second, and saves the last of them.
void take_screenshot(bool side_scroller, Size size, EffectsFile& effects, unsigned frames,
                     const std::string& path) {
  const Device gpu;
  const ComPtr<ID3D11RenderTargetView> target = create_offscreen_target(gpu, size);
  Renderer renderer(gpu);
  add_textures(renderer);
  Arena arena = create_arena(side_scroller);
  effects.start(arena);
  if (!effects.problem().empty()) throw std::runtime_error(effects.problem());

  for (unsigned frame = 1; frame <= frames; ++frame) {
    const float angle = static_cast<float>(frame) / 30;
    arena.step({{std::cos(angle), std::sin(angle)}, frame % 150 == 0}, 1.0F / 60);
  }
  arena.draw(renderer, target.Get(), size);

  const Image image = read_pixels(gpu, target.Get());
  if (stbi_write_png(path.c_str(), size.width, size.height, 4, image.pixels.data(), 0) == 0) {
    throw std::runtime_error("could not write " + path);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  cxxopts::Options options("hitspark_d3d11", "A survivors game, drawn by Direct3D 11.");
  options.add_options(
      "", {{"side-scroller", "Start in the side-scroller"},
           {"width", "Width in pixels", cxxopts::value<int>()->default_value("1280"), "N"},
           {"height", "Height in pixels", cxxopts::value<int>()->default_value("720"), "N"},
           {"effects", "The definitions file (default: effects.json beside the program)",
            cxxopts::value<std::string>(), "FILE"},
           {"screenshot", "Open no window, and write a PNG", cxxopts::value<std::string>(), "FILE"},
           {"frames", "Frames to play before the screenshot",
            cxxopts::value<unsigned>()->default_value("600"), "N"},
           {"help", "Show this help"}});
  const cxxopts::ParseResult given = options.parse(argc, argv);
  const bool side_scroller = given["side-scroller"].as<bool>();
  const Size size{given["width"].as<int>(), given["height"].as<int>()};
  constexpr int largest = D3D10_REQ_TEXTURE2D_U_OR_V_DIMENSION;
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > largest) {
    throw std::out_of_range("the width and height must be from 1 to " + std::to_string(largest));
  }

  EffectsFile effects(given.count("effects") > 0
                          ? std::filesystem::path(given["effects"].as<std::string>())
                          : beside_program("effects.json"));

  if (given["help"].as<bool>()) {
    std::cout << options.help();
  } else if (given.count("screenshot") > 0) {
    take_screenshot(side_scroller, size, effects, given["frames"].as<unsigned>(),
                    given["screenshot"].as<std::string>());
  } else {
    play(side_scroller, size, effects);
  }
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << "hitspark_d3d11: " << error.what() << '\n';
  return EXIT_FAILURE;
}
