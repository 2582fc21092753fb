#pragma once

#include "gpu/device.hpp"

/// A vertex shader, with the layout of the hitspark record that it reads.
struct VertexStage {
  ComPtr<ID3D11VertexShader> shader;
  ComPtr<ID3D11InputLayout> layout;
  UINT stride = 0;
};

/// The files in shaders/, compiled. Records come from input slot 0, and quad corners from slot 1.
struct Shaders {
  explicit Shaders(const Device& gpu);

  VertexStage sprite;
  VertexStage trail;
  VertexStage glyph;
  ComPtr<ID3D11PixelShader> textured;
  ComPtr<ID3D11PixelShader> flipbook;
};
