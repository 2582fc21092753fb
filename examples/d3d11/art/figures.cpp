// The characters' sheet. Each is drawn once, then posed four ways and outlined.
#include <array>
#include <cstdlib>
#include <map>
#include <string_view>

#include "art/art.hpp"

namespace {

constexpr int side = 16;
constexpr int margin = 3;
constexpr int pitch = side + 2 * margin;

/// One drawing for each Figure, side by side, with a space between them.
// clang-format off
constexpr std::array<std::string_view, side> drawings{
"......bb........ ................ ................ ..w..........w.. ................ ................ ................ ................",
".....bbbB....cc. .....wwwwww..... ................ ..ww........ww.. ................ ................ ................ ................",
".....bbbB...cwwc ....wwwwwwwW..m. ................ ...wwrrrrrrww... ................ ................ ................ ................",
"....bbbbBB..cwwc ....wwwwwwwW..m. .....gggggg..... ....rrrrrrrR.... .....p....p..... ......rrrr...... ................ ....BbbbbbbB....",
"....yyyyyy...cc. ....wkkwwkkW..m. .g..gggggggG..g. ....rkyrrykR.... .....pp..pp..... ....rrrrrrrR.... ................ ....Bybbbbyw....",
"..bbbbbbbBBB.n.. ....wkewwekW..m. .gggggggggggggG. ....ryyrryyR.... .pp..pppppP..pp. R..rrwwwwwwRR..R ................ ....Bbbccbbw....",
"....ssssss...n.. ....wwwkkwwW..m. ..GggykggykGGG.. ..RRrrrrrrrRRR.. pppp.pyppyP.pppp RRRrwwwyywwWRRRR ................ ....Bbcwwcbw....",
"....skssks...n.. .....wwwwwW...m. ....gggggggG.... .rrrRwkwwkwRrrR. pPPpppppppPppPPp RRRrwwykkywWRRRR ....oyyoyyyo.... ....Bbcwwcyy....",
"....wssssw...n.. .....wkwkwW..nnn ....gkwkkwkG..n. rrrrrRRRRRRrrrRR PPPPPpwppwPPPPPP .RRrwwykkywWRRR. ..mmmmmmmmmmMM.. ....Bbbccbbw....",
"...bwwwwwwB..n.. ...ww.WWWW.wwww. .....ggggGG..nnn rrRrrrrrrrrrRrrR PPPPPpppppPPPPPP .R.rwwwyywwWR.R. ..MmmmmmmmmMMM.. ....Bbbbbbbw....",
"..bbbwwwwBBBss.. ..w..wwwwww...n. ...ggnnnnnngg.nn rr.rrooooorrR.rR P.P.P.pppP.P.P.P ...rrwwwwWWRR... ...MMmmmmMMMM... ....Bybbbbyw....",
"..sbbbwwbBB..n.. ..w...WWWW...... ..gg.nnnnnn.ggn. ww.rrooooorRR.ww ......P..P...... ....rrrrRRRR.... .....MMMMMM..... ....BwwwwwwW....",
"...yyyyyyyy..n.. .....wwwwww..... .....yyyyyy..... ...MMMMyyMMMM... ................ .....r.rR.R..... .......mM....... ....BBBeBBBB....",
"...bbbbbbBB..n.. .....w....W..... .....nnnnnn..... ....rrR..rrR.... ................ .....r..R....... .......mM....... .......e........",
"..bbbbbbbBBB.n.. .....w....W..... .....gG..gG..... ....rrR..rrR.... ................ ................ .....mmmMMM..... ................",
"....nn..nn...... ....ww....WW.... ....ggG..ggG.... ...MMMM..MMMM... ................ ................ ....mmmmMMMM.... ................",
};
// clang-format on

hsp_rgba8 color_of(char letter) {
  static const std::map<char, hsp_rgba8> palette{
      {'b', {80, 140, 255, 255}},  {'B', {45, 75, 185, 255}},   {'c', {110, 235, 255, 255}},
      {'e', {255, 70, 50, 255}},   {'g', {125, 190, 75, 255}},  {'G', {70, 125, 60, 255}},
      {'k', {25, 15, 30, 255}},    {'m', {170, 180, 200, 255}}, {'M', {85, 85, 110, 255}},
      {'n', {140, 90, 55, 255}},   {'o', {250, 140, 70, 255}},  {'p', {175, 105, 225, 255}},
      {'P', {110, 60, 165, 255}},  {'r', {220, 65, 60, 255}},   {'R', {145, 35, 55, 255}},
      {'s', {255, 200, 160, 255}}, {'w', {240, 235, 220, 255}}, {'W', {170, 165, 165, 255}},
      {'y', {255, 220, 90, 255}}};
  return palette.at(letter);
}

/// How far a pose lifts the dot at (x, y). Fliers beat their wings, and the rest rock on their
/// feet.
int lift(Figure figure, int pose, int x, int y) {
  const int swing = std::array{0, 1, 0, -1}[pose];
  if (figure == Figure::bat || figure == Figure::watcher) {
    return swing * (std::abs(2 * x + 1 - side) / 6);
  }
  const bool planted = y >= side - 2 && (x < side / 2) == (swing > 0);
  return planted ? 0 : std::abs(swing);
}

/// Paints one pose, moved by (dx, dy), in its own colours or as a shadow.
void stamp(Image& sheet, int row, int pose, int dx, int dy, bool as_shadow) {
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const char letter = drawings[y][row * (side + 1) + x];
      if (letter == '.') continue;
      const int posed_y = y - lift(static_cast<Figure>(row), pose, x, y);
      sheet.at(pose * pitch + margin + x + dx, row * pitch + margin + posed_y + dy) =
          color_of(as_shadow ? 'k' : letter);
    }
  }
}

}  // namespace

Image paint_figures() {
  constexpr int poses = figures_grid.columns;
  constexpr int rows = figures_grid.rows;
  Image sheet({poses * pitch, rows * pitch});
  for (int row = 0; row < rows; ++row) {
    for (int pose = 0; pose < poses; ++pose) {
      for (const int shift : {-1, 1}) {
        stamp(sheet, row, pose, shift, 0, true);
        stamp(sheet, row, pose, 0, shift, true);
      }
      stamp(sheet, row, pose, 0, 0, false);
    }
  }
  return sheet;
}
