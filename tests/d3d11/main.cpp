#include "canvas.hpp"

INSTANTIATE_TEST_SUITE_P(D3d11, InEachScene, testing::Bool(), [](const auto& scene) {
  return scene.param ? "SideScroller" : "TopDown";
});

int main(int argc, char** argv) try {
  testing::InitGoogleTest(&argc, argv);
  // Not a static: under Wine, a device that outlives main can crash the program as it ends.
  Graphics graphics;
  Graphics::shared = &graphics;
  const int status = RUN_ALL_TESTS();
  Graphics::shared = nullptr;
  return status;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
