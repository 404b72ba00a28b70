"""Every derived figure (ParaSpace, pp. 9-10 and 24-31), for characters and NPC templates."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property

from rules.core.character.model import Effect, derived
from rules.core.mechanics.modifiers import SKILL_LABEL, Bonus
from rules.maths import half_up, round_up
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.gear import Ammunition, Armour, MissileWeapon, Weapon
from rules.paraspace.character.effect_modifiers import EffectModifiers
from rules.paraspace.character.model import (
    AVERAGE,
    OFF_HAND_PROFICIENCY,
    Belongings,
    Creature,
    ParaSpaceCharacter,
    Training,
    skill_key,
)
from rules.paraspace.character.weapon_stats import UNARMED_STRIKES, WeaponStats, Wielder
from rules.paraspace.health.armour import Layer, total_armour_value
from rules.paraspace.health.brackets import Bracket, after_wound_penalty

WORN_NPC_AC = 20
MAGIC_AC = 25
QUIESCENT_MR = 5
_BRACKETS = tuple(Bracket)


def two_item_total(totals: Iterable[int], gwps: Iterable[int]) -> tuple[int, int]:
    """INIT or DGE with an item in each hand: the lower total, and the worse GWP to add to it."""
    return min(totals), min(gwps)


class Stats:
    """The figures of a character who was built by the rules. Each is worked out when needed."""

    def __init__(self, book: Book, character: ParaSpaceCharacter) -> None:
        self.book, self.training, self.belongings = book, character.training, character.belongings
        self.effects = character.effects
        self.modifiers = EffectModifiers(book, character)
        self.scores = AVERAGE | character.training.manipulations
        self.skills = character.training.skills
        self.usual_size = "Average"
        self.wielder = Wielder(book, character.training, self.modifiers)

    def bracket(self, damage: int) -> Bracket:
        return _BRACKETS[bisect_left(self.bracket_tops, damage)]

    @cached_property
    def bracket_tops(self) -> tuple[int, ...]:
        """The most damage in each bracket, indexed by Bracket."""
        wider = self.modifiers.on(effect_kinds.LIGHT_BRACKET)
        return (0, *(top + wider for top in self._bracket_tops()))

    @cached_property
    def kdv(self) -> int:
        return max(self._kdv() + self.modifiers.on(effect_kinds.KDV), 1)

    @property
    def mr(self) -> int:
        return (
            self._mr() + QUIESCENT_MR * self.training.quiescent + self.modifiers.on(effect_kinds.MR)
        )

    @property
    def resistance(self) -> Bonus:
        bonus = Bonus().plus(self._mr(), "MR")
        bonus = bonus.plus(QUIESCENT_MR * self.training.quiescent, "Quiescent")
        return self.modifiers.add(bonus, effect_kinds.MR)

    def score_for(self, key: str) -> int:
        """The Manipulation in a skill's Total."""
        name = self.book.skill_of(key)[0].manipulation
        return self.pma if name == "PMA" else self.scores[name] if name else 0

    def level_in(self, key: str) -> tuple[int, int] | None:
        """The Base Level and Total of a skill that they have."""
        base = self.skills.get(key)
        return None if base is None else (base, base + self.score_for(key))

    def levels(self) -> dict[str, tuple[int, int]]:
        return {key: level for key in self.skills if (level := self.level_in(key))}

    @cached_property
    def learn_bonus(self) -> int:
        return self._per_mnd_int + self.modifiers.on(effect_kinds.LEARN_BONUS)

    @property
    def pma(self) -> int:
        return half_up(self._per_mnd_int, 3)

    @property
    def mep(self) -> int:
        return self.scores["MND"] + self.training.extra_mep

    @property
    def _per_mnd_int(self) -> int:
        return self.scores["PER"] + self.scores["MND"] + self.scores["INT"]

    @property
    def mps(self) -> int:
        natural = self.scores["Q"] + self.scores["DEF"] - self.scores["PH"]
        trained = round_up(self.skills.get("Sprint", 0), 3)
        return max(natural + trained + self.modifiers.on(effect_kinds.MPS), 1)

    def move(self, bracket: Bracket) -> tuple[int, int]:
        """The Standard move and the sprint, in cm an Action."""
        faster = self.modifiers.on(effect_kinds.MOVEMENT)
        standard, sprint = (
            max(after_wound_penalty(cm + faster, bracket), 0) for cm in self._move()
        )
        return standard, sprint

    @cached_property
    def extra_defences(self) -> int:
        base = self.skills.get("Supplementary Defensive Manoeuvre")
        return 0 if base is None else half_up(self.scores["Q"] + base, 4)

    @cached_property
    def pieces(self) -> list[Armour]:
        worn = ((self.book.item(name), count) for name, count in self.belongings.worn.items())
        return [row for row, count in worn if isinstance(row, Armour) for _ in range(count)]

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        """Their armour, outermost first. An effect's TOU adds a layer, or if negative thins it."""
        if effect_kinds.NO_ARMOUR in self.modifiers.flags:
            return ()
        worn, change = self._worn(), self.modifiers.on(effect_kinds.TOU)
        worn = worn._replace(tou=max(worn.tou + min(change, 0), 0))
        return tuple(layer for layer in (Layer(MAGIC_AC, change, True), worn) if layer.tou > 0)

    @property
    def stealth_penalty(self) -> int:
        return min((piece.stealth for piece in self.pieces), default=0)

    @cached_property
    def held(self) -> tuple[WeaponStats, ...]:
        """What is in their hands, the main hand first."""
        own = self.belongings
        main, off = self.book.weapon(own.main), self.book.weapon(own.off)
        return tuple(
            self.wielder.weapon(
                row,
                both=own.both,
                off_hand=off_hand,
                paired=bool(main and off),
                ammunition=self.ammunition(row, own.load_key(off_hand)),
            )
            for row, off_hand in ((main, False), (off, True))
            if row
        )

    def ammunition(self, row: Weapon, key: str) -> Ammunition | None:
        load = self.belongings.loaded.get(key) if isinstance(row, MissileWeapon) else None
        loaded = self.book.item(load.ammunition) if load else None
        return loaded if isinstance(loaded, Ammunition) else None

    @cached_property
    def fist(self) -> WeaponStats | None:
        """A punch with a free hand, the main one if possible, or None if both are full."""
        if self.belongings.main and (self.belongings.both or self.belongings.off):
            return None
        return self.wielder.unarmed("Punch", off_hand=bool(self.belongings.main))

    @cached_property
    def attacks(self) -> tuple[WeaponStats, ...]:
        """All that they can strike with now, the most natural first."""
        weapons = [weapon for weapon in self.held if not weapon.shield]
        shields = [weapon for weapon in self.held if weapon.shield]
        fist = [self.fist] if self.fist else []
        return (*weapons, *fist, *shields, *map(self.wielder.unarmed, UNARMED_STRIKES[1:]))

    @cached_property
    def parries(self) -> tuple[WeaponStats, ...]:
        return tuple(weapon for weapon in (*self.held, self.fist) if weapon and weapon.parry)

    @cached_property
    def off_hand_weapon(self) -> WeaponStats | None:
        if self.belongings.off:
            return next((weapon for weapon in self.held if weapon.off_hand), None)
        if self.belongings.both:
            row = self.book.weapon(self.belongings.main)
            return self.wielder.other_end(row) if row else None
        return self.wielder.unarmed("Punch", off_hand=True)

    @cached_property
    def off_hand_actions(self) -> int:
        """Their Off Hand Actions a Round, before these are limited to the Actions rolled."""
        weapon = self.off_hand_weapon
        if weapon is None or weapon.row is None:
            return 0
        skill = self.book.skill_of(weapon.row.skill)[0].name
        base = self.skills.get(skill if weapon.shield else skill_key(OFF_HAND_PROFICIENCY, skill))
        return 0 if base is None else max(half_up(base, 2), 1)

    @cached_property
    def initiative(self) -> Bonus:
        return self.modifiers.add(self._initiative(), effect_kinds.INITIATIVE)

    @cached_property
    def dodge(self) -> Bonus:
        return self.modifiers.add(
            self._dodge(), effect_kinds.DEFENCES, effect_kinds.DODGES, "Dodge"
        )

    @cached_property
    def fitness(self) -> Bonus:
        return self.modifiers.add(Bonus().plus(self.scores["FIT"], "FIT"), "FIT")

    # CreatureStats overrides these with an NPC template's printed figures.

    def _bracket_tops(self) -> Sequence[int]:
        ph, toughness = self.scores["PH"], self.skills.get("Toughness")
        width = 2 * (ph + self.scores["FIT"])
        width += 0 if toughness is None else half_up(ph + toughness, 4)
        return [width * number for number in range(1, 7)]

    def _kdv(self) -> int:
        return 2 * (self.scores["PH"] + self.skills.get("Combat Stance", 0))

    def _mr(self) -> int:
        return self.scores["MND"] + self.skills.get("Improved Magic Resistance", 0)

    def _move(self) -> tuple[int, int]:
        return half_up(3 * self.mps, 2), 3 * self.mps

    def _worn(self) -> Layer:
        return total_armour_value(self.pieces)

    def _initiative(self) -> Bonus:
        quick = Bonus().plus(self.scores["Q"], "Q")
        return self._encumbered(quick, [weapon.init for weapon in self.held], "INIT")

    def _dodge(self) -> Bonus:
        quick = Bonus().plus(self.scores["Q"], "Q").plus(self.skills.get("Dodge", 0), SKILL_LABEL)
        return self._encumbered(quick, [weapon.dge for weapon in self.held], "DGE")

    def _encumbered(self, bonus: Bonus, totals: list[int], label: str) -> Bonus:
        if not totals:
            return bonus
        # A lone weapon in the off hand slows only what that hand does.
        lone = len(totals) == 1 and self.held[0].off_hand
        gwps = [
            weapon.row.gwp * (weapon.awkward - (lone and not weapon.shield))
            for weapon in self.held
            if weapon.row
        ]
        lowest, gwp = two_item_total(totals, gwps)
        return bonus.plus(lowest, label).plus(gwp, "GWP")


class CreatureStats(Stats):
    """An NPC template's printed totals, under whatever the GM has changed."""

    def __init__(self, book: Book, character: ParaSpaceCharacter, creature: Creature) -> None:
        super().__init__(book, character)
        self.creature, self.template = creature, book.npcs[creature.template]
        printed = {str(name): score for name, score in self.template.manipulations.items()}
        self.scores = AVERAGE | printed | character.training.manipulations
        self.totals = self.template.skills | creature.skills
        self.usual_size = self.template.size
        attacks = creature.attacks or self.template.attacks
        self.attacks = tuple(self.wielder.natural(attack, self.scores["PH"]) for attack in attacks)
        # The first attack is the one that they are armed with.
        self.parries = tuple(weapon for weapon in self.attacks[:1] if weapon.parry)
        self.held, self.off_hand_weapon = (), None

    def level_in(self, key: str) -> tuple[int, int] | None:
        total = self.totals.get(key)
        if total is None:
            return None
        try:
            return max(total - self.score_for(key), 0), total
        except KeyError:
            # An animal's skill that the book does not list.
            return None

    def levels(self) -> dict[str, tuple[int, int]]:
        return {key: level for key in self.totals if (level := self.level_in(key))}

    def _figure(self, name: str) -> int:
        changed: int | None = getattr(self.creature, name)
        return int(getattr(self.template, name)) if changed is None else changed

    def _bracket_tops(self) -> Sequence[int]:
        width = self.creature.bracket
        return [width * number for number in range(1, 7)] if width else self.template.brackets

    def _kdv(self) -> int:
        return self._figure("kdv")

    def _mr(self) -> int:
        return self._figure("mr")

    def _move(self) -> tuple[int, int]:
        speed, faster = self._figure("speed"), 3 * self.modifiers.on(effect_kinds.MPS)
        return speed + half_up(faster, 2), 2 * speed + faster

    def _worn(self) -> Layer:
        usual, creature = self.template.armour, self.creature
        ac, tou = (usual.ac, usual.tou) if usual else (WORN_NPC_AC, 0)
        if self.pieces and creature.tou is None:
            return super()._worn()
        return Layer(
            ac if creature.ac is None else creature.ac,
            tou if creature.tou is None else creature.tou,
            creature.complete,
        )

    def _initiative(self) -> Bonus:
        return Bonus().plus(self._figure("initiative"), "INIT")

    def _dodge(self) -> Bonus:
        return Bonus().plus(self._figure("dodge"), "DGE")


def stats_of(book: Book, character: ParaSpaceCharacter) -> Stats:
    """A character's stats, which outlast their wounds and turns."""
    training, creature = character.training, character.creature
    return _stats(book, creature or training, training, character.belongings, character.effects)


@derived
def _stats(
    book: Book,
    basis: Creature | Training,
    training: Training,
    belongings: Belongings,
    effects: tuple[Effect, ...],
) -> Stats:
    bare = ParaSpaceCharacter(training=training, belongings=belongings, effects=effects)
    return CreatureStats(book, bare, basis) if isinstance(basis, Creature) else Stats(book, bare)


def bracket_of(book: Book, character: ParaSpaceCharacter) -> Bracket:
    if character.wounds.slain:
        return Bracket.Dead
    return stats_of(book, character).bracket(character.wounds.damage)
