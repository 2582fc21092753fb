"""What a build of weapons really deals against a crowd.

`simulate` plays one fight, and needs only numpy. `sweep` repeats it over builds, parameters and
seeds, into a pandas table.
"""

from hitspark.analysis.crowd import Crowd
from hitspark.analysis.fight import Fight, simulate
from hitspark.analysis.scenario import Player
from hitspark.analysis.summary import summarize
from hitspark.analysis.sweeps import sweep, trials
from hitspark.analysis.weapons import Attack, Weapon

__all__ = [
    "Attack",
    "Crowd",
    "Fight",
    "Player",
    "Weapon",
    "simulate",
    "summarize",
    "sweep",
    "trials",
]
