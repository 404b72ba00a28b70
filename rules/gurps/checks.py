"""`/check`: a success roll or a quick contest."""

import re

from rules.core.requests import MOST_MODIFIER, Check, whole_number
from rules.core.text.names import Names, among, fold
from rules.core.text.render import Arg, Text, secret_if
from rules.errors import Refusal
from rules.gurps import rolls
from rules.gurps.book import Book
from rules.gurps.defence import ALL_OUT_BONUS
from rules.gurps.figures import figures, is_dead
from rules.gurps.hero import Hero, Table, named
from rules.gurps.rolls import Term, Test
from rules.gurps.skills import ATTRIBUTES, SENSES, skill_basis, untrained_level
from rules.maths import percent

QUINTESSENCE = "Quintessence"
DEFENCES = ("Dodge", "Parry", "Block")
LONG_NAMES = {
    "Strength": "ST",
    "Dexterity": "DX",
    "Intelligence": "IQ",
    "Health": "HT",
    "Willpower": "Will",
    "Perception": "Per",
}
VERSUS = re.compile(r"\s+(?:vs?\.?|versus)(?:\s+|$)", re.I)
_MODIFIED = re.compile(r"(.*[^ +−-]) *([+−-] ?[0-9]{1,2})")
_ATTRIBUTES = [(name, name) for name in ATTRIBUTES] + list(LONG_NAMES.items())


def rollable(book: Book, hero: Hero | None) -> Names[str]:
    """Their own skills first, then what anybody can roll."""
    own = [skill.name for skill in hero.build.skills] if hero else []
    covered = {row.name for name in own if (row := book.skill_row(name))}
    rest = [QUINTESSENCE, *DEFENCES, *(row.name for row in book.skills if row.name not in covered)]
    rest += [name for name in SENSES if name not in own]
    return Names("skill", [*((n, n) for n in own), *_ATTRIBUTES, *((n, n) for n in rest)])


def check(scene: Table, request: Check) -> None:
    hero = scene[request.who]
    mine, *theirs = VERSUS.split(request.skill.strip(), maxsplit=1)
    terms = rolls.modifier_terms(scene.book, request.modifier)
    # GURPS writes a modified roll as `Will-2`.
    if (match := _MODIFIED.fullmatch(mine)) and not rollable(scene.book, hero).get(mine):
        mine, terms = match[1], [*terms, ("", whole_number(match[2]) or 0)]
    level = _read_target(scene.book, request.target, terms)
    if is_dead(hero, figures(scene.book, hero.build)):
        raise Refusal(f"{hero.name} is dead.")
    if level is None:
        name = _find(scene.book, hero, mine)
        test = _test(scene.book, hero, name, terms, request.using)
    elif request.using:
        raise Refusal("A level as the target takes the attribute's place. Leave out “using”.")
    else:
        name = rollable(scene.book, hero).get(mine) or mine[:60]
        test = _against(scene.book, hero, name, level, terms)
    if hero.unconscious and name not in ("HT", "Will", QUINTESSENCE):
        raise Refusal(f"{hero.name} is unconscious, and can roll only HT, Will or Quintessence.")
    if request.targets:
        _contest(scene, hero, test, request, name, "".join(theirs))
    elif theirs:
        raise Refusal("Name the opponent in “against” to make it a quick contest.")
    else:
        band = next((term for term, _ in terms if term in scene.book.difficulties), "")
        announce(scene, hero, test, "check", band)


def announce(scene: Table, hero: Hero, test: Test, purpose: str, band: str = "") -> rolls.Result:
    """Roll, and say Success or Failure with the margin."""
    result = rolls.roll(scene, hero, purpose, test)
    title = f"{test.name} against {band}" if band else test.name
    scene.say("{}, {}: {}", hero, title, rolls.outcome(hero, result))
    terms = [("" if name == band else name, amount) for name, amount in test.terms]
    rolls.show(scene, hero, test._replace(terms=terms), result)
    return result


def _read_target(book: Book, typed: str, terms: list[Term]) -> int | None:
    """A difficulty joins `terms`. An unsigned number is the level to roll against."""
    if not typed.strip():
        return None
    number = whole_number(typed)
    if number is None:
        terms.insert(0, rolls.difficulty(book, typed))
    elif abs(number) > MOST_MODIFIER:
        raise Refusal(f"A target can be at most {MOST_MODIFIER} either way.")
    elif number > 0 and "+" not in typed:
        return number
    else:
        terms.insert(0, ("difficulty", number))
    return None


def _find(book: Book, hero: Hero, typed: str) -> str:
    names = rollable(book, hero)
    if (exact := names.get(typed)) is not None:
        return exact
    if not names.matches(typed) and fold(typed):
        try:
            names.find(typed)
        except Refusal as refusal:
            raise Refusal(
                f"{refusal} For a skill that is not on the sheet, check an attribute with a "
                "modifier, or give its level as the target."
            ) from None
    return names.find(typed)


def _test(
    book: Book, hero: Hero, name: str, terms: list[Term], using: str = "", basis: str = ""
) -> Test:
    """`basis` is the skill's on the other side of a contest, for somebody who lacks it."""
    own = figures(book, hero.build)
    plain = own.scores | {QUINTESSENCE: own.quintessence}
    if name in SENSES and not named(hero.build.skills, name):
        plain[name] = own.scores[SENSES[name]]
    if name in plain or name in DEFENCES:
        if using:
            raise Refusal(f"Only a skill can be rolled with another attribute, not {name}.")
        level = plain[name] if name in plain else getattr(own, name.lower())
        if level is None:
            raise Refusal(f"{hero.name} has nothing ready to {name.lower()} with. Try Dodge.")
        return _against(book, hero, name, level, terms)._replace(base="base")
    if skill := named(hero.build.skills, name):
        basis, level = skill_basis(book, skill), own.skills[skill.name]
    else:
        row = book.skill_row(name)
        basis = row.basis if row else basis
        level = untrained_level(own.scores, basis)
        if level is None and not hero.npc:
            raise Refusal(f"{name} cannot be tried untrained. Learn it with /xp attempt.")
        # That an NPC lacks a skill is one of its figures.
        name, level = name if hero.npc else f"{name} (untrained)", level or 0
    if using:
        attribute, usual = Names("attribute", _ATTRIBUTES).find(using), basis.partition("/")[0]
        if usual not in own.scores:
            raise Refusal(f"{name} follows no attribute, so it cannot be rolled with another.")
        terms = [(f"for {attribute}", own.scores[attribute] - own.scores[usual]), *terms]
    return _against(book, hero, name, level, terms)


def _against(book: Book, hero: Hero, name: str, level: int, terms: list[Term]) -> Test:
    kind = "defences" if name in DEFENCES else "resistance" if name == QUINTESSENCE else "checks"
    if name in DEFENCES and name.lower() == hero.stance.all_out_defence:
        terms = [*terms, ("all-out", ALL_OUT_BONUS)]
    return Test(name, level, [*terms, *rolls.hindrances(book, hero, kind)], kind != "checks")


def _contest(scene: Table, hero: Hero, test: Test, request: Check, name: str, typed: str) -> None:
    book = scene.book
    rival = scene.other(request, "A quick contest is against one other character.")
    if typed:
        name = _rival_skill(scene, hero, rival, typed)
    if is_dead(rival, figures(book, rival.build)) or (rival.unconscious and name != QUINTESSENCE):
        raise Refusal(f"{rival.name} is in no state to contest it. Make a plain check.")
    skill = named(hero.build.skills, name)
    other = _test(book, rival, name, [], basis=skill_basis(book, skill) if skill else "")
    mine, first = rolls.roll(scene, hero, "check", test), len(scene.events)
    rolls.show(scene, hero, test, mine, hero)
    if name != QUINTESSENCE or not typed:
        outcome = _contested(scene, hero, test, mine, rival, other)
    elif mine.success:
        outcome = Text("**{}**", "Resisted" if resists(scene, hero, rival, other, mine) else "Wins")
    else:
        outcome = rolls.outcome(hero, mine)
    headline = Text("{}, {} against {}'s {}: {}", hero, test.name, rival, other.name, outcome)
    scene.lead(first, headline)


def _contested(
    scene: Table, hero: Hero, test: Test, mine: rolls.Result, rival: Hero, other: Test
) -> Arg:
    """Make the rival's roll, and return how the contest went for `hero`."""
    theirs, secret = rolls.roll(scene, rival, "contest", other), hero.npc or rival.npc
    rolls.show(scene, rival, other, theirs, rival)
    chance = rolls.contest_chance((test.target, test.always), (other.target, other.always))
    scene.detail("{}", secret_if(secret, Text("Chance to win: {}", percent(chance))))
    if mine.standing == theirs.standing:
        return Text("**Tie**")
    won = mine.standing > theirs.standing
    lead = (mine.margin - theirs.margin) * (1 if won else -1)
    by = Text(" by {}", lead) if lead > 0 and mine.total and theirs.total else ""
    return Text("**{}**{}", "Wins" if won else "Loses", secret_if(secret, by))


def resists(scene: Table, hero: Hero, target: Hero, guard: Test, attack: rolls.Result) -> bool:
    """Roll against a supernatural attack that has succeeded. A tie resists."""
    result = rolls.roll(scene, target, "resistance", guard)
    rolls.show(scene, target, guard, result, guard.name)
    chance = rolls.contest_chance((attack.target, False), (result.target, True), True)
    working = Text(
        "Margin {} against {} · {} to win", attack.margin, result.margin, percent(chance)
    )
    scene.detail("{}", secret_if(hero.npc or target.npc, working))
    return result.standing >= attack.standing


def _rival_skill(scene: Table, hero: Hero, rival: Hero, typed: str) -> str:
    """A player's refusal or match must not list an NPC's skills."""
    if not rival.npc or scene.by_gm:
        theirs = rollable(scene.book, rival)
        return (theirs if theirs.matches(typed) else rollable(scene.book, hero)).find(typed)
    exact = among("skill", (skill.name for skill in rival.build.skills)).get(typed)
    return exact or rollable(scene.book, hero).find(typed)
