"""Which of three upgrades is best at each level? Needs hitspark[analysis,plot]."""

from hitspark import analysis, plot
from hitspark.analysis import Attack, Crowd, Player, Weapon

UPGRADES = ["30% more power", "three more hops", "kills explode"]
WAVES = [
    Crowd("ring", 50, health=40, radius=0.4, approach_speed=1.5, respawn=1),
    Crowd("ring", 20, density=0.03, health=150, radius=0.6, approach_speed=1, arrival=8),
]
PLAYER = Player([(-4, -4), (4, -4), (4, 4), (-4, 4), (-4, -4)], speed=2)


def build(level: int, upgrade: str) -> list[Weapon]:
    """A storm that gains a hop and some power with each level, and a knife."""
    storm = Weapon(1, name="storm", count=1 + level, power=8 + 5 * level, max_range=6)
    changes = {
        "30% more power": storm.replace(power_scale=1.3),
        "three more hops": storm.replace(count=4 + level),
        "kills explode": storm.replace(on_kill=Attack("strike", radius=1.5, power=15)),
    }
    return [changes[upgrade], Weapon(0.8, "strike", name="knife", reach=12, speed=20, count=2)]


def main() -> None:
    """Prints the best upgrade at each level, and plots all three into best_upgrade.png."""
    parameters = {"level": range(1, 9), "upgrade": UPGRADES}
    table = analysis.sweep(build, WAVES, parameters, player=PLAYER, duration=20, seeds=20)
    best = table.loc[table.groupby("level")["dps"].idxmax()]
    print(best[["level", "upgrade", "dps", "dps_low", "dps_high"]].round(1).to_string(index=False))
    plot.curves(table, x="level", by="upgrade").figure.figure.savefig("best_upgrade.png")


if __name__ == "__main__":
    main()
