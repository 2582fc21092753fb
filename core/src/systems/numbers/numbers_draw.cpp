// Writing numbers into a frame, as labels and as glyphs.
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <xsimd/xsimd.hpp>

#include "base/blocks.hpp"
#include "base/dispatch.hpp"
#include "base/vectors.hpp"
#include "systems/numbers/numbers.hpp"
#include "text/number_text.hpp"
#include "text/utf8.hpp"

namespace hitspark {
namespace {

/// A rectangle in one register, of the kind that every CPU of its family has.
#ifdef HITSPARK_CPU_ARM64
using Edges = xsimd::batch<float, xsimd::neon64>;
#else
using Edges = xsimd::batch<float, xsimd::sse2>;
#endif

/// Adding 1.5 * 2^52 leaves a double no fraction. Unlike std::rint, it needs no call on SSE2.
float nearest_pixel(float value) { return static_cast<float>((value + 0x1.8p52) - 0x1.8p52); }

}  // namespace

void Numbers::add_draw_counts(DrawCounts& counts) const {
  counts.batches += styles.size();
  counts.labels += popups_.size();
  counts.glyphs += totals_.text_length;
  counts.text += totals_.text_length + popups_.size();
}

void Numbers::prepare_draw() {
  anchors_.ensure(popups_.size());
  pixels_.ensure(popups_.size() + max_simd_width);
  visibility_.ensure(popups_.size());
  boxes_.ensure(popups_.size());
  turns_.ensure(2 * popups_.size());
  order_.reserve(popups_.size());
}

void Numbers::draw(const Scene& scene, const View& view, double alpha, DrawLists& lists) {
  lay_out(view.camera, alpha, scene.clock.at(alpha));

  const hsp_viewport viewport = view.camera.transform().viewport;
  const float down = view.camera.transform().pixel_down;
  const float half_width = viewport.width / 2, half_height = viewport.height / 2;
  Frame& frame = lists.frame;
  Label* label = frame.labels + frame.label_count;
  Glyph* next = frame.glyphs + frame.glyph_count;
  char* const all_text = frame.text;
  std::uint32_t text_size = frame.text_size;
  TextBuffer buffer;

  const auto entries = order_.take_sorted();
  for (auto entry = entries.begin(); entry != entries.end();) {
    const std::uint64_t key = entry->key;
    const NumberStyle& style = styles[popups_[entry->item].style];
    const Font& font = *scene.fonts[style.def.font];
    const hsp_rgba8 opaque = to_rgba8(style.def.color);
    for (; entry != entries.end() && entry->key == key; ++entry) {
      const Popup& popup = popups_[entry->item];
      const LabelBox& box = boxes_[entry->item];
      const float size = box.size - box.squeeze, width = popup.aspect * size;
      const float y = box.y + box.squeeze / 2;
      if (box.presence == 0 || size <= 0 ||
          std::abs(y * down - viewport.y - half_height) > half_height + size ||
          std::abs(box.x - viewport.x - half_width) > half_width + box.half_width + size) {
        continue;
      }

      std::string_view text = popup.text_length <= popup.short_text.size()
                                  ? std::string_view(popup.short_text.data(), popup.text_length)
                                  : write_number(popup.amount, style.format, buffer);
      hsp_rgba8 color = opaque;
      color.a = to_rgba8({0, 0, 0, style.def.color.a * box.opacity}).a;
      const auto color_bits = std::bit_cast<std::uint32_t>(color);
      *label++ = {.amount = popup.amount,
                  .position = {box.x, y * down},
                  .size = size,
                  .width = width,
                  .color = color,
                  .style = popup.style,
                  .text_offset = text_size,
                  .text_length = popup.text_length};

      // Starting on a whole pixel keeps each glyph's shape as the text moves.
      const float left = nearest_pixel(box.x - width / 2);
      const float top = nearest_pixel(y - size / 2) * down, height = size * down;
      const Edges scales{size, height, size, height}, across{size, 0.0F, size, 0.0F};
      Edges pen{left, top, left, top};
      while (!text.empty()) {
        const char* const bytes = text.data();
        const FontGlyph& glyph = font.glyph(take_codepoint(text));
        all_text[text_size++] = *bytes;
        for (const char* more = bytes + 1; more != text.data(); ++more)
          all_text[text_size++] = *more;
        const Edges edges = pen + Edges::load_unaligned(&glyph.quad.left) * scales;
        pen = pen + across * Edges(glyph.advance);
        if (glyph.quad.left == glyph.quad.right) continue;
        edges.store_unaligned(&next->rect.left);
        next->uv = glyph.uv;
        std::memcpy(&next++->color, &color_bits, sizeof color_bits);
      }
      all_text[text_size++] = '\0';
    }
    const auto end = static_cast<std::uint32_t>(next - frame.glyphs);
    lists.add_batch(HSP_LIST_GLYPHS, style.def.layer, font.texture(), HSP_BLEND_ALPHA,
                    frame.glyph_count, end);
    frame.glyph_count = end;
  }
  frame.label_count = static_cast<std::uint32_t>(label - frame.labels);
  frame.text_size = text_size;
}

}  // namespace hitspark
