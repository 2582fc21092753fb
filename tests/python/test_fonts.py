"""BMFont files, and fonts from a TTF."""

from pathlib import Path

import matplotlib
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import hitspark as hs
from hitspark.fonts import define_ttf
from hitspark.raster import Canvas

DEJAVU = Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSans.ttf"
NOTO = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc")
CAMERA = hs.Camera(np.eye(4), hs.orthographic((-1, 1, 1, -1), -1, 1), (0, 0, 400, 100))


def cropped(picture):
    rows, columns = np.nonzero(picture)
    return picture[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1].astype(int)


def drawn(world, text, textures=None, background=0, smooth=True, **style):
    number = world.define_number(prefix=text, hide_amount=True, offset=0, **style)
    world.show_number(number, 0, (0, 0))
    canvas = Canvas(CAMERA, background, smooth=smooth)
    canvas.draw(world.draw(CAMERA), textures)
    return canvas.image()[..., 0]


@pytest.mark.parametrize(("path", "text"), [(DEJAVU, "Жé 90j%"), (NOTO, "치명타 3만")])
def test_text_looks_as_pillow_draws_it(path, text):
    if not path.exists():
        pytest.skip("needs Debian's fonts-noto-cjk")
    world = hs.World()
    font = define_ttf(world, path, text, texture=3, outline=0)
    ours = drawn(world, text, {3: font.image}, font=font.id, size=font.line_height)

    expected = Image.new("L", (400, 100))
    face = ImageFont.truetype(path, 32, layout_engine=ImageFont.Layout.BASIC)
    ImageDraw.Draw(expected).text((10, 10), text, 255, face)
    assert np.abs(cropped(ours) - cropped(np.asarray(expected))).max() <= 1


def test_an_outline_is_black_and_as_wide_as_asked():
    world = hs.World()
    font = define_ttf(world, DEJAVU, outline=3)
    picture = drawn(world, "H", {0: font.image}, 0.5, font=font.id, size=font.line_height)
    inner, outer = cropped(picture > 200).shape, cropped(picture < 60).shape
    assert np.subtract(outer, inner).tolist() == [6, 6]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"characters": "a만억"}, "lacks 2 of the characters: '만억'"),
        ({"size": 0}, "size must be from 1 to 512"),
        ({"outline": -1}, "outline must be"),
        ({"path": __file__}, "cannot read face 0"),
        ({"size": 512, "characters": "".join(map(chr, range(256, 1200)))}, "over the limit"),
    ],
)
def test_a_bad_request_is_named_and_changes_nothing(arguments, message):
    world = hs.World()
    with pytest.raises(ValueError, match=message):
        define_ttf(world, **{"path": DEJAVU} | arguments)
    assert world.state_hash() == hs.World().state_hash()


@pytest.mark.parametrize("encode", [str, str.encode])
def test_a_bmfont_draws_its_part_of_the_page(encode):
    text = """info face="굴림"
        common lineHeight=4 scaleW=4 scaleH=2
        char id=47564 x=1 y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=2"""
    page = np.uint8([[1, 20, 30, 4], [5, 60, 70, 8]])
    world = hs.World()
    picture = drawn(world, "만", {2: page}, font=world.define_bmfont(encode(text), 2), size=4)
    assert cropped(picture).tolist() == [[20, 30], [60, 70]]


def test_the_builtin_font_is_as_sharp_with_filtering_as_without():
    smooth, nearest = (drawn(hs.World(), "Miss, 12g", None, 0.5, s) for s in (True, False))
    assert set(nearest.flat) == {0, 128, 255}
    assert np.array_equal(smooth, nearest)
