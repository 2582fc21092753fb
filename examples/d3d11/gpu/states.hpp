// Textures and fixed-function state.
#pragma once

#include "gpu/device.hpp"
#include "image.hpp"

enum class Filter { smooth, pixelated };

struct Texture {
  ComPtr<ID3D11ShaderResourceView> view;
  ComPtr<ID3D11SamplerState> sampler;
};

/// The texture repeats outside UVs of 0 to 1.
Texture create_texture(const Device& gpu, const Image& image, Filter filter);

ComPtr<ID3D11BlendState> create_blend_state(const Device& gpu, hsp_blend blend);

/// Sprites and ribbons can show either face.
ComPtr<ID3D11RasterizerState> create_two_sided_state(const Device& gpu);
