"""How far the player has got in the campaign, and which levels that has opened."""

from picoslope.game.storage.catalogue import Catalogue
from picoslope.game.storage.saves import Saves
from picoslope.runtime import const

GEMS_FOR_A_SECRET = const(15)  # of the 21 in a world's other levels


class Standing:
    """Every edition of a level counts: one that has been finished stays so, and keeps its gems."""

    def __init__(self, catalogue: Catalogue, saves: Saves) -> None:
        self.worlds = catalogue.worlds()
        self.levels = [level for world in self.worlds for level in world[1:]]
        self._campaign = catalogue.campaign()
        self.gems = saves.most_gems(self.levels)  # for each level that has been finished

    def gems_in(self, world: list[str]) -> int:
        """Those that count toward its secret level."""
        return sum([self.gems.get(level, 0) for level in world[1:-1]])

    def is_open(self, level: str) -> bool:
        """Finishing a level opens the next two, so that no one level can bar the way.

        A finale that lies before or between those two is opened with them.
        """
        if level in self._campaign:
            at = self._campaign.index(level)
            finales = [world[-2] for world in self.worlds]
            two_before = [it for it in self._campaign[:at] if it not in finales][-2:]
            first = self._campaign.index(two_before[0]) if at else 0
            return at == 0 or any([it in self.gems for it in self._campaign[first : at + 1]])
        gems = [self.gems_in(world) for world in self.worlds if world[-1] == level]
        return level in self.gems or sum(gems) >= GEMS_FOR_A_SECRET

    def next_level(self) -> str:
        """The first that is open and still to do, or else the very first."""
        ahead = [it for it in self._campaign if it not in self.gems and self.is_open(it)]
        return (ahead or self._campaign)[0]
