// BMFont through the C interface.
#include <gtest/gtest.h>
#include <hitspark.h>

#include <cstdint>
#include <string_view>

namespace {

TEST(CBmFont, ItIsTheFontThatItsMetricsDefine) {
  // The size ends the text before its last digit.
  constexpr std::string_view text =
      "common lineHeight=9 scaleW=8 scaleH=16\n"
      "char id=49 x=2 y=0 width=4 height=8 xoffset=0 yoffset=1 xadvance=55";
  const hsp_font_glyph glyph{'1', 5, {0, 1, 4, 9}, {0.25F, 0, 0.75F, 0.5F}};
  const auto hash_after = [](const auto& define) {
    hsp_world* world = nullptr;
    hsp_id id = HSP_NONE;
    std::uint64_t hash = 0;
    const hsp_world_def def;
    EXPECT_EQ(hsp_world_create(&def, &world), HSP_OK);
    EXPECT_EQ(define(world, &id), HSP_OK);
    EXPECT_EQ(hsp_world_state_hash(world, &hash), HSP_OK);
    hsp_world_destroy(world);
    return hash;
  };
  EXPECT_EQ(hash_after([&](hsp_world* world, hsp_id* id) {
              return hsp_world_define_bmfont(world, text.data(), text.size() - 1, 3, id);
            }),
            hash_after([&](hsp_world* world, hsp_id* id) {
              return hsp_world_define_font(world, &glyph, 1, 9, 3, id);
            }));
}

}  // namespace
