// Rows of worn stones, for the floor and the walls.
#include "art/art.hpp"
#include "dice.hpp"

Image paint_masonry(Size stone) {
  constexpr int side = 256;
  const int columns = side / stone.width;
  Dice dice(11);
  std::vector<float> tones(static_cast<size_t>(columns) * (side / stone.height));
  for (float& tone : tones) tone = dice.between(0.55F, 0.8F);

  return paint({side, side}, [&](int x, int y) {
    const int row = y / stone.height;
    const int shifted = (x + row % 2 * stone.width / 2) % side;
    const int left = shifted % stone.width;
    const int top = y % stone.height;
    const int right = stone.width - left;
    const int bottom = stone.height - top;

    float tone = tones[row * columns + shifted / stone.width] + dice.between(-0.03F, 0.03F);
    if (dice.between(0, 1) < 0.025F) tone -= 0.12F;
    if (top == 1 || left == 1) tone += 0.16F;
    if (bottom <= 2 || right == 1) tone -= 0.14F;
    const bool corner = std::min(left, right) + std::min(top, bottom) <= 2;
    if (top == 0 || left == 0 || corner) tone = 0.22F;
    return hsp_color{0, 0, 0, 1 - tone};
  });
}
