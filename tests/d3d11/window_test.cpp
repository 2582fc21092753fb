#include "window.hpp"

#include "canvas.hpp"

namespace {

TEST(Window, TheBackBufferFollowsItsSize) {
  Window window("test", {320, 200});
  const Device& gpu = Graphics::shared->gpu;
  SwapChain swap_chain(gpu, window.handle());
  std::vector<Size> sizes;
  for (const Size outline : {Size{400, 300}, Size{555, 201}, Size{200, 450}}) {
    SetWindowPos(window.handle(), nullptr, 0, 0, outline.width, outline.height, SWP_NOZORDER);
    ASSERT_TRUE(window.poll());
    const Size size = window.size();
    ASSERT_EQ(std::ranges::count(sizes, size), 0);
    sizes.push_back(size);

    ID3D11RenderTargetView* const target = swap_chain.target(size);
    const hsp_sprite sprite = whole_view();
    Canvas::renderer().begin(target, flat_camera(size), {0, 0, 0, 1});
    Canvas::renderer().draw_sprites({&sprite, 1}, solid_texture, HSP_BLEND_ALPHA);
    const Image image = read_pixels(gpu, target);
    EXPECT_EQ(image.size, size);
    EXPECT_EQ(std::ranges::count_if(image.pixels, [](hsp_rgba8 pixel) { return pixel == white; }),
              size.width * size.height);
    swap_chain.present();
  }
}

TEST(Window, AHeldKeyIsPressedOnceAndLetGoWithTheFocus) {
  Window window("test", {320, 200});
  ASSERT_TRUE(window.poll());
  for (const bool first : {true, false}) {
    PostMessageA(window.handle(), WM_KEYDOWN, VK_SPACE, 0);
    ASSERT_TRUE(window.poll());
    EXPECT_TRUE(window.held(VK_SPACE));
    EXPECT_EQ(window.pressed(VK_SPACE), first);
  }
  SendMessageA(window.handle(), WM_KILLFOCUS, 0, 0);
  EXPECT_FALSE(window.held(VK_SPACE));
  PostMessageA(window.handle(), WM_CLOSE, 0, 0);
  EXPECT_FALSE(window.poll());
}

TEST(Device, FallsBackToWarp) {
  // This driver type needs a module of the caller's, so Direct3D always refuses it here.
  constexpr D3D_DRIVER_TYPE missing = D3D_DRIVER_TYPE_SOFTWARE;
  ComPtr<ID3D11Device> refused;
  ASSERT_TRUE(FAILED(D3D11CreateDevice(nullptr, missing, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                       &refused, nullptr, nullptr)));
  EXPECT_NE(Device(missing).device.Get(), nullptr);
}

}  // namespace
