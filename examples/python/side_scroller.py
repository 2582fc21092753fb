"""A side-scroller in pixel units with y down, with debris on a ramp and a moving platform.

Needs hitspark[plot]. Writes side_scroller.png.
"""

import math

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike, NDArray

import hitspark as hs
from hitspark.demo import art
from hitspark.raster import Canvas, make_sprites

WIDTH, HEIGHT, FLOOR = 560, 260, 230
DT = 1 / 60
# As (left, top, right, bottom). The ramp is then turned about its centre.
WALL, PLATFORM, RAMP = (530, 60, 560, FLOOR), (170, 130, 290, 140), (330, 200, 550, 260)
RAMP_ANGLE = -0.3
ENEMIES = np.array([(130, 216), (205, 116), (255, 116), (400, 196), (470, 175)])
SHEET = hs.BUILTIN_FONT_TEXTURE

CAMERA = hs.Camera(np.eye(4), hs.orthographic((0, 0, WIDTH, HEIGHT), -1, 1), (0, 0, WIDTH, HEIGHT))


def platform_shift(time: float) -> NDArray[np.float64]:
    """How far the platform is from where it started."""
    return np.array((70 * math.sin(time * 0.9), 25 * (math.cos(time * 0.5) - 1)))


def draw_box(canvas: Canvas, box: ArrayLike, angle: float = 0) -> None:
    """Draws a box as a plain sprite."""
    corners = np.reshape(box, (2, 2))
    half = (corners[1] - corners[0]) / 2
    across = np.array((math.cos(angle), math.sin(angle), 0)) * half[0]
    down = np.array((-math.sin(angle), math.cos(angle), 0)) * half[1]
    canvas.draw_sprites(make_sprites((*corners.mean(0), 0), across, down, (0.25, 0.28, 0.36, 1)))


def picture(world: hs.World, hero: tuple[float, float]) -> NDArray[np.uint8]:
    """The game draws its own scenery and bodies, and hitspark's frame goes on top."""
    canvas = Canvas(CAMERA, background=(0.09, 0.1, 0.16), smooth=True)
    for box in (WALL, (0, FLOOR, WIDTH, HEIGHT), PLATFORM + np.tile(platform_shift(world.time), 2)):
        draw_box(canvas, box)
    draw_box(canvas, RAMP, RAMP_ANGLE)
    alive = world.targets["position"][world.targets["health"] > 0]
    for positions, color in ((alive, (0.9, 0.3, 0.4, 1)), ((*hero, 0), (0.4, 1, 0.8, 1))):
        canvas.draw_sprites(make_sprites(positions, (14, 0, 0), (0, 14, 0), color), art.creature())
    canvas.draw(world.draw(CAMERA))
    return canvas.image()


def run(world: hs.World, platform: int, seconds: float) -> None:
    """Lets time pass."""
    for _ in range(round(seconds / DT)):
        world.move_box(platform, platform_shift(world.time + DT) - platform_shift(world.time))
        world.step(DT)


def main() -> None:
    """Plays the scene, and keeps four moments of it."""
    # With 48 pixels to the metre, the default gravity and speeds suit this world.
    world = hs.World(up=(0, -1), plane="xy", ground=FLOOR, units_per_metre=48)
    world.add_box(WALL[:2], WALL[2:])
    world.add_box(RAMP[:2], RAMP[2:], rotation=RAMP_ANGLE)
    platform = world.add_box(PLATFORM[:2], PLATFORM[2:], one_way=True)

    presets = world.parse_definitions(hs.presets())
    debris = world.define_particles(
        lifetime=math.inf, half_angle=1.2, speed_scale=(0.3, 1), radius=3, friction=0.5,
        size=(10, 15), angle=(0, math.tau), spin=(-8, 8), color=(1, 0.6, 0.4),
        flipbook=presets["shard_sprite"], random_start=True, texture=SHEET,
    )  # fmt: skip
    bolt, streak = presets["bolt"], presets["streak"]
    lightning = world.define_chain(
        speed=1500, power=120, spread=0.2, ignore_walls=True, trail=bolt, number=presets["damage"],
        kill_particles=debris, kill_particle_count=18,
    )  # fmt: skip

    hero = (40.0, 216.0)
    world.set_targets(range(len(ENEMIES)), ENEMIES, health=50)
    world.fire(lightning, hero)
    run(world, platform, 0.28)
    moments = {"A chain lightning strikes": picture(world, hero)}

    run(world, platform, 5)
    resting = world.particles(debris)["resting"]
    moments[f"{resting.sum()} of {len(resting)} pieces lie at rest"] = picture(world, hero)

    trail = world.add_trail(streak, hero)
    # A kick is the same for all that it touches, so each frame's differs a little.
    for push in hs.scatter((60, -260), count=18, half_angle=0.5):
        before, hero = hero, (hero[0] + 1000 * DT, hero[1])
        world.kick(before, hero, radius=14, velocity=push, kind=debris)
        world.move_trail(trail, hero)
        run(world, platform, DT)
    world.remove_trail(trail)
    moments["A dash kicks those in its way"] = picture(world, hero)

    run(world, platform, 5)
    moments["They settle again, and the platform carries its load"] = picture(world, hero)

    figure, axes = plt.subplots(2, 2, figsize=(11.4, 5.9), layout="constrained")
    for ax, (title, image) in zip(axes.flat, moments.items(), strict=True):
        ax.imshow(image)
        ax.set_title(title)
        ax.set_axis_off()
    figure.savefig("side_scroller.png")
    print("Wrote side_scroller.png")


if __name__ == "__main__":
    main()
