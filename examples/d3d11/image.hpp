#pragma once

#include <hitspark.h>

#include <vector>

/// In pixels.
struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

/// Pixels in rows from the top.
struct Image {
  explicit Image(Size image_size)
      : size(image_size), pixels(static_cast<size_t>(size.width) * size.height) {}

  hsp_rgba8& at(int x, int y) { return pixels[y * size.width + x]; }
  hsp_rgba8 at(int x, int y) const { return pixels[y * size.width + x]; }
  int row_bytes() const { return size.width * static_cast<int>(sizeof(hsp_rgba8)); }

  Size size;
  std::vector<hsp_rgba8> pixels;
};
