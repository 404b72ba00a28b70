"""Rolling up a character: the steps that the builder and the templates share."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeVar

from msgspec.structs import replace

from rules.core.catalogue.book import per_book
from rules.core.text.names import LONGEST_NAME, Names, fold, listed
from rules.errors import Refusal
from rules.imperium import advancement, goods, inventory, skills
from rules.imperium.book import Book
from rules.imperium.options import DESIGNERS
from rules.imperium.rolls import Stage, happens, roll_dice
from rules.imperium.rows.people import Career, Species
from rules.imperium.rows.values import ATTRIBUTES, Attribute
from rules.imperium.trooper import Pool, Trooper

T = TypeVar("T")
SWAP = 65
ESPER_CHANCE = 5
BYSTANDER = "Bystander"
ROLLER = Trooper(species="", attributes={})
# Who gets the best of the rolls that a career does not need.
_PREFERRED: tuple[Attribute, ...] = ("Dex", "Con", "Agl", "Str", "Int", "Wis", "Prs")
_ROLLED: tuple[Pool, ...] = ("MS", "Body", "Res")
_MOST_TRIES = 200


def roll_seven(scene: Stage) -> list[int]:
    return scene.dice(ROLLER, "attributes", len(ATTRIBUTES), 100)


def modified(species: Species, attribute: Attribute, roll: int) -> int:
    score = max(roll + species.modifiers.get(attribute, 0), 1)
    low, high = species.limits.get(attribute, (score, score))
    return min(max(score, low), high)


def scores_of(species: Species, placed: Sequence[int]) -> dict[Attribute, int]:
    pairs = zip(ATTRIBUTES, placed, strict=True)
    return {attribute: modified(species, attribute, roll) for attribute, roll in pairs}


def impossible(species: Species, career: Career) -> str:
    """Why no roll could qualify this species for this career, or nothing."""
    for attribute, least in career.minimums.items():
        if (best := modified(species, attribute, 100)) < least:
            return (
                f"{career.name} needs {attribute} {least}, and a {species.name} has at most {best}."
            )
    return ""


def arrange(rolls: Sequence[int], species: Species, career: Career) -> list[int] | None:
    """Which roll goes to each attribute so as to qualify, if any placing does."""

    def need(attribute: Attribute) -> int:
        return career.minimums[attribute] - species.modifiers.get(attribute, 0)

    order = [*sorted(career.minimums, key=need, reverse=True)]
    order += [attribute for attribute in _PREFERRED if attribute not in career.minimums]
    best_first = sorted(range(len(rolls)), key=lambda place: -rolls[place])
    placing = [best_first[order.index(attribute)] for attribute in ATTRIBUTES]
    scores = scores_of(species, [rolls[place] for place in placing])
    return placing if all(scores[name] >= low for name, low in career.minimums.items()) else None


def swapped(rolls: Sequence[int], place: int | None) -> list[int]:
    return [SWAP if n == place else roll for n, roll in enumerate(rolls)]


def best_swap(rolls: Sequence[int]) -> int | None:
    return rolls.index(min(rolls)) if min(rolls) < SWAP else None


def may_play(scene: Stage, species: Species) -> bool:
    return species.kind != "designer" or scene.by_gm or scene.is_on(DESIGNERS)


def roll_up(
    scene: Stage, species: Species, career: Career | None, scores: dict[Attribute, int]
) -> Trooper:
    """Everything that is rolled once the attributes are placed. Skills are left to choose."""
    book, first = scene.book, scene.book.levels.rows[0]
    trooper = Trooper(
        species=species.name,
        attributes=scores,
        gains={pool: roll_dice(scene, ROLLER, pool, first.pools) for pool in _ROLLED},
        status="Citizen" if species.citizen else "Non-Citizen",
        ambidextrous=scores["Dex"] > 100
        and happens(scene, ROLLER, "Ambidextrous", scores["Dex"] - 100),
    )
    if career is None:
        return trooper
    talents = _roll_talents(scene)
    trooper = replace(
        trooper,
        career=career.name,
        rank=book.ranks.rows[0].name,
        talents=talents,
        cross_picks=roll_dice(scene, ROLLER, "Cross-training", "D10"),
        elective_picks=roll_dice(scene, ROLLER, "Electives", "D10"),
        skill_points=roll_dice(scene, ROLLER, "Skill points", first.skill_points),
        items=goods.issued(book),
    )
    return advancement.settled(book, trooper)


def _roll_talents(scene: Stage) -> tuple[str, ...]:
    face = roll_dice(scene, ROLLER, "Psionics", "D100")
    chart = {talent.roll: talent.name for talent in scene.book.talents if talent.roll}
    talents: dict[str, None] = {}
    while face <= ESPER_CHANCE and len(talents) < face:
        talents[chart[scene.die(ROLLER, "talent", len(chart))]] = None
    return tuple(talents)


def _any_of(scene: Stage, choices: Sequence[T]) -> T:
    return choices[scene.die(ROLLER, "choice", len(choices)) - 1 if len(choices) > 1 else 0]


def pick_skills(scene: Stage, trooper: Trooper) -> Trooper:
    """Fill every pick at random. A skill's many specialities count as one choice."""
    book = scene.book
    taught = list(skills.cross_training(book, trooper))
    for _ in range(min(trooper.cross_picks, len(taught))):
        taught.remove(key := _any_of(scene, taught))
        trooper = advancement.with_skill(
            replace(trooper, cross_picks=trooper.cross_picks - 1), key, 0
        )
    open_: dict[str, list[str]] = {}
    for key in skills.electives(book, trooper):
        open_.setdefault(key.partition(skills.OF)[0], []).append(key)
    while trooper.elective_picks and open_:
        key = _any_of(scene, open_.pop(_any_of(scene, list(open_))))
        trooper = advancement.learn(book, trooper, key, as_elective=True)
    return trooper


def _spend_points(book: Book, trooper: Trooper) -> Trooper:
    """Half on the weapon in hand, and half on what the career does best."""
    training = book.careers[trooper.career].training
    best = sorted(training, key=training.__getitem__, reverse=True)[:1]
    at = inventory.held(trooper)
    names = best if at is None else [book.arm(trooper.items[at].name).skill, *best]
    for place, name in enumerate(names):
        key = book.skills[name].name
        room = skills.CAP - skills.own_value(book, trooper, key)
        points = min(trooper.skill_points // (len(names) - place), room)
        if points and skills.training(book, trooper, key) is not None:
            trooper = advancement.improve(book, trooper, key, points)
    return trooper


def _qualifying(scene: Stage, species: Species, career: Career) -> dict[Attribute, int]:
    for _ in range(_MOST_TRIES):
        rolls = roll_seven(scene)
        rolls = swapped(rolls, best_swap(rolls))
        if placing := arrange(rolls, species, career):
            return scores_of(species, [rolls[place] for place in placing])
    raise Refusal(f"A {species.name} almost never qualifies for {career.name}. Try another pair.")


def _sole(names: Names[T], typed: str) -> T | None:
    found = names.matches(typed)
    return names.get(typed) or (found[0][1] if len(found) == 1 else None)


def read_template(book: Book, typed: str) -> tuple[Species | None, Career | None]:
    """A species, a career, or both in either order."""
    words = fold(typed).split()[:12]
    whole = " ".join(words)
    if species := book.species.get(whole):
        return species, None
    if career := book.careers.get(whole):
        return None, career
    cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    cuts += [(back, front) for front, back in cuts]
    for front, back in cuts:
        if career := book.careers.get(back):
            return book.species.find(front), career
    for front, back in cuts:
        if (species := _sole(book.species, front)) and book.careers.matches(back):
            return species, book.careers.find(back)
    if whole and book.species.matches(whole):
        return book.species.find(whole), None
    if whole and book.careers.matches(whole):
        return None, book.careers.find(whole)
    raise Refusal(
        f"There is no template called “{typed}”. Name a species and a career, such as Wolf Scout. "
        f"The careers are {listed((career.name for career in book.careers), 'and')}."
    )


def from_template(scene: Stage, typed: str, *, npc: bool) -> Trooper:
    """For an NPC, a species alone is a creature. Otherwise what is not named is left to chance."""
    book = scene.book
    if npc and fold(typed) == fold(BYSTANDER):
        human = next((row for row in book.species if row.citizen), book.species.rows[0])
        average = dict.fromkeys(ATTRIBUTES, 50)
        return Trooper(
            name=BYSTANDER, species=human.name, attributes=average, gains=dict.fromkeys(_ROLLED, 5)
        )
    species, career = read_template(book, typed)
    first = len(scene.events)
    if species is None:
        assert career is not None
        betas = [row for row in book.species if row.kind == "beta" and not impossible(row, career)]
        if not betas:
            raise Refusal(f"No species can qualify for {career.name}.")
        species = _any_of(scene, betas)
    if career and (why := impossible(species, career)):
        raise Refusal(f"{why} Choose another species or career.")
    if not (npc or may_play(scene, species)):
        raise Refusal(
            f"A {species.name} is a designer lifeform, which needs the GM's leave. "
            "A GM can allow them in /setup."
        )
    if career is None and npc:
        trooper = roll_up(scene, species, None, scores_of(species, roll_seven(scene)))
    else:
        careers = [career] if career else [c for c in book.careers if not impossible(species, c)]
        if not careers:
            raise Refusal(f"A {species.name} can qualify for no career.")
        career = _any_of(scene, careers)
        trooper = roll_up(scene, species, career, _qualifying(scene, species, career))
        trooper = _spend_points(book, pick_skills(scene, trooper))
    del scene.events[first:]
    return replace(trooper, name=_name(species, career)[:LONGEST_NAME])


@per_book
def _pairs(book: Book) -> list[tuple[str, str, Species]]:
    """What can be searched, what is shown, and the species: typical and short ones first."""

    def order(pair: tuple[Species, Career]) -> tuple[int, int]:
        species, career = pair
        rank = (*career.typical, species.name).index(species.name)
        return rank if rank < len(career.typical) else len(book.species), len(_name(*pair))

    pairs = sorted(
        (p for p in product(book.species, book.careers) if not impossible(*p)), key=order
    )
    return [(f" {fold(' '.join([a.name, *a.aliases, b.name]))}", _name(a, b), a) for a, b in pairs]


def _name(species: Species, career: Career | None) -> str:
    return f"{species.name} {career.name}" if career else species.name


def templates(scene: Stage, typed: str, *, npc: bool) -> Iterator[str]:
    book = scene.book
    if npc:
        monsters = (row.name for row in book.species if row.kind == "designer")
        yield from book.species.search(typed, 8) if fold(typed) else monsters
        if fold(typed) in fold(BYSTANDER):
            yield BYSTANDER
    pairs = _pairs(book)
    for word in fold(typed).split():
        start = f" {word}"
        pairs = [pair for pair in pairs if start in pair[0]]
    yield from (name for _, name, species in pairs if npc or may_play(scene, species))
