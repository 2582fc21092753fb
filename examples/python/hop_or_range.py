"""Is one more hop or 20% more range the better upgrade, and at which crowd density?

Needs hitspark[analysis,plot]. Writes hop_or_range.png.
"""

import math

import matplotlib.pyplot as plt
import numpy as np

from hitspark import analysis

WEAPON = analysis.Weapon(interval=1, power=10, count=5, max_range=3, speed=math.inf)
UPGRADES = {
    "one more hop": WEAPON.replace(count=6),
    "20% more range": WEAPON.replace(max_range=3.6),
}
# Enemies that stand still and never die, so that the density holds through the fight. Every shot
# then goes the same way, and seeds are worth more than seconds.
CROWD = analysis.Crowd("uniform", size=150, health=math.inf)
DENSITIES = np.geomspace(0.01, 0.5, 12)
SEEDS = 400


def main() -> None:
    """Prints and plots what each upgrade adds to the damage per second."""
    base, *upgraded = (
        analysis.trials(weapon, CROWD, {"density": DENSITIES}, seeds=SEEDS, duration=1)
        for weapon in (WEAPON, *UPGRADES.values())
    )

    figure, ax = plt.subplots(figsize=(7, 4.2), layout="constrained")
    gains = []
    for name, fights in zip(UPGRADES, upgraded, strict=True):
        # Each seed gives all weapons the same crowd, so the difference is taken fight by fight.
        paired = base[["density"]].assign(gain=fights["dps"] - base["dps"])
        table = analysis.summarize(paired, by=["density"])
        ax.plot(DENSITIES, table["gain"], marker="o", label=name)
        ax.fill_between(DENSITIES, table["gain_low"], table["gain_high"], alpha=0.25)
        gains.append(table["gain"].to_numpy())

    lead = gains[0] - gains[1]
    last = np.flatnonzero(lead < 0)[-1]
    crossing = np.interp(0, lead[last : last + 2], DENSITIES[last : last + 2])
    neighbours = crossing * math.pi * WEAPON.chain["max_range"] ** 2
    answer = f"The hop wins above {crossing:.2f} enemies per m², or {neighbours:.1f} within range"
    ax.axvline(crossing, color="0.5", linestyle=":")
    ax.set(xscale="log", xlabel="enemies per m²", title=answer)
    ax.set_ylabel("added damage per second, with its 95% interval")
    ax.legend()
    figure.savefig("hop_or_range.png")
    print(f"{answer}.\nWrote hop_or_range.png")


if __name__ == "__main__":
    main()
