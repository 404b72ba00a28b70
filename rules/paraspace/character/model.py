"""A ParaSpace character as stored: what was bought and what has happened."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.character.model import Character
from rules.errors import Refusal
from rules.paraspace.catalogue.rows.common import MANIPULATIONS, Level, Name, Size
from rules.paraspace.catalogue.rows.npcs import NpcAttack

AVERAGE = dict.fromkeys(MANIPULATIONS, 5) | {"LCK": 0}
ELEMENTS = ("rng", "init", "par", "dmg")
HIGHEST_LEVEL = 100
MOST_SKILLS = 200
MOST_POWERS = 200
MOST_BATCHES = 8
MOST_LOTS = 100
MOST_USES = 200
MOST_DOSED = 20
MOST_ITEMS = 100
MOST_OF_AN_ITEM = 100_000
MOST_FUNDS = 1_000_000_000
MOST_DAMAGE = 10_000_000

Count = Annotated[int, Meta(ge=0, le=10**10)]
Rating = Annotated[int, Meta(ge=0, le=10**9)]
OFF_HAND_PROFICIENCY = "Off Hand Proficiency"
# Starts the type of a specialisation that is for the off hand.
OFF_HAND = "Off Hand "


class Specialisation(FrozenStruct, frozen=True):
    rng: Level = 0
    init: Level = 0
    par: Level = 0
    dmg: Level = 0


class Training(FrozenStruct, frozen=True, kw_only=True, dict=True, gc=True):
    """What a character has learnt or bought: Manipulations, skills and powers."""

    manipulations: dict[str, int] = {}
    # Base Levels, under names such as "Stealth" and "Language (Spanish)".
    skills: dict[str, int] = {}
    # By the type of the Weapon / Shield Specialise skill that opened each.
    specialisations: dict[str, Specialisation] = {}
    extra_mep: int = 0
    spells: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    recipes: tuple[str, ...] = ()
    # The Base Levels of manifested Special Abilities, and the failed tries at latent ones.
    abilities: dict[str, int] = {}
    latent: dict[str, int] = {}
    quiescent: bool = False
    # The archetype whose Progression Map they follow.
    progression: str = ""


class Creature(FrozenStruct, frozen=True, kw_only=True, dict=True, gc=True):
    """An NPC template, and those of its figures that the GM has changed."""

    template: str
    initiative: int | None = None
    dodge: int | None = None
    mr: int | None = None
    speed: int | None = None
    kdv: int | None = None
    # The width of each wound bracket.
    bracket: int | None = None
    tou: int | None = None
    ac: int | None = None
    complete: bool = False
    attacks: tuple[NpcAttack, ...] = ()
    # Totals, not Base Levels.
    skills: dict[str, int] = {}


class Load(FrozenStruct, frozen=True, array_like=True):
    """The ammunition that is in one weapon."""

    ammunition: str
    rounds: int


class DoseLot(FrozenStruct, frozen=True):
    """The doses left from one harvest."""

    name: Name
    count: Annotated[int, Meta(ge=1, le=MOST_OF_AN_ITEM)]
    mfr: Rating
    # Until they go stale. None: they keep.
    seconds: Count | None = None


class Coating(FrozenStruct, frozen=True):
    """A dose of paste on a weapon."""

    weapon: Name
    dose: Name
    mfr: Rating


class Belongings(FrozenStruct, frozen=True, kw_only=True):
    """A character's funds and items, and which of them are held, worn or loaded."""

    # In hundredths of a un, because the cheapest item costs that little.
    funds: int = 0
    # All that they own, held and worn too, but not the rounds in a weapon.
    items: dict[str, int] = {}
    main: str = ""
    off: str = ""
    # Whether `main` is held in both hands.
    both: bool = False
    worn: dict[str, int] = {}
    # By weapon: see `load_key`.
    loaded: dict[str, Load] = {}
    # The harvests that their doses came from, those that will go stale soonest first.
    lots: tuple[DoseLot, ...] = ()
    coating: Coating | None = None

    def load_key(self, off_hand: bool) -> str:
        """The key in `loaded` for one hand's weapon. The second of a matched pair has its own."""
        if not off_hand:
            return self.main
        return self.off + SECOND if self.off == self.main else self.off


SECOND = " (second)"


class Wounds(FrozenStruct, frozen=True, kw_only=True):
    """A character's damage and what follows from it. Times are in seconds of game time."""

    damage: Annotated[int, Meta(ge=0, le=MOST_DAMAGE)] = 0
    bleeding: bool = False
    unconscious: Count = 0
    # After resuscitation, they lose every Action for this long.
    dazed: Count = 0
    # Dead of something other than wounds.
    slain: bool = False
    # Since the last hit, or since death.
    age: Count = 0
    # First aid, or resuscitation of the dead, has been tried.
    treated: bool = False
    # Brought back from the dead, so the next first aid heals nothing.
    revived: bool = False
    # The brackets in which continued care has been given.
    cared: Annotated[tuple[int, ...], Meta(max_length=6)] = ()
    # Progress towards the next point of natural healing.
    mending: Count = 0
    # How much of the damage is from fire or acid, and so does not regenerate.
    burnt: Count = 0
    # The Crops that have healed them since the last hit, and will not again.
    dosed: Annotated[tuple[Name, ...], Meta(max_length=MOST_DOSED)] = ()


class Timer(FrozenStruct, frozen=True):
    """The game time left on a batch that is brewing, or on a spent use of an ability."""

    name: Annotated[str, Meta(max_length=100)]
    seconds: Count


class Concentration(FrozenStruct, frozen=True, kw_only=True):
    """A power that lasts only while its caster concentrates."""

    power: Name
    # The casting Result, less the penalties of any disturbance.
    result: Rating
    tn: Level
    # The others whose effects end with it.
    targets: tuple[int, ...] = ()


class Magic(FrozenStruct, frozen=True, kw_only=True):
    """The state of a character's magic: MEP spent, batches brewing and abilities used."""

    spent: Count = 0
    # Progress towards the next MEP.
    recovering: Annotated[int, Meta(ge=0, le=3600)] = 0
    batches: Annotated[tuple[Timer, ...], Meta(max_length=MOST_BATCHES)] = ()
    # Each use of a limited Special Ability, until it returns.
    used: Annotated[tuple[Timer, ...], Meta(max_length=MOST_USES)] = ()
    concentration: Concentration | None = None
    # Base Levels found by Mind Read, for one Attempt Roll.
    gleaned: Annotated[dict[str, Count], Meta(max_length=2 * MOST_SKILLS)] = {}


class Summoned(FrozenStruct, frozen=True, array_like=True):
    """Who summoned a spirit, and with which feat."""

    by: int
    feat: str


class DefenceMade(FrozenStruct, frozen=True, array_like=True):
    """A defence made this Round, and the Initiative Zone that it used."""

    kind: Literal["dodge", "parry"]
    pass_number: float | None
    initiative: float
    off_hand: bool
    # A Focused Dodge's Result, which stands against the whole zone.
    result: int | None = None


class GearTask(FrozenStruct, frozen=True, kw_only=True):
    """Drawing or reloading that needs more Actions."""

    verb: Literal["equip", "reload"]
    item: str
    # The hand to hold it in, or the ammunition to load.
    how: str
    rounds: int = 0
    actions: int


class Treatment(FrozenStruct, frozen=True, kw_only=True):
    """First aid that needs more Rounds."""

    patient: int
    skill: str
    modifier: str
    rounds: int


class MagicTask(FrozenStruct, frozen=True, kw_only=True):
    """Magic that needs more Actions."""

    kind: Literal["cast", "feat", "dose", "coat", "form"]
    name: str
    targets: tuple[int, ...] = ()
    modifier: str = ""
    actions: int
    # The targets who may spend Luck against it.
    unwilling: tuple[int, ...] = ()
    # Whether its target may defend.
    strikes: bool = False
    # They have agreed to spend their last MEP on it.
    last_mep: bool = False
    # Nobody was named, so it also catches whoever is hidden within its reach.
    spreads: bool = False


class Onset(FrozenStruct, frozen=True, array_like=True):
    """A dose that works once this many of their Actions have come up."""

    name: str
    mfr: int
    actions: int


class Stance(FrozenStruct, frozen=True, kw_only=True):
    """The state that lasts only for a fight, such as aim, stun and unfinished tasks."""

    guards: tuple[DefenceMade, ...] = ()
    off_hand_attacks: int = 0
    acted: bool = False
    # A winning Combat Reflexes Result.
    reflexes: int | None = None
    stunned: bool = False
    aim: int = 0
    aimed_at: int = 0
    focused: bool = False
    sprinting: bool = False
    prone: bool = False
    # `resting`: they mean to lie still until the bleeding stops. `still`: they do so this Round.
    resting: bool = False
    still: bool = False
    lucky_initiative: bool = False
    handling: GearTask | None = None
    treatment: Treatment | None = None
    magic_task: MagicTask | None = field(name="working", default=None)
    onsets: tuple[Onset, ...] = ()
    # The smites made this Round.
    smitten: tuple[str, ...] = ()
    # Thrown or dropped, until picked up.
    grounded: tuple[str, ...] = ()


class Breath(FrozenStruct, frozen=True, kw_only=True):
    """The Rounds left in each stage of going without air. The stages come in this order."""

    held: Count
    straining: Count
    drowning: Count


class ParaSpaceCharacter(Character, frozen=True, kw_only=True, tag="paraspace"):
    """A character built by the rules or, given `creature`, one that uses an NPC template."""

    system = "paraspace"

    training: Training
    creature: Creature | None = None
    size: Size | None = None
    # An NPC who stays in the fight when Critical.
    fights_on: bool = False
    belongings: Belongings = field(name="kit", default=Belongings())
    wounds: Wounds = Wounds()
    stance: Stance = Stance()
    magic: Magic = Magic()
    # Such as undead or spirit, for smiting.
    nature: str = ""
    summoned: Summoned | None = None
    # None while they can breathe.
    breath: Breath | None = None


def with_training(character: ParaSpaceCharacter, **changes: Any) -> ParaSpaceCharacter:
    return replace(character, training=replace(character.training, **changes))


def with_belongings(character: ParaSpaceCharacter, **changes: Any) -> ParaSpaceCharacter:
    return replace(character, belongings=replace(character.belongings, **changes))


def with_wounds(character: ParaSpaceCharacter, **changes: Any) -> ParaSpaceCharacter:
    return replace(character, wounds=replace(character.wounds, **changes))


def with_stance(character: ParaSpaceCharacter, **changes: Any) -> ParaSpaceCharacter:
    return replace(character, stance=replace(character.stance, **changes))


def with_magic(character: ParaSpaceCharacter, **changes: Any) -> ParaSpaceCharacter:
    return replace(character, magic=replace(character.magic, **changes))


def with_score(character: ParaSpaceCharacter, manipulation: str, score: int) -> ParaSpaceCharacter:
    return with_training(
        character, manipulations=character.training.manipulations | {manipulation: score}
    )


def with_skill(character: ParaSpaceCharacter, key: str, base: int) -> ParaSpaceCharacter:
    held = character.training.skills | {key: base}
    if len(held) > MOST_SKILLS:
        raise Refusal(f"A character can have at most {MOST_SKILLS} skills.")
    return with_training(character, skills=held)


def with_element(
    character: ParaSpaceCharacter, subject: str, element: str, level: int
) -> ParaSpaceCharacter:
    old = character.training.specialisations
    new = old | {subject: replace(old.get(subject, Specialisation()), **{element: level})}
    kept = {name: each for name, each in new.items() if each != Specialisation()}
    return with_training(character, specialisations=kept)


def skill_key(name: str, kind: str = "") -> str:
    return f"{name} ({kind})" if kind else name


def luck_left(character: ParaSpaceCharacter) -> int:
    return character.training.manipulations.get("LCK", 0)


def spend_luck(character: ParaSpaceCharacter) -> ParaSpaceCharacter:
    return with_score(character, "LCK", luck_left(character) - 1)
