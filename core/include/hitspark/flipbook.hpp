// Sprite-sheet animations, from a grid or from an exported atlas.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hitspark/strided.hpp"
#include "hitspark/types.hpp"

namespace hitspark {

struct FlipbookData;
struct Sheet;

/// A sheet's cells, and the order and timing in which they play. Constant; copies share their data.
class Flipbook {
 public:
  /// `durations` gives the seconds of each frame played, in the sheet's order, in place of `fps`.
  static Flipbook grid(const GridDef& def, std::span<const double> durations = {});

  /// The frames, numbered as in the sheet, that show at `times` seconds. A flipbook that ends holds
  /// its first frame before 0 and its last frame after the end.
  void frame_at(Strided<double> times, std::span<std::uint32_t> frames) const;

  /// As frame_at, with the next frame and its weight.
  void blend_at(Strided<double> times, std::span<FrameBlend> blends) const;

  /// Maps each quad coordinate into its frame. A grid gives (quad_uv + cell) / (columns, rows).
  /// With `v_up`, v runs upwards in `quad_uv` as well.
  void uv(Strided<std::uint32_t> frames, Strided<glm::vec2> quad_uv,
          std::span<glm::vec2> sheet_uv) const;

  /// Every cell of the sheet, by frame number.
  std::span<const Cell> cells() const;

  /// The seconds that one cycle takes, or the whole of a flipbook that ends.
  double duration() const;

  /// The page of its atlas whose image it is drawn with. 0 for a grid.
  std::uint32_t page() const;

  /// For the library's own use.
  explicit Flipbook(std::shared_ptr<const FlipbookData> flipbook) : data_(std::move(flipbook)) {}
  /// For the library's own use.
  const std::shared_ptr<const FlipbookData>& data() const { return data_; }

 private:
  std::shared_ptr<const FlipbookData> data_;
};

/// A sprite-sheet export in JSON: hash or array, as from Aseprite and TexturePacker, or Phaser 3.
/// Constant. Frames are numbered through all pages, and a flipbook must keep to one page.
class Atlas {
 public:
  /// Reads UTF-8 JSON. An error names the line and column, or the path of the value at fault.
  static Atlas parse(std::string_view json);

  /// Every frame, in the file's order.
  Flipbook flipbook(const AnimationDef& def = {}) const;

  /// The first that `name` names of: a tag, an animation, a frame, a tag in one layer or sprite
  /// ("hero (arm) #walk"), and the stem of numbered frames ("boom" for boom_1.png, boom_2.png).
  Flipbook flipbook(std::string_view name, const AnimationDef& def = {}) const;

  /// A tag or an animation, by its index in `animation_names`.
  Flipbook animation_flipbook(std::size_t index, const AnimationDef& def = {}) const;

  /// The frames with these numbers, in this order.
  Flipbook frames_flipbook(std::span<const std::uint32_t> frames,
                           const AnimationDef& def = {}) const;

  /// The number of the first frame with this name. Refuses a name that no frame has.
  std::uint32_t frame_number(std::string_view name) const;

  /// The names of the frames, in the file's order.
  const std::vector<std::string>& frame_names() const;
  /// The names of the tags and animations, in the file's order.
  const std::vector<std::string>& animation_names() const;

  /// How many images the frames are spread over.
  std::size_t page_count() const;
  /// A page's file name, as the export gives it.
  const std::string& page_image(std::size_t page) const;
  /// A page's size in texels.
  glm::vec2 page_size(std::size_t page) const;

  /// The file name of the first page, which is the only one in most exports.
  const std::string& image() const;
  /// The first page's size in texels.
  glm::vec2 size() const;

 private:
  explicit Atlas(std::shared_ptr<const Sheet> sheet) : sheet_(std::move(sheet)) {}

  std::shared_ptr<const Sheet> sheet_;
};

}  // namespace hitspark
