"""A small software rasteriser, which draws a frame's lists as a GPU would. It needs only numpy."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

import hitspark as hs

Texture: TypeAlias = NDArray[np.uint8]
"""(height, width, 4) bytes of RGBA, in rows from the top."""

_Array: TypeAlias = NDArray[Any]

_WHITE = np.full((1, 1, 4), 255, np.uint8)
# A quad's two triangles: as signs of its axes, and as places in (left, top, right, bottom).
_QUAD_SIGNS = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)])
_QUAD_SIDES = _QUAD_SIGNS + np.array([1, 2])
# Just off the pixel's centre, so that of two triangles that share an edge only one covers it.
_SAMPLE = np.array([0.5 + 1.3e-4, 0.5 + 0.7e-4 * math.pi])
_PIXELS_PER_PASS = 1 << 18


class Canvas:
    """An image that reaches to the far corner of a camera's viewport.

    `background` is a colour or a (height, width, 3) image, with channels from 0 to 1.
    """

    def __init__(self, camera: hs.Camera, background: ArrayLike = (0, 0, 0)) -> None:
        x, y, width, height = camera.viewport
        self.camera = camera
        self.pixels = np.empty((math.ceil(y + height), math.ceil(x + width), 3), np.float32)
        self.pixels[:] = background

    def __repr__(self) -> str:
        return f"<Canvas: {self.pixels.shape[1]} x {self.pixels.shape[0]}>"

    def image(self) -> NDArray[np.uint8]:
        """The picture so far, as (height, width, 3) bytes in rows from the top."""
        return np.rint(self.pixels * 255).astype(np.uint8)

    def draw(
        self,
        frame: hs.Frame,
        textures: Mapping[int, Texture] | None = None,
        batches: NDArray[np.void] | None = None,
    ) -> None:
        """Draws a frame, or some of its `batches`. A texture that is not given is plain white."""
        known = {hs.BUILTIN_FONT_TEXTURE: hs.builtin_font_image(), **(textures or {})}
        for batch in frame.batches if batches is None else batches:
            run = slice(batch["first"], batch["first"] + batch["count"])
            texture, blend = known.get(batch["texture"], _WHITE), hs.Blend(batch["blend"])
            if batch["list"] == hs.DrawList.SPRITES:
                self.draw_sprites(frame.sprites[run], texture, blend)
            elif batch["list"] == hs.DrawList.TRAILS:
                mesh = frame.trail_vertices[frame.trail_indices[run]]
                self._fill_in_world(mesh["position"], mesh["uv"], mesh["color"], texture, blend)
            else:
                self._draw_glyphs(frame.glyphs[run], texture, blend)

    def draw_sprites(
        self, sprites: NDArray[np.void], texture: Texture = _WHITE, blend: hs.Blend = hs.Blend.ALPHA
    ) -> None:
        """Draws sprite records: a frame's, or the host's own from `make_sprites`."""
        axes = np.stack([sprites["axis_u"], sprites["axis_v"]], axis=1)
        corners = sprites["position"][:, None] + _QUAD_SIGNS @ axes
        colors = sprites["color"].repeat(6, axis=0)
        self._fill_in_world(corners, sprites["uv"][:, _QUAD_SIDES], colors, texture, blend)

    def _draw_glyphs(self, glyphs: _Array, texture: Texture, blend: hs.Blend) -> None:
        corners, uv = glyphs["rect"][:, _QUAD_SIDES], glyphs["uv"][:, _QUAD_SIDES]
        colors = glyphs["color"].repeat(6, axis=0)
        self._fill(corners, np.ones(len(colors)), uv, colors, texture, blend)

    def _fill_in_world(
        self, corners: _Array, uv: _Array, colors: _Array, texture: Texture, blend: hs.Blend
    ) -> None:
        corners = corners.reshape(-1, 3)
        screen, _ = self.camera.world_to_screen(corners)
        w_row = self.camera.projection[3] @ self.camera.view
        self._fill(screen[:, :2], corners @ w_row[:3] + w_row[3], uv, colors, texture, blend)

    def _fill(
        self,
        corners: _Array,
        w: _Array,
        uv: _Array,
        colors: _Array,
        texture: Texture,
        blend: hs.Blend,
    ) -> None:
        """Fills triangles, three vertices each. One that reaches behind the camera is left out."""
        corners, w = corners.reshape(-1, 3, 2).astype(float), w.reshape(-1, 3, 1)
        values = np.concatenate([uv.reshape(-1, 3, 2), colors.reshape(-1, 3, 4) / 255], axis=2)
        equations = np.concatenate([corners, np.ones_like(w)], axis=2)
        drawn = (np.abs(np.linalg.det(equations)) > 1e-6) & (w > 0).all(axis=(1, 2))
        corners, w, values = corners[drawn], w[drawn], values[drawn]
        to_weights = np.linalg.inv(equations[drawn])

        x, y, width, height = self.camera.viewport
        limits = np.maximum([x, y], 0), np.array([x + width, y + height])
        low = np.rint(corners.min(axis=1).clip(*limits)).astype(int)
        sizes = np.rint(corners.max(axis=1).clip(*limits)).astype(int) - low
        passes = sizes.prod(axis=1).cumsum() // _PIXELS_PER_PASS
        for part in np.split(np.arange(len(low)), np.flatnonzero(np.diff(passes)) + 1):
            owners, pixels = _pixels_of_boxes(low[part], sizes[part])
            owners = part[owners]
            plane = to_weights[owners]
            weights = np.einsum("ni,nij->nj", pixels + _SAMPLE, plane[:, :2]) + plane[:, 2]
            inside = weights.min(axis=1, initial=1) >= 0
            owners, pixels = owners[inside], pixels[inside]
            weights = weights[inside] / w[owners, :, 0]
            weights /= weights.sum(axis=1, keepdims=True)
            shaded = np.einsum("ni,nij->nj", weights, values[owners])
            self._blend(pixels, shaded[:, 2:] * _sample(texture, shaded[:, :2]), blend)

    def _blend(self, pixels: _Array, colors: _Array, blend: hs.Blend) -> None:
        """Each round blends the earliest remaining fragment of every pixel, which keeps order."""
        image = self.pixels if self.camera.origin == "top_left" else self.pixels[::-1]
        remaining = np.flatnonzero(colors[:, 3] > 0)
        places = pixels[:, 1] * image.shape[1] + pixels[:, 0]
        remaining = remaining[np.argsort(places[remaining], kind="stable")]
        while len(remaining):
            earliest = np.diff(places[remaining], prepend=-1) != 0
            now, remaining = remaining[earliest], remaining[~earliest]
            (x, y), alpha = pixels[now].T, colors[now, 3:]
            kept = 1 - alpha if blend == hs.Blend.ALPHA else 1
            image[y, x] = np.minimum(image[y, x] * kept + colors[now, :3] * alpha, 1)


def make_sprites(
    positions: ArrayLike, axis_u: ArrayLike, axis_v: ArrayLike, color: ArrayLike = (1, 1, 1, 1)
) -> NDArray[np.void]:
    """Sprite records for the host's own things, such as enemies, at (N, 3) positions.

    The axes reach from the centre to the picture's right and bottom. `color` is RGBA from 0 to 1.
    """
    positions = np.atleast_2d(np.asarray(positions))
    sprites = np.zeros(len(positions), hs.DTYPES["sprite"])
    sprites["position"], sprites["axis_u"], sprites["axis_v"] = positions, axis_u, axis_v
    sprites["color"], sprites["uv"] = np.rint(np.multiply(color, 255)), (0, 0, 1, 1)
    return sprites


def _pixels_of_boxes(low: _Array, sizes: _Array) -> tuple[_Array, _Array]:
    """Every pixel of every box: the number of its box, and its (x, y)."""
    areas = sizes.prod(axis=1)
    owners = np.arange(len(low)).repeat(areas)
    places = np.arange(len(owners)) - (areas.cumsum() - areas)[owners]
    rows, columns = np.divmod(places, sizes[owners, 0])
    return owners, low[owners] + np.column_stack([columns, rows])


def _sample(texture: Texture, uv: _Array) -> _Array:
    size = np.array([texture.shape[1], texture.shape[0]])
    x, y = (uv * size).astype(int).clip(0, size - 1).T
    texels: _Array = texture[y, x] / 255
    return texels
