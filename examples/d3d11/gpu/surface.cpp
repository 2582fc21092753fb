#include "gpu/surface.hpp"

#include <cstddef>
#include <cstring>
#include <utility>

namespace {

constexpr DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM;

ComPtr<ID3D11RenderTargetView> target_on(const Device& gpu, ID3D11Texture2D* texture) {
  ComPtr<ID3D11RenderTargetView> target;
  require(gpu.device->CreateRenderTargetView(texture, nullptr, &target), "create a render target");
  return target;
}

}  // namespace

SwapChain::SwapChain(Device gpu, HWND window) : gpu_(std::move(gpu)) {
  ComPtr<IDXGIDevice> device;
  ComPtr<IDXGIAdapter> adapter;
  ComPtr<IDXGIFactory> factory;
  require(gpu_.device.As(&device), "reach DXGI");
  require(device->GetAdapter(&adapter), "find the adapter");
  require(adapter->GetParent(IID_PPV_ARGS(&factory)), "find the adapter's factory");

  DXGI_SWAP_CHAIN_DESC desc{};
  desc.BufferDesc.Format = format;
  desc.SampleDesc.Count = 1;
  desc.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
  desc.BufferCount = 1;
  desc.OutputWindow = window;
  desc.Windowed = TRUE;
  require(factory->CreateSwapChain(device.Get(), &desc, &chain_), "create a swap chain");
  // A swap chain must not be released in full screen, so it never goes there.
  factory->MakeWindowAssociation(window, DXGI_MWA_NO_ALT_ENTER);
}

ID3D11RenderTargetView* SwapChain::target(Size size) {
  if (size != size_) {
    // Resizing fails while anything refers to the old buffer.
    gpu_.context->OMSetRenderTargets(0, nullptr, nullptr);
    target_.Reset();
    require(chain_->ResizeBuffers(0, size.width, size.height, format, 0), "resize the swap chain");
    ComPtr<ID3D11Texture2D> buffer;
    require(chain_->GetBuffer(0, IID_PPV_ARGS(&buffer)), "get the back buffer");
    target_ = target_on(gpu_, buffer.Get());
    size_ = size;
  }
  return target_.Get();
}

void SwapChain::present() { require(chain_->Present(1, 0), "present"); }

ComPtr<ID3D11RenderTargetView> create_offscreen_target(const Device& gpu, Size size) {
  D3D11_TEXTURE2D_DESC desc{};
  desc.Width = size.width;
  desc.Height = size.height;
  desc.MipLevels = desc.ArraySize = desc.SampleDesc.Count = 1;
  desc.Format = format;
  desc.BindFlags = D3D11_BIND_RENDER_TARGET;
  ComPtr<ID3D11Texture2D> texture;
  require(gpu.device->CreateTexture2D(&desc, nullptr, &texture), "create a picture of that size");
  return target_on(gpu, texture.Get());
}

Image read_pixels(const Device& gpu, ID3D11RenderTargetView* target) {
  ComPtr<ID3D11Resource> resource;
  ComPtr<ID3D11Texture2D> texture;
  target->GetResource(&resource);
  require(resource.As(&texture), "find the target's texture");

  D3D11_TEXTURE2D_DESC desc;
  texture->GetDesc(&desc);
  desc.Usage = D3D11_USAGE_STAGING;
  desc.BindFlags = 0;
  desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
  ComPtr<ID3D11Texture2D> copy;
  require(gpu.device->CreateTexture2D(&desc, nullptr, &copy), "create a staging texture");
  gpu.context->CopyResource(copy.Get(), texture.Get());

  Image image({static_cast<int>(desc.Width), static_cast<int>(desc.Height)});
  D3D11_MAPPED_SUBRESOURCE mapped;
  require(gpu.context->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped), "read the pixels");
  const auto* row = static_cast<const std::byte*>(mapped.pData);
  for (int y = 0; y < image.size.height; ++y, row += mapped.RowPitch) {
    std::memcpy(&image.at(0, y), row, image.row_bytes());
  }
  gpu.context->Unmap(copy.Get(), 0);
  return image;
}
