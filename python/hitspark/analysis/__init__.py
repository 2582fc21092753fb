"""What a chain weapon really deals against a crowd.

`simulate` plays one fight, and needs only numpy. `sweep` repeats it over parameters and seeds, into
a pandas table.
"""

from hitspark.analysis.crowd import Crowd
from hitspark.analysis.fight import Fight, Weapon, simulate
from hitspark.analysis.sweeps import summarize, sweep, trials

__all__ = ["Crowd", "Fight", "Weapon", "simulate", "summarize", "sweep", "trials"]
