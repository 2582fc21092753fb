// The two things that a frame can be drawn on: a window, or a picture in memory.
#pragma once

#include "gpu/device.hpp"
#include "image.hpp"

class SwapChain {
 public:
  SwapChain(Device gpu, HWND window);

  /// The next frame's target, resized first if `size` has changed.
  ID3D11RenderTargetView* target(Size size);
  void present();

 private:
  Device gpu_;
  ComPtr<IDXGISwapChain> chain_;
  ComPtr<ID3D11RenderTargetView> target_;
  Size size_;
};

ComPtr<ID3D11RenderTargetView> create_offscreen_target(const Device& gpu, Size size);

/// Waits for the GPU, and copies what it has drawn on `target`.
Image read_pixels(const Device& gpu, ID3D11RenderTargetView* target);
