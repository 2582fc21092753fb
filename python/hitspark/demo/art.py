"""Textures made by code. Most are white, for a sprite's colour to tint."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hitspark.raster import Texture


def _grid(size: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The x and y of each texel, from -1 to 1 with y down."""
    steps = (np.arange(size) + 0.5) * 2 / size - 1
    x, y = np.meshgrid(steps, steps)
    return x, y


def _texture(red: ArrayLike, green: ArrayLike, blue: ArrayLike, alpha: ArrayLike) -> Texture:
    channels = np.stack(np.broadcast_arrays(red, green, blue, alpha), axis=-1)
    texture: Texture = np.rint(channels.clip(0, 1) * 255).astype(np.uint8)
    return texture


def glow() -> Texture:
    """A soft round spot."""
    return _texture(1, 1, 1, 1.8 * (1 - np.hypot(*_grid(32))))


def shard() -> Texture:
    """A chip with a lit side."""
    x, y = _grid(16)
    light = np.where(x + y < 0, 1, 0.65)
    return _texture(light, light, light, np.abs(x) + 1.4 * np.abs(y + 0.3 * x) < 1)


def creature() -> Texture:
    """A round body with an outline and two eyes."""
    x, y = _grid(48)
    body = np.hypot(x, np.where(y > 0, y**2, y))
    eye = np.hypot(np.abs(x) - 0.36, y + 0.12)
    light = np.select([body > 0.86, eye < 0.17, eye < 0.27], [0.15, 0.05, 1], 0.8 - 0.2 * y)
    return _texture(light, light, light, body < 1)


def lightning() -> Texture:
    """An 8x1 sheet of a white core that wanders inside a blue glow."""
    x, y = _grid(64)
    knots = np.linspace(-1, 1, 13)
    shifts = np.random.default_rng(0).uniform(-0.3, 0.3, (8, len(knots)))
    # Every cell meets its ends in the middle, so that it tiles.
    shifts[:, [0, -1]] = 0
    away = np.hstack([np.abs(y - np.interp(x, knots, shift)) for shift in shifts])
    core, halo = np.exp(-((away / 0.13) ** 2)), np.exp(-((away / 0.42) ** 2))
    return _texture(0.25 + core, 0.55 + core, 1, core + 0.6 * halo)
