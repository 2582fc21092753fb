"""A picture of each visible feature, drawn from the real draw lists.

Needs hitspark[plot]. Writes gallery.png.
"""

import json
import math
from collections.abc import Callable
from functools import partial
from typing import Unpack

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

import hitspark as hs
from hitspark import plot
from hitspark.options import NumberOptions, ParticlesOptions, TrailOptions
from hitspark.raster import Canvas, Texture

WIDTH, HEIGHT = 240, 150
BACKGROUND = (0.1, 0.11, 0.17)
PLAIN, ARROW, SHEET = range(3)
FIRE = [(1, 1, 0.6), (1, 0.5, 0.1), (0.6, 0, 0.3, 0.2)]

VIEWPORT = (0, 0, WIDTH, HEIGHT)
FLAT = hs.Camera(np.eye(4), hs.orthographic((-8, 5, 8, -5), -9, 9), VIEWPORT)
TILTED = hs.Camera(hs.look_at((0, 9, 11), (0, 0, 0)), hs.perspective(0.8, 1.6, 1, 99), VIEWPORT)


def arrow() -> Texture:
    """Points right, with a red top and a blue bottom, so that any flip or turn shows."""
    y, x = np.mgrid[-15.5:16, -15.5:16]
    shape = np.where(x < 0, np.abs(y) < 4, np.abs(y) < 10 * (1 - x / 14)) & (x > -12)
    colors = np.where(y[..., None] < 0, (255, 110, 90, 255), (90, 170, 255, 255))
    return np.where(shape[..., None], colors, (255, 255, 255, 40)).astype(np.uint8)


def packed_sheet() -> tuple[hs.Atlas, Texture]:
    """The arrow as TexturePacker would export it: whole, trimmed, and trimmed and rotated."""
    whole, trimmed = arrow(), arrow()[6:26, 4:30]
    sheet = np.zeros((32, 96, 4), np.uint8)
    sheet[:, :32], sheet[:20, 32:58], sheet[:26, 64:84] = whole, trimmed, np.rot90(trimmed, -1)
    trim = {
        "trimmed": True,
        "spriteSourceSize": {"x": 4, "y": 6, "w": 26, "h": 20},
        "sourceSize": {"w": 32, "h": 32},
    }
    frames = {
        "whole": {"frame": {"x": 0, "y": 0, "w": 32, "h": 32}},
        "trimmed": {"frame": {"x": 32, "y": 0, "w": 26, "h": 20}, **trim},
        "rotated": {"frame": {"x": 64, "y": 0, "w": 26, "h": 20}, "rotated": True, **trim},
    }
    meta = {"image": "sheet.png", "size": {"w": 96, "h": 32}}
    return hs.Atlas.parse(json.dumps({"frames": frames, "meta": meta})), sheet


ATLAS, SHEET_TEXTURE = packed_sheet()
TEXTURES = {ARROW: arrow(), SHEET: SHEET_TEXTURE}
ONE_CELL = hs.Flipbook.grid(1, 1)
# Cells of the built-in sheet.
DOT = hs.Flipbook.grid(8, 4, first=8, count=1)
LIGHTNING = hs.Flipbook.grid(8, 4, count=8)


def show(ax: Axes, world: hs.World, camera: hs.Camera = FLAT) -> None:
    """Draws a world as it is now."""
    plot.frame(world.draw(camera), camera, TEXTURES, BACKGROUND, ax)


def edge_markers(ax: Axes) -> None:
    """Points all round the camera, in view (white), off screen (orange) and behind it (red)."""
    angles = np.linspace(0.1, math.tau, 20, endpoint=False)
    points = np.c_[20 * np.sin(angles), 9 * np.sin(3 * angles), 11 - 20 * np.cos(angles)]
    markers = TILTED.clamp_to_edge(points, margin=10)
    colors = np.array(["white", "orange", "red"])[markers["visibility"]].tolist()
    show(ax, hs.World())
    ax.quiver(
        *markers["position"].T, *markers["direction"].T, color=colors, angles="xy", pivot="mid"
    )


def packed_frames(ax: Axes) -> None:
    """All three must show the same arrow, in the same place within its cell."""
    world = hs.World()
    for x, name in zip((-5, 0, 5), ATLAS.frame_names, strict=True):
        for y, angle in ((2.4, 0), (-2.2, 0.5)):
            book = ATLAS.flipbook(name)
            kind = world.define_particles(flipbook=book, texture=SHEET, size=3.8, angle=angle)
            world.emit(kind, (x, y), (0, 0))
    show(ax, world)


def fountain(ax: Axes, camera: hs.Camera = FLAT, **options: Unpack[ParticlesOptions]) -> None:
    """A stream of particles that bounces off the ground."""
    world = hs.World(plane="xy", ground=-4)
    defaults: ParticlesOptions = {"lifetime": 2.4, "size": 0.7}
    if "texture" not in options:
        defaults |= {"texture": hs.BUILTIN_FONT_TEXTURE, "flipbook": DOT}
    world.add_emitter(
        world.define_particles(**defaults | options), (-7, -3), velocity=(5, 10), rate=12
    )
    world.step(3)
    show(ax, world, camera)


def wave(ax: Axes, camera: hs.Camera = FLAT, **options: Unpack[TrailOptions]) -> None:
    """A trail along a curve from left to right."""
    world = hs.World()
    defaults: TrailOptions = {"lifetime": 1, "flipbook": ONE_CELL, "blend": "alpha", "segments": 40}
    trail = world.add_trail(world.define_trail(**defaults | options), (-7, 0))
    for t in np.linspace(0, 1, 61)[1:]:
        swing = 2.5 * math.sin(t * math.tau)
        world.move_trail(
            trail, (14 * t - 7, swing, 0) if camera is FLAT else (14 * t - 7, 0, swing)
        )
        world.step(1 / 60)
    show(ax, world, camera)


def sword(ax: Axes) -> None:
    """A ribbon between a hilt and a tip."""
    world = hs.World()
    hilt, blades = (
        np.array([0, -4]),
        [np.array([-np.cos(a), np.sin(a)]) for a in np.arange(0, 2.7, 0.1)],
    )
    style = world.define_trail(lifetime=0.4, color=FIRE, blend="alpha")
    trail = world.add_trail(style, hilt + 3 * blades[0], hilt + 7.5 * blades[0])
    for blade in blades[1:]:
        world.move_trail(trail, hilt + 3 * blade, hilt + 7.5 * blade)
        world.step(1 / 60)
    show(ax, world)


def bolt(ax: Axes, forks: int = 0, after: float = 0.6, **options: Unpack[TrailOptions]) -> None:
    """The ribbon of a chain whose hops all fall in one step. The dots are its targets."""
    world = hs.World()
    targets = np.array([(-5, 3), (-3.5, -3), (1, -3.5), (0, 3), (6, 3.5), (5.5, -3)])
    defaults: TrailOptions = {"lifetime": 1, "width": 1.2, "color": (0.4, 0.8, 1, 0.6)}
    style = world.define_trail(**defaults | options)
    world.set_targets(range(6), targets)
    world.fire(world.define_chain(count=6, speed=65, forks=forks, trail=style), (-7.5, 0))
    world.step(after)
    show(ax, world)
    ax.plot(*(FLAT.world_to_screen(targets)[0][:, :2].T - 0.5), ".", color="red", markersize=4)


def number_path(ax: Axes, **options: Unpack[NumberOptions]) -> None:
    """One number at six moments of its life, from left to right. The dots are its anchors."""
    world, anchors = hs.World(), np.c_[np.linspace(6.3, -6.3, 6), np.full(6, -3)]
    style = world.define_number(**options)
    for anchor in anchors:
        world.step(0.09)
        world.show_number(style, 42, anchor)
    show(ax, world)
    ax.plot(*FLAT.world_to_screen(anchors)[0][:, :2].T, ".", color="red", markersize=4)


def rapid_hits(ax: Axes, **options: Unpack[NumberOptions]) -> None:
    """Hits of 10, 20 and 30 on one target, which walks to the right. The dot is the target."""
    world = hs.World()
    style = world.define_number(**options)
    for amount, x in ((10, -4), (20, 0), (30, 4)):
        world.set_targets(1, (x, -4))
        world.show_number(style, amount, (x, -4), target=1)
        world.step(0.1)
    show(ax, world)
    ax.plot(*FLAT.world_to_screen((4, -4))[0][:2], ".", color="red", markersize=4)


def texts(ax: Axes, rows: list[tuple[float, NumberOptions]]) -> None:
    """Amounts in several styles, from top to bottom."""
    world = hs.World()
    for y, (amount, options) in zip(np.linspace(1.7, -5.2, len(rows)), rows, strict=True):
        world.show_number(world.define_number(**options), amount, (0, y))
    show(ax, world)


def builtin_sheet(ax: Axes) -> None:
    """The sprites and the font."""
    ax.imshow(Canvas(FLAT, BACKGROUND).image())
    ax.imshow(hs.builtin_font_image(), extent=(0, WIDTH, 135, 15))
    ax.set_ylim(HEIGHT, 0)
    ax.set_axis_off()


PANELS: dict[str, Callable[[Axes], None]] = {
    "edge markers": edge_markers,
    "whole, trimmed, rotated frames": packed_frames,
    "size_over_life": partial(fountain, size_over_life=[0.3, 2, 0]),
    "color over life, additive": partial(fountain, color=FIRE, size=1.3, blend="additive"),
    "stretch": partial(fountain, stretch=0.12, texture=ARROW, half_angle=0.4),
    "spin": partial(fountain, spin=(-6, 6), size=1.2, texture=ARROW, half_angle=0.4),
    "sprites facing the ground": partial(
        fountain, camera=TILTED, facing="ground", size=1.5, texture=ARROW
    ),
    "trail: one stretched picture": partial(wave, texture=ARROW, width=3),
    "tile_length": partial(wave, texture=ARROW, tile_length=3),
    "width_over_length": partial(wave, width_over_length=[0.2, 1.5, 0.6, 0]),
    "color along a trail": partial(wave, color=FIRE),
    "trail facing the ground": partial(wave, camera=TILTED, facing="ground", color=FIRE),
    "two anchors": sword,
    "bolt, mitre_limit=1": partial(bolt, mitre_limit=1),
    "bolt, mitre_limit=9": partial(bolt, mitre_limit=9),
    "jitter, segments=60": partial(bolt, jitter=0.6, width=0.25, segments=60, color=(0.7, 0.9, 1)),
    "jitter, segments=18": partial(bolt, jitter=0.6, width=0.25, segments=18, color=(0.7, 0.9, 1)),
    "flipbook": partial(
        bolt,
        texture=hs.BUILTIN_FONT_TEXTURE,
        flipbook=LIGHTNING,
        width=3,
        tile_length=6,
        color=(1, 1, 1),
    ),
    "forks": partial(bolt, forks=1, after=0.4, width=0.5),
    "fade_out": partial(bolt, after=1.2),
    "number: arc and fade": number_path,
    "rise": partial(number_path, motion="rise", rise=60, fade=0),
    "fountain": partial(number_path, motion="fountain", rise=60, drift=25),
    "pop": partial(number_path, pop=1, color=(1, 0.8, 0.2), rise=0),
    "a moving target": rapid_hits,
    "follow and stack": partial(rapid_hits, follow=True),
    "merge_window": partial(rapid_hits, merge_window=0.2),
    "growth": partial(texts, rows=[(amount, {"growth": 0.3}) for amount in (5, 500, 50000)]),
    "formats": partial(
        texts,
        rows=[
            (1234567, {"separator": ","}),
            (1234567, {"abbreviate": True, "suffix": "!", "color": (1, 0.8, 0.2)}),
            (12.5, {"decimals": 2, "plus_sign": True, "color": (0.4, 1, 0.5)}),
            (0, {"prefix": "Miss", "hide_amount": True, "color": (0.7, 0.7, 0.7)}),
        ],
    ),
    "the built-in sheet": builtin_sheet,
}


def main() -> None:
    """Draws every panel."""
    figure, axes = plt.subplots(6, 5, figsize=(12.6, 10.8), layout="constrained")
    for ax, (title, draw) in zip(axes.flat, PANELS.items(), strict=True):
        draw(ax)
        ax.set_title(title, fontsize=10)
    figure.savefig("gallery.png")
    print("Wrote gallery.png")


if __name__ == "__main__":
    main()
