"""Fonts for damage numbers, from TrueType and OpenType files."""

import math
import operator
import unicodedata
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

import hitspark as hs
from hitspark.raster import Texture

MAX_SIZE = 512
MAX_TEXTURE_SIDE = 8192

_ASCII = "".join(map(chr, range(32, 127)))
# Clear texels around each glyph, so that filtering reads no neighbour.
_MARGIN = 1


class Font(NamedTuple):
    """A font that has been defined in a world."""

    id: int
    """For a number style's `font`."""
    image: Texture
    """The picture for its `texture`: white characters with a black outline."""
    line_height: int
    """The style's `size` at which a texel covers one pixel."""


def define_ttf(
    world: hs.World,
    path: str | PathLike[str],
    characters: str = "",
    *,
    texture: int = 0,
    size: int = 32,
    outline: int = 2,
    index: int = 0,
) -> Font:
    """Draws `characters`, and what the file has of ASCII, into a texture, and defines that font.

    `size` is the em and `outline` the outline's width, in texels. `index` picks a face of a .ttc
    collection. A character that the file lacks raises ValueError.
    """
    if not 1 <= operator.index(size) <= MAX_SIZE:
        raise ValueError(f"size must be from 1 to {MAX_SIZE}, not {size}")
    if not 0 <= operator.index(outline) <= size:
        raise ValueError(f"outline must be from 0 to size, not {outline}")
    with Path(path).open("rb") as file:
        try:
            face = ImageFont.truetype(file, size, index, layout_engine=ImageFont.Layout.BASIC)
        except OSError as error:
            raise ValueError(f"{path}: cannot read face {index} as a font: {error}") from None

    asked = {c for c in characters if unicodedata.category(c) != "Cc"}
    wanted = sorted(asked | set(_ASCII))
    boxes = np.array([face.getbbox(c, stroke_width=outline) for c in wanted], int)
    boxes += (-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
    corners, shape = _pack(boxes[:, 2:] - boxes[:, :2])
    lacking = _lacking(face, wanted)
    if missing := "".join(sorted(asked & lacking)):
        raise ValueError(f"{path} lacks {len(missing)} of the characters: {missing[:20]!r}")

    # Brightness and opacity are drawn apart, because the texture is not premultiplied.
    fill, cover = Image.new("L", shape), Image.new("L", shape)
    pens = corners - boxes[:, :2]
    for character, (x, y) in zip(wanted, pens.tolist(), strict=True):
        ImageDraw.Draw(fill).text((x, y), character, 255, face)
        ImageDraw.Draw(cover).text((x, y), character, 255, face, stroke_width=outline)
    light = np.asarray(fill) if outline else np.full(shape[::-1], 255, np.uint8)

    kept = np.array([c not in lacking for c in wanted])
    line_height = sum(face.getmetrics())
    font = world.define_font(
        "".join(c for c in wanted if c not in lacking),
        advance=np.array([face.getlength(c) + outline / 2 for c in wanted])[kept],
        quad=boxes[kept],
        uv=((boxes + np.tile(pens, 2)) / np.tile(shape, 2))[kept],
        line_height=line_height,
        texture=texture,
    )
    return Font(font, np.dstack([light, light, light, np.asarray(cover)]), line_height)


def _lacking(face: ImageFont.FreeTypeFont, characters: list[str]) -> set[str]:
    """Pillow does not say which characters a font has, but it draws all the others alike."""

    def look(character: str) -> tuple[float, bytes]:
        return face.getlength(character), bytes(face.getmask(character))

    absent = look("\uffff")
    return {c for c in characters if not c.isspace() and look(c) == absent}


def _pack(
    sizes: NDArray[np.int_],
) -> tuple[NDArray[np.int_], tuple[int, int]]:
    """Lays rectangles out in rows. Returns their corners, and the texture's width and height."""
    side = max(math.isqrt(int(sizes.prod(axis=1).sum())), int(sizes[:, 0].max()))
    width = min(1 << side.bit_length(), MAX_TEXTURE_SIDE)
    corners = np.zeros_like(sizes)
    x = top = bottom = 0
    for i in np.argsort(-sizes[:, 1], kind="stable"):
        if x + sizes[i, 0] > width:
            x, top = 0, bottom
        corners[i] = x, top
        x, bottom = x + sizes[i, 0], max(bottom, top + int(sizes[i, 1]))
    if bottom > MAX_TEXTURE_SIDE:
        raise ValueError(
            f"{len(sizes)} characters of this size need a texture over the limit of "
            f"{MAX_TEXTURE_SIDE} by {MAX_TEXTURE_SIDE}"
        )
    return corners, (width, bottom)
