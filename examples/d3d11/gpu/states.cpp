#include "gpu/states.hpp"

Texture create_texture(const Device& gpu, const Image& image, Filter filter) {
  D3D11_TEXTURE2D_DESC desc{};
  desc.Width = image.size.width;
  desc.Height = image.size.height;
  desc.MipLevels = desc.ArraySize = desc.SampleDesc.Count = 1;
  desc.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
  desc.Usage = D3D11_USAGE_IMMUTABLE;
  desc.BindFlags = D3D11_BIND_SHADER_RESOURCE;
  const D3D11_SUBRESOURCE_DATA data{image.pixels.data(), static_cast<UINT>(image.row_bytes()), 0};
  ComPtr<ID3D11Texture2D> texels;
  require(gpu.device->CreateTexture2D(&desc, &data, &texels), "create a texture");

  D3D11_SAMPLER_DESC sampler{};
  sampler.Filter =
      filter == Filter::smooth ? D3D11_FILTER_MIN_MAG_MIP_LINEAR : D3D11_FILTER_MIN_MAG_MIP_POINT;
  sampler.AddressU = sampler.AddressV = sampler.AddressW = D3D11_TEXTURE_ADDRESS_WRAP;
  sampler.ComparisonFunc = D3D11_COMPARISON_NEVER;
  sampler.MaxLOD = D3D11_FLOAT32_MAX;

  Texture texture;
  require(gpu.device->CreateShaderResourceView(texels.Get(), nullptr, &texture.view),
          "create a texture's view");
  require(gpu.device->CreateSamplerState(&sampler, &texture.sampler), "create a sampler");
  return texture;
}

ComPtr<ID3D11BlendState> create_blend_state(const Device& gpu, hsp_blend blend) {
  D3D11_BLEND_DESC desc{};
  D3D11_RENDER_TARGET_BLEND_DESC& target = desc.RenderTarget[0];
  target.BlendEnable = TRUE;
  // hitspark's colours are not premultiplied.
  target.SrcBlend = D3D11_BLEND_SRC_ALPHA;
  target.DestBlend = blend == HSP_BLEND_ADDITIVE ? D3D11_BLEND_ONE : D3D11_BLEND_INV_SRC_ALPHA;
  // The picture stays opaque.
  target.SrcBlendAlpha = D3D11_BLEND_ZERO;
  target.DestBlendAlpha = D3D11_BLEND_ONE;
  target.BlendOp = target.BlendOpAlpha = D3D11_BLEND_OP_ADD;
  target.RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL;
  ComPtr<ID3D11BlendState> state;
  require(gpu.device->CreateBlendState(&desc, &state), "create a blend state");
  return state;
}

ComPtr<ID3D11RasterizerState> create_two_sided_state(const Device& gpu) {
  D3D11_RASTERIZER_DESC desc{};
  desc.FillMode = D3D11_FILL_SOLID;
  desc.CullMode = D3D11_CULL_NONE;
  desc.DepthClipEnable = TRUE;
  ComPtr<ID3D11RasterizerState> state;
  require(gpu.device->CreateRasterizerState(&desc, &state), "create a rasteriser state");
  return state;
}
