"""The demo's own picture. Its effects draw from the built-in sheet."""

import numpy as np

from hitspark.raster import Texture, as_texture


def creature() -> Texture:
    """A round body with an outline and two eyes, in grey for a sprite's colour to tint."""
    steps = (np.arange(48) + 0.5) / 24 - 1
    x, y = np.meshgrid(steps, steps)
    body = np.hypot(x, np.where(y > 0, y**2, y))
    eye = np.hypot(np.abs(x) - 0.36, y + 0.12)
    light = np.select([body > 0.86, eye < 0.17, eye < 0.27], [0.15, 0.05, 1], 0.8 - 0.2 * y)
    return as_texture(np.dstack([light, body < 1]))
