"""Bars of random notes. They need not make a tune: the network should read what is printed, and not guess it."""

from dataclasses import dataclass

from chance import Chance
from labels import Kind


@dataclass
class Item:
    """A digit, a dash, a bar line, a bracket or a metre."""

    kind: int
    octave: int = 0
    underlines: int = 0
    dots: int = 0
    accidental: int = 0
    triplet: int = 0
    beat: int = 0
    graces: int = 0
    size: float = 1.0
    x: float = 0.0
    width: float = 0.0
    arc_start: bool = False
    arc_end: bool = False
    ending: int = 0

    @property
    def is_note(self) -> bool:
        return self.kind < Kind.DASH

    @property
    def is_bar(self) -> bool:
        return Kind.BAR <= self.kind <= Kind.REPEAT_BOTH


# Rhythms of a beat or more. A digit counts a note's underlines, a stop is its dot, and t starts a triplet.
SLOW = {"0": 10, "1 1": 8, "0 -": 3, "0 - -": 1, "0 - - -": 1, "0. 1": 3, "1. 2": 2, "1 0 1": 1, "0.": 0.6, "1": 0.7}
QUICK = {"1 1": 4, "2 2 2 2": 3, "1 2 2": 3, "2 2 1": 3, "2 1 2": 1, "1. 2": 3, "2 1.": 0.7, "1 1 1": 1, "0. 2 2": 1}
RARE = {"t1 1 1": 4, "t0 0 0": 1, "t2 2 2 1": 1, "3 3 2 1": 1, "1 2. 3": 1, "1. 3 3": 1, "3 3 3 3 1": 1, "0.. 2": 0.5}
BARS = {Kind.BAR: 40, Kind.DOUBLE_BAR: 2.5, Kind.REPEAT_START: 1.5, Kind.REPEAT_END: 2, Kind.REPEAT_BOTH: 0.6}


class Composer:
    def __init__(self, chance: Chance, ornaments: float) -> None:
        self.chance = chance
        self.quickness = chance.choice([0.05, 0.3, 0.6])
        self.accidentals = chance.choice([0.01, 0.08, 0.22])
        self.ornaments = ornaments
        self.octave = 0
        self.beat = 0

    def bar(self) -> list[Item]:
        chance = self.chance
        items = [Item(Kind.METRE)] if chance.odds(0.04) else []
        if chance.odds(0.05):
            items.append(Item(Kind.OPEN))
        for _ in range(chance.choice([1, 2, 2, 3, 3, 4])):
            table = RARE if chance.odds(0.07) else QUICK if chance.odds(self.quickness) else SLOW
            items += self.figure(chance.weighted(table))
            if chance.odds(0.025):
                items.append(Item(chance.choice([Kind.OPEN, Kind.CLOSE, Kind.CLOSE])))
        if chance.odds(0.03):
            # An interlude in smaller type.
            for item in items:
                item.size = 0.8
        return [*items, Item(chance.weighted(BARS))]

    def figure(self, rhythm: str) -> list[Item]:
        self.beat += 1
        items = [self.item(mark) for mark in rhythm.removeprefix("t").split()]
        if rhythm.startswith("t"):
            for place, item in enumerate(items[:3], 1):
                item.triplet = place
        return items

    def item(self, mark: str) -> Item:
        chance = self.chance
        if mark == "-":
            return Item(Kind.DASH, beat=self.beat)
        if chance.odds(0.45):
            self.octave = chance.weighted({-2: 0.5, -1: 4, 0: 7, 1: 4, 2: 0.5})
        item = Item(chance.randrange(8), underlines=int(mark[0]), dots=mark.count("."), beat=self.beat)
        if item.kind:
            item.octave = self.octave
            item.accidental = chance.weighted({1: 5, 2: 3, 3: 2}) if chance.odds(self.accidentals) else 0
            item.graces = chance.choice([1, 1, 2, 3]) if chance.odds(self.ornaments / 2) else 0
        return item
