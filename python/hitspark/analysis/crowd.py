"""The enemies in a fight, and where they stand."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hitspark.constants import MAX_COORDINATE, MAX_POINTS, MAX_STEP
from hitspark.options import Integer, Real

Points = NDArray[np.float64]

# The fields that take one value per enemy, with their least and greatest values.
_COLUMNS = {
    "health": (math.ulp(0), math.inf),
    "armour": (-1e150, math.inf),
    "radius": (0, MAX_COORDINATE),
    "approach_speed": (0, math.inf),
    "reach": (0, math.inf),
    "respawn": (0, math.inf),
    "damage_scale": (0, 1e150),
    "arrival": (0, MAX_STEP),
}


@dataclass(frozen=True, eq=False)
class Crowd:
    """A wave of enemies. Each field from `health` on is one number for all, or one each.

    Attributes:
        layout: Your own (N, 2) or (N, 3) positions, or the name of a layout about the origin of the
            XY plane: "uniform" fills a disc, "ring" leaves a hole of the same area in the middle,
            "horde" thins out from the middle, and "clumps" stands in eight tight groups.
        size: How many enemies a named layout has.
        density: Its enemies per unit of area: at the middle of a horde, and averaged for clumps.
            Unset: 0.1 per square metre.
        health, armour, radius, damage_scale: As in `World.set_targets`.
        approach_speed: How fast they walk towards the player. Walkers keep out of each other.
        reach: How near to the player they stop. Unset: 1 m.
        respawn: Seconds from a death until a new enemy starts from where that one did.
        arrival: The time at which they first appear.
    """

    layout: Literal["uniform", "ring", "horde", "clumps"] | ArrayLike = "uniform"
    size: Integer = 100
    density: Real | None = None
    health: ArrayLike = 30
    armour: ArrayLike = 0
    radius: ArrayLike = 0
    approach_speed: ArrayLike = 0
    reach: ArrayLike | None = None
    respawn: ArrayLike = math.inf
    damage_scale: ArrayLike = 1
    arrival: ArrayLike = 0

    def __post_init__(self) -> None:
        if isinstance(self.layout, str) and self.layout not in _LAYOUTS:
            raise ValueError(f"layout must be one of {list(_LAYOUTS)}, not {self.layout!r}")
        if not (0 <= self.size <= MAX_POINTS and float(self.size).is_integer()):
            raise ValueError(f"size must be a whole number from 0 to {MAX_POINTS}, not {self.size}")
        if self.density is not None and not 0 < self.density < math.inf:
            raise ValueError(f"density must be finite and above 0, not {self.density}")
        count = self.size if isinstance(self.layout, str) else len(self.positions())
        for name, given in self._values(units_per_metre=1).items():
            values, (least, most) = np.asarray(given), _COLUMNS[name]
            if values.dtype.kind not in "iuf" or values.shape not in ((), (count,)):
                raise ValueError(f"{name} must be one number, or one for each of {count} enemies")
            if not np.all((least <= values.astype(float)) & (values.astype(float) <= most)):
                allowed = "above 0" if name == "health" else f"from {least:g} to {most:g}"
                raise ValueError(f"{name} must be {allowed}, not {given!r}")

    def positions(self, seed: Integer = 0, units_per_metre: Real = 1.0) -> Points:
        """Where the enemies start. For one seed, a change of density only scales the layout."""
        if not isinstance(self.layout, str):
            return as_points("layout", self.layout)
        density = 0.1 / units_per_metre**2 if self.density is None else self.density
        extent = math.sqrt(self.size / (math.pi * density))
        return extent * _LAYOUTS[self.layout](np.random.default_rng(seed), int(self.size))

    def _values(self, units_per_metre: Real) -> dict[str, ArrayLike]:
        reach = units_per_metre if self.reach is None else self.reach
        return {name: getattr(self, name) for name in _COLUMNS} | {"reach": reach}

    def _columns(self, seed: Integer, units_per_metre: Real) -> dict[str, NDArray[np.float64]]:
        starts = self.positions(seed, units_per_metre)
        values = self._values(units_per_metre)
        return {name: np.full(len(starts), values[name], float) for name in values} | {
            "starts": starts
        }


def as_points(name: str, given: ArrayLike) -> Points:
    """Rows of two or three coordinates. Anything else raises a ValueError that mentions `name`."""
    try:
        points = np.array(given, float, ndmin=2) if np.size(given) else np.empty((0, 2))
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be rows of numbers, all of one length") from None
    if points.shape[1:] not in ((2,), (3,)) or not np.all(np.abs(points) <= MAX_COORDINATE):
        raise ValueError(f"{name} must be finite points, of shape (N, 2) or (N, 3)")
    return points


def _annulus(random: np.random.Generator, size: int, hole: float) -> Points:
    """Uniform over an area of pi, outside the radius `hole`."""
    angle = random.uniform(0, math.tau, size)
    distance = np.sqrt(hole**2 + random.uniform(0, 1, size))
    return np.column_stack([distance * np.cos(angle), distance * np.sin(angle)])


def _clumps(random: np.random.Generator, size: int) -> Points:
    return _annulus(random, 8, hole=0)[np.arange(size) % 8] + random.normal(0, 0.08, (size, 2))


# Each is scaled to the unit disc. A Gaussian of variance 1/2 has that disc's density at its middle.
_LAYOUTS: dict[str, Callable[[np.random.Generator, int], Points]] = {
    "uniform": lambda random, size: _annulus(random, size, hole=0),
    "ring": lambda random, size: _annulus(random, size, hole=1),
    "horde": lambda random, size: random.normal(0, math.sqrt(0.5), (size, 2)),
    "clumps": _clumps,
}
