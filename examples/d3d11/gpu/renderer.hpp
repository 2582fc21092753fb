// Draws hitspark's frames with Direct3D 11. It knows nothing of the game.
#pragma once

#include <array>
#include <span>
#include <unordered_map>

#include "gpu/buffer.hpp"
#include "gpu/shaders.hpp"
#include "gpu/states.hpp"

/// There is no depth buffer: what is drawn later lies on top.
class Renderer {
 public:
  /// Starts with the library's built-in sheet as its only texture.
  explicit Renderer(Device gpu);

  /// `name` is the number that definitions and batches call the texture by.
  void add_texture(uint32_t name, const Image& image, Filter filter);

  /// Clears `target`, which the camera's viewport must cover, and starts a picture on it.
  void begin(ID3D11RenderTargetView* target, const hsp_camera_def& camera, hsp_color background);

  /// Copies a frame's arrays to the GPU as they are.
  void upload(const hsp_frame& frame);

  /// Draws a batch of the frame that was last uploaded, unless its texture is unknown.
  void draw(const hsp_batch& batch);

  /// Draws the game's own sprites.
  void draw_sprites(std::span<const hsp_sprite> sprites, uint32_t texture, hsp_blend blend);

  /// Draws a sprite whose UVs run from 0 to 1. The GPU maps them into cell `frame` of `grid`.
  void draw_flipbook(const hsp_sprite& sprite, uint32_t texture, const hsp_grid_def& grid,
                     uint32_t frame);

 private:
  void bind_material(ID3D11PixelShader* shader, uint32_t texture, hsp_blend blend);
  void bind_records(const VertexStage& stage, const Buffer& records);
  void draw_quads(const VertexStage& stage, const Buffer& records, UINT first, UINT count);

  Device gpu_;
  Shaders shaders_;
  ComPtr<ID3D11RasterizerState> two_sided_;
  /// Indexed by hsp_blend.
  std::array<ComPtr<ID3D11BlendState>, 2> blends_;
  std::unordered_map<uint32_t, Texture> textures_;

  Buffer camera_{D3D11_BIND_CONSTANT_BUFFER};
  Buffer flipbook_{D3D11_BIND_CONSTANT_BUFFER};
  Buffer corners_{D3D11_BIND_VERTEX_BUFFER};
  Buffer sprites_{D3D11_BIND_VERTEX_BUFFER};
  Buffer trail_vertices_{D3D11_BIND_VERTEX_BUFFER};
  Buffer trail_indices_{D3D11_BIND_INDEX_BUFFER};
  Buffer glyphs_{D3D11_BIND_VERTEX_BUFFER};
  Buffer own_sprites_{D3D11_BIND_VERTEX_BUFFER};
};
