#include "gpu/shaders.hpp"

#include <d3dcompiler.h>
#include <hitspark.h>

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>

#include "hlsl.hpp"

namespace {

using Element = D3D11_INPUT_ELEMENT_DESC;

constexpr DXGI_FORMAT float2 = DXGI_FORMAT_R32G32_FLOAT;
constexpr DXGI_FORMAT float3 = DXGI_FORMAT_R32G32B32_FLOAT;
constexpr DXGI_FORMAT float4 = DXGI_FORMAT_R32G32B32A32_FLOAT;
constexpr DXGI_FORMAT rgba8 = DXGI_FORMAT_R8G8B8A8_UNORM;

constexpr Element per_vertex(const char* semantic, DXGI_FORMAT format, UINT offset) {
  return {semantic, 0, format, 0, offset, D3D11_INPUT_PER_VERTEX_DATA, 0};
}

constexpr Element per_instance(const char* semantic, DXGI_FORMAT format, UINT offset) {
  return {semantic, 0, format, 0, offset, D3D11_INPUT_PER_INSTANCE_DATA, 1};
}

constexpr Element corner{"CORNER", 0, float2, 1, 0, D3D11_INPUT_PER_VERTEX_DATA, 0};

constexpr Element sprite_layout[]{
    corner,
    per_instance("POSITION", float3, offsetof(hsp_sprite, position)),
    per_instance("COLOR", rgba8, offsetof(hsp_sprite, color)),
    per_instance("AXIS_U", float3, offsetof(hsp_sprite, axis_u)),
    per_instance("AXIS_V", float3, offsetof(hsp_sprite, axis_v)),
    per_instance("TEXCOORD", float4, offsetof(hsp_sprite, uv)),
};

constexpr Element trail_layout[]{
    per_vertex("POSITION", float3, offsetof(hsp_trail_vertex, position)),
    per_vertex("TEXCOORD", float2, offsetof(hsp_trail_vertex, uv)),
    per_vertex("COLOR", rgba8, offsetof(hsp_trail_vertex, color)),
};

constexpr Element glyph_layout[]{
    corner,
    per_instance("POSITION", float4, offsetof(hsp_glyph, rect)),
    per_instance("TEXCOORD", float4, offsetof(hsp_glyph, uv)),
    per_instance("COLOR", rgba8, offsetof(hsp_glyph, color)),
};

ComPtr<ID3DBlob> compile(const char* source, const char* profile) {
  const std::string text = std::string(hlsl::common) + source;
  ComPtr<ID3DBlob> code;
  ComPtr<ID3DBlob> errors;
  const HRESULT result = D3DCompile(text.data(), text.size(), nullptr, nullptr, nullptr, "main",
                                    profile, 0, 0, &code, &errors);
  if (FAILED(result) && errors.Get() != nullptr) {
    throw std::runtime_error(
        std::string(static_cast<const char*>(errors->GetBufferPointer()), errors->GetBufferSize()));
  }
  require(result, "compile a shader");
  return code;
}

VertexStage vertex_stage(const Device& gpu, const char* source, std::span<const Element> layout,
                         UINT stride) {
  const ComPtr<ID3DBlob> code = compile(source, "vs_4_0");
  VertexStage stage;
  stage.stride = stride;
  require(gpu.device->CreateVertexShader(code->GetBufferPointer(), code->GetBufferSize(), nullptr,
                                         &stage.shader),
          "create a vertex shader");
  require(
      gpu.device->CreateInputLayout(layout.data(), static_cast<UINT>(layout.size()),
                                    code->GetBufferPointer(), code->GetBufferSize(), &stage.layout),
      "create an input layout");
  return stage;
}

ComPtr<ID3D11PixelShader> pixel_shader(const Device& gpu, const char* source) {
  const ComPtr<ID3DBlob> code = compile(source, "ps_4_0");
  ComPtr<ID3D11PixelShader> shader;
  require(gpu.device->CreatePixelShader(code->GetBufferPointer(), code->GetBufferSize(), nullptr,
                                        &shader),
          "create a pixel shader");
  return shader;
}

}  // namespace

Shaders::Shaders(const Device& gpu)
    : sprite(vertex_stage(gpu, hlsl::sprite, sprite_layout, sizeof(hsp_sprite))),
      trail(vertex_stage(gpu, hlsl::trail, trail_layout, sizeof(hsp_trail_vertex))),
      glyph(vertex_stage(gpu, hlsl::glyph, glyph_layout, sizeof(hsp_glyph))),
      textured(pixel_shader(gpu, hlsl::textured)),
      flipbook(pixel_shader(gpu, hlsl::flipbook)) {}
