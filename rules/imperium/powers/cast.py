"""`/cast`: reading which psionic talent is used, and how."""

import re

from rules.core.map import distances
from rules.core.mechanics.modifiers import read_typed
from rules.core.mechanics.unused_options import Extra, refuse_unused
from rules.core.requests import Cast
from rules.core.text.names import fold, listed
from rules.core.text.render import plural
from rules.errors import Refusal, WrongTarget
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.phrases import talent_cost_text
from rules.imperium.catalogue.rows.powers import Talent
from rules.imperium.catalogue.rows.values import ATTRIBUTES
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.character.stats import at_fatal_level, points_left
from rules.imperium.combat import map_attacks, rounds
from rules.imperium.combat.range import KILOMETRE, read_distance
from rules.imperium.powers.talents import TALENT_RULES
from rules.imperium.powers.use import TalentUse
from rules.maths import half_up

# What may follow a talent's name in brackets, or be given as a modifier.
VARIANTS: dict[str, tuple[str, ...]] = {
    "contact": ("willing", "unwilling"),
    "heal": ("body", "mind"),
    "sense": ("ill will",),
    "boost": ATTRIBUTES,
    "burn": ("suit", "shield", "helmet"),
}
_UNUSED_OPTIONS: dict[str, tuple[Extra, ...]] = {
    "contact": ("range",),
    "heal": ("range",),
    "sense": ("amount", "range"),
    "boost": ("range",),
}
# The effects that hurt a target or their gear, or move or control them.
_HARMFUL = ("blast", "burn", "move", "teleport", "control")
_COUNTED = re.compile(r"([0-9]{1,4}) rounds?|res ([0-9]{1,4})")


def castable_names(book: Book, character: ImperiumCharacter) -> list[tuple[str, str]]:
    """Each of their talents as it can be typed, with its cost."""
    found = []
    for talent in map(book.talents.__getitem__, character.talents):
        if talent.effect != "boost":
            found.append((talent.name, talent_cost_text(talent)))
        for variant in VARIANTS.get(talent.effect, ()):
            found.append((f"{talent.name} ({variant})", talent_cost_text(talent, variant)))
    return found


def attack_powers(book: Book, esper: ImperiumCharacter) -> list[str]:
    """Their blasts, while one would leave them some MS."""
    return [
        talent.name
        for talent in map(book.talents.__getitem__, esper.talents)
        if talent.effect == "blast" and points_left(esper, "MS") > talent.cost
    ]


def modifier_examples(talent: Talent) -> list[str]:
    """Examples of what `modifier` can say for a talent."""
    if talent.effect == "boost":
        return [plural(count, "round") for count in (1, 2, 3, 6)]
    return [*VARIANTS.get(talent.effect, ()), *["Res 20"] * (talent.break_will != "never")]


def has_own_range(scene: GameScene, request: Cast) -> bool:
    found = scene.book.talents.matches(request.power.partition("(")[0])
    return bool(found) and all(row.effect in ("move", "teleport", "control") for _, row in found)


def cast(scene: GameScene, request: Cast) -> None:
    esper = scene[request.who]
    if not esper.talents:
        raise Refusal(f"{esper.name} has no psionic talents.")
    name, _, variant = request.power.partition("(")
    own = map(scene.book.talents.__getitem__, esper.talents)
    # Their own come first, since homebrew may have retired one.
    talent = next((row for row in own if fold(row.name) == fold(name)), None)
    talent = talent or scene.book.talents.find(name)
    if talent.name not in esper.talents:
        raise Refusal(f"{esper.name} does not have {talent.name}. Choose {listed(esper.talents)}.")
    if len(request.targets) > 1:
        raise Refusal("A talent works on one target at a time.")
    use = TalentUse(request, talent, esper, scene[request.targets[0]] if request.targets else None)
    if talent.subject == "self" and use.target and use.target.id != esper.id:
        raise WrongTarget(f"{talent.name} works only on the Esper. Leave the target out.")
    if use.target and talent.effect in _HARMFUL:
        scene.require_open_to_attack(use.target, talent.name)
    if use.target and talent.effect in ("contact", "control"):
        if use.target.id == esper.id:
            raise WrongTarget(f"{talent.name} needs a mind other than the Esper's own.")
        if at_fatal_level(use.target, "Con"):
            raise Refusal(f"{use.target.name} is dead, and has no mind for {talent.name} to reach.")
    if talent.effect != "sense":
        rounds.require_turn(scene, esper, bodily=False)
        map_attacks.lose_to_fog(scene, request)
    if use.target:
        distances.require_sight(scene, esper, use.target)
    refuse_unused(request, talent.name, *_UNUSED_OPTIONS.get(talent.effect, ()))
    if request.range:
        unit = KILOMETRE if talent.effect in ("teleport", "control") else 1
        use.distance = read_distance(request.range, unit)
        if use.distance is None:
            raise Refusal("Give the range as a number, such as 20.")
    # The range of any other talent is how far it moves something, or is in kilometres.
    if talent.effect in ("blast", "burn"):
        gap = distances.declare(scene, esper.id, request.targets, request.range)
        apart = gap.metres if gap and not scene.system.measures.is_adjacent(gap) else None
        use.distance = half_up(apart) if apart else None
    if talent.effect != "blast":
        use.bonus, named, _ = read_typed(request.modifier)
        _read_words(use, [variant.strip(") "), *named])
        if use.bonus and talent.break_will == "never":
            raise Refusal(f"{talent.name} makes no roll that a number could change. Leave it out.")
        if use.res is not None and use.target:
            raise Refusal("Give either a target or a Res, since a target has their own.")
    else:
        _read_words(use, [variant.strip(") ")])
    with scene.events.caused(esper, talent.name):
        TALENT_RULES[talent.effect](scene, use)
    if talent.effect in ("move", "teleport") and not scene[esper.id].fight_state.trance:
        _leave_to_gm(scene, use)


def _leave_to_gm(scene: GameScene, use: TalentUse) -> None:
    """Nothing says which way a fighter was sent, so they stay where they were until the GM does."""
    moved = use.target or (use.esper if use.talent.effect == "teleport" else None)
    if moved and scene.fighting(moved) and moved.id not in scene.leaving:
        how = "/map place or /init remove" if distances.on_map(scene) else "/init remove if need be"
        scene.note(use.esper, "-# The GM says where that leaves {}, with {}.", moved, how)


def _read_words(use: TalentUse, typed: list[str]) -> None:
    variants = {fold(name): name for name in VARIANTS.get(use.talent.effect, ())}
    for word in filter(None, map(fold, typed)):
        counted = _COUNTED.fullmatch(word)
        if word in variants:
            if use.variant not in ("", variants[word]):
                raise Refusal(f"Choose either “{use.variant}” or “{variants[word]}”.")
            use.variant = variants[word]
        elif counted and counted[1] and use.talent.effect == "boost":
            use.rounds = int(counted[1])
        elif counted and counted[2] and use.talent.break_will != "never":
            use.res = int(counted[2])
        else:
            advice = f"Choose {listed(variants.values())}." if variants else "Leave it out."
            raise Refusal(f"“{word}” means nothing to {use.talent.name}. {advice}")
