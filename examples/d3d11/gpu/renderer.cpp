#include "gpu/renderer.hpp"

#include <algorithm>
#include <utility>

#include "library.hpp"

namespace {

/// As in common.hlsli.
struct CameraConstants {
  hsp_mat4 view;
  hsp_mat4 projection;
  hsp_vec2 viewport_size;
};

/// As in flipbook.hlsl.
struct FlipbookConstants {
  hsp_vec2 sheet_cells;
  hsp_vec2 cell;
};

/// A triangle strip.
constexpr std::array<hsp_vec2, 4> quad_corners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

Image builtin_sheet() {
  const hsp_rgba8* pixels = nullptr;
  uint32_t width = 0;
  uint32_t height = 0;
  check(hsp_builtin_font_image(&pixels, &width, &height));
  Image image({static_cast<int>(width), static_cast<int>(height)});
  std::copy_n(pixels, image.pixels.size(), image.pixels.begin());
  return image;
}

}  // namespace

Renderer::Renderer(Device gpu)
    : gpu_(std::move(gpu)),
      shaders_(gpu_),
      two_sided_(create_two_sided_state(gpu_)),
      blends_{create_blend_state(gpu_, HSP_BLEND_ALPHA),
              create_blend_state(gpu_, HSP_BLEND_ADDITIVE)} {
  corners_.write(gpu_, quad_corners.data(), quad_corners.size());
  add_texture(HSP_BUILTIN_FONT_TEXTURE, builtin_sheet(), Filter::smooth);
}

void Renderer::add_texture(uint32_t name, const Image& image, Filter filter) {
  textures_[name] = create_texture(gpu_, image, filter);
}

void Renderer::begin(ID3D11RenderTargetView* target, const hsp_camera_def& camera,
                     hsp_color background) {
  const hsp_vec2 size{camera.viewport.width, camera.viewport.height};
  const CameraConstants constants{camera.view, camera.projection, size};
  camera_.write(gpu_, &constants, 1);

  const std::array clear_color{background.r, background.g, background.b, background.a};
  const D3D11_VIEWPORT viewport{0, 0, size.x, size.y, 0, 1};
  const UINT corner_stride = sizeof(hsp_vec2);
  const UINT offset = 0;
  gpu_.context->ClearRenderTargetView(target, clear_color.data());
  gpu_.context->OMSetRenderTargets(1, &target, nullptr);
  gpu_.context->RSSetViewports(1, &viewport);
  gpu_.context->RSSetState(two_sided_.Get());
  gpu_.context->VSSetConstantBuffers(0, 1, camera_.address());
  gpu_.context->IASetVertexBuffers(1, 1, corners_.address(), &corner_stride, &offset);
}

void Renderer::upload(const hsp_frame& frame) {
  sprites_.write(gpu_, frame.sprites, frame.sprite_count);
  trail_vertices_.write(gpu_, frame.trail_vertices, frame.trail_vertex_count);
  trail_indices_.write(gpu_, frame.trail_indices, frame.trail_index_count);
  glyphs_.write(gpu_, frame.glyphs, frame.glyph_count);
}

void Renderer::draw(const hsp_batch& batch) {
  // A definitions file may name any number.
  if (!textures_.contains(batch.texture)) return;
  bind_material(shaders_.textured.Get(), batch.texture, batch.blend);
  if (batch.list == HSP_LIST_SPRITES) {
    draw_quads(shaders_.sprite, sprites_, batch.first, batch.count);
  } else if (batch.list == HSP_LIST_GLYPHS) {
    draw_quads(shaders_.glyph, glyphs_, batch.first, batch.count);
  } else {
    bind_records(shaders_.trail, trail_vertices_);
    gpu_.context->IASetIndexBuffer(trail_indices_.get(), DXGI_FORMAT_R32_UINT, 0);
    gpu_.context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    gpu_.context->DrawIndexed(batch.count, batch.first, 0);
  }
}

void Renderer::draw_sprites(std::span<const hsp_sprite> sprites, uint32_t texture,
                            hsp_blend blend) {
  if (sprites.empty()) return;
  own_sprites_.write(gpu_, sprites.data(), sprites.size());
  bind_material(shaders_.textured.Get(), texture, blend);
  draw_quads(shaders_.sprite, own_sprites_, 0, static_cast<UINT>(sprites.size()));
}

void Renderer::draw_flipbook(const hsp_sprite& sprite, uint32_t texture, const hsp_grid_def& grid,
                             uint32_t frame) {
  const uint32_t column = frame % grid.columns;
  const uint32_t row = frame / grid.columns;
  const FlipbookConstants constants{
      {static_cast<float>(grid.columns), static_cast<float>(grid.rows)},
      {static_cast<float>(column), static_cast<float>(row)}};
  flipbook_.write(gpu_, &constants, 1);
  gpu_.context->PSSetConstantBuffers(1, 1, flipbook_.address());

  own_sprites_.write(gpu_, &sprite, 1);
  bind_material(shaders_.flipbook.Get(), texture, HSP_BLEND_ALPHA);
  draw_quads(shaders_.sprite, own_sprites_, 0, 1);
}

void Renderer::bind_material(ID3D11PixelShader* shader, uint32_t texture, hsp_blend blend) {
  const Texture& sheet = textures_.at(texture);
  gpu_.context->PSSetShader(shader, nullptr, 0);
  gpu_.context->PSSetShaderResources(0, 1, sheet.view.GetAddressOf());
  gpu_.context->PSSetSamplers(0, 1, sheet.sampler.GetAddressOf());
  gpu_.context->OMSetBlendState(blends_.at(blend).Get(), nullptr, D3D11_DEFAULT_SAMPLE_MASK);
}

void Renderer::bind_records(const VertexStage& stage, const Buffer& records) {
  const UINT offset = 0;
  gpu_.context->VSSetShader(stage.shader.Get(), nullptr, 0);
  gpu_.context->IASetInputLayout(stage.layout.Get());
  gpu_.context->IASetVertexBuffers(0, 1, records.address(), &stage.stride, &offset);
}

void Renderer::draw_quads(const VertexStage& stage, const Buffer& records, UINT first, UINT count) {
  bind_records(stage, records);
  gpu_.context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
  gpu_.context->DrawInstanced(static_cast<UINT>(quad_corners.size()), count, 0, first);
}
