"""Levels and promotion, and spending what they give on skills."""

from msgspec.structs import replace

from rules.core.combat.turns import condition
from rules.core.requests import Advance
from rules.core.text.names import listed
from rules.core.text.pages import Choice, Page, Section, packed
from rules.core.text.render import Arg, Text, plural, secret_if
from rules.errors import Refusal
from rules.imperium import skills
from rules.imperium.book import Book
from rules.imperium.checks import attempt, check_terms, find_trait
from rules.imperium.rolls import Stage, on_one_line, percentile, roll_dice
from rules.imperium.rows.people import Level, Rank
from rules.imperium.trooper import MOST_LEVEL, MOST_SKILLS, Pool, Trooper

ELECTIVES_EVERY, CROSS_TRAINING_EVERY = 3, 5
PROMOTION = 50
TEACHES_ABOVE = 70
_GROWING: tuple[Pool, ...] = ("Body", "Res", "MS")


def level_row(book: Book, level: int) -> Level:
    return book.levels.rows[min(level, len(book.levels)) - 1]


def xp_for(book: Book, level: int) -> int | None:
    """None for a level that cannot be reached."""
    row = level_row(book, level)
    if level > MOST_LEVEL or (level > row.level and not row.then_every):
        return None
    return row.xp + (level - row.level) * (row.then_every or 0)


def level_for(book: Book, xp: int) -> int:
    level = 1
    while (needed := xp_for(book, level + 1)) is not None and xp >= needed:
        level += 1
    return level


def awarded(scene: Stage, trooper: Trooper) -> None:
    """Levels are never lost, so XP that is taken back and given again rolls nothing twice."""
    reached = level_for(scene.book, trooper.xp)
    first, many = len(scene.events), reached - trooper.level > 2
    while scene[trooper.id].level < reached:
        _gain_level(scene, scene[trooper.id])
    if many:
        scene.fold_away(first)
    if reached > trooper.level and not trooper.npc:
        scene.say("To spend: {}. See /xp options.", unspent(scene[trooper.id]))


def _gain_level(scene: Stage, trooper: Trooper) -> None:
    level, first = trooper.level + 1, len(scene.events)
    row = level_row(scene.book, level)
    rolls = {pool: roll_dice(scene, trooper, pool, row.pools) for pool in _GROWING}
    on_one_line(scene, first)
    points = roll_dice(scene, trooper, "Skill points", row.skill_points)
    electives = 0 if level % ELECTIVES_EVERY else roll_dice(scene, trooper, "Electives", "D6")
    cross = 0 if level % CROSS_TRAINING_EVERY else roll_dice(scene, trooper, "Cross-training", "D6")
    on_one_line(scene, first + 1)
    trooper = replace(
        trooper,
        level=level,
        gains={pool: trooper.gains.get(pool, 0) + rolls[pool] for pool in _GROWING},
        skill_points=trooper.skill_points + points,
        elective_picks=trooper.elective_picks + electives,
        cross_picks=trooper.cross_picks + cross,
    )
    promoted = ""
    if rank := _next_rank(scene.book, trooper):
        terms = [("base", PROMOTION), ("from the GM", trooper.promotion)]
        if percentile(scene, trooper, "Promotion", terms).success:
            trooper, promoted = replace(trooper, rank=rank.name), f" and is made {rank.name}"
    scene.put(settled(scene.book, replace(trooper, promotion=0)))
    scene.say("{} reaches **level {}**{}.", trooper, level, promoted)
    scene.move_up(first)
    if trooper.npc:
        scene.keep_secret(first)


def _next_rank(book: Book, trooper: Trooper) -> Rank | None:
    names = [rank.name for rank in book.ranks]
    if trooper.rank not in names[:-1]:
        return None
    rank = book.ranks.rows[names.index(trooper.rank) + 1]
    return None if rank.needs_citizenship and trooper.status == "Non-Citizen" else rank


def settled(book: Book, trooper: Trooper) -> Trooper:
    """Cross-training that cannot be filled becomes electives."""
    spare = trooper.cross_picks and trooper.cross_picks - len(skills.cross_training(book, trooper))
    if spare <= 0:
        return trooper
    cross, electives = trooper.cross_picks - spare, trooper.elective_picks + spare
    return replace(trooper, cross_picks=cross, elective_picks=electives)


def unspent(trooper: Trooper) -> str:
    parts = (
        (trooper.skill_points, "skill point"),
        (trooper.cross_picks, "cross-training skill"),
        (trooper.elective_picks, "elective"),
    )
    return listed((plural(*part) for part in parts if part[0]), "and") or "nothing"


def with_skill(trooper: Trooper, key: str, points: int) -> Trooper:
    if key not in trooper.skills and len(trooper.skills) >= MOST_SKILLS:
        raise Refusal(f"A character can have at most {MOST_SKILLS} skills.")
    return replace(trooper, skills={**trooper.skills, key: points})


def learn(book: Book, trooper: Trooper, key: str, *, as_elective: bool = False) -> Trooper:
    """Spend a pick on a new skill, which starts at its base."""
    skill = skills.row_of(book, key)
    crossing = not as_elective and key in skills.cross_training(book, trooper)
    if skills.training(book, trooper, key) is not None:
        raise Refusal(f"{key} is known already.")
    if crossing and trooper.cross_picks:
        trooper = replace(trooper, cross_picks=trooper.cross_picks - 1)
    elif skill.elective and trooper.elective_picks:
        trooper = replace(trooper, elective_picks=trooper.elective_picks - 1)
    elif crossing or skill.elective:
        pick = "an elective" if skill.elective else "a cross-training"
        raise Refusal(
            f"{key} is a new skill, which takes {pick} pick, and none is left. "
            "Skill points only raise skills that are known."
        )
    else:
        raise Refusal(f"{key} is not an elective, nor open to this character by cross-training.")
    return settled(book, with_skill(trooper, key, 0))


def improve(book: Book, trooper: Trooper, key: str, points: int) -> Trooper:
    value = skills.own_value(book, trooper, key)
    if value + points > skills.CAP:
        raise Refusal(f"{key} is at {value}, and no skill goes above {skills.CAP}.")
    if points > trooper.skill_points:
        raise Refusal(
            f"That takes {plural(points, 'skill point')}, with {trooper.skill_points} to spend. "
            "More come with each level."
        )
    trooper = with_skill(trooper, key, trooper.skills.get(key, 0) + points)
    return replace(trooper, skill_points=trooper.skill_points - points)


def raisable(book: Book, trooper: Trooper) -> dict[str, int]:
    """Less any skill that a natural ability is rolled in place of."""
    natural = skills.abilities(book, trooper)
    replaced = {book.abilities[name].replaces for name in natural}
    keys = [*natural, *(key for key in skills.known(book, trooper) if key not in replaced)]
    values = ((key, skills.own_value(book, trooper, key)) for key in keys)
    return {key: value for key, value in values if value < skills.CAP}


def read_trait(book: Book, trooper: Trooper, typed: str) -> str:
    """The id of a natural ability of theirs, or of any skill."""
    natural = skills.abilities(book, trooper)
    found = [] if book.skills.get(typed) else book.abilities.matches(typed)
    if len(own := [row.name for _, row in found if row.name in natural]) == 1:
        return own[0]
    return skills.read_learnable(book, typed)


def advance(scene: Stage, request: Advance) -> None:
    book, trooper = scene.book, scene[request.who]
    if condition(scene, trooper).dead:
        raise Refusal(f"{trooper.name} is dead.")
    if book.traits.get(request.name) in tuple(trooper.attributes):
        raise Refusal("Attributes do not rise with experience. Choose a skill.")
    key = read_trait(book, trooper, request.name)
    if request.targets:
        _instruct(scene, request, key)
        return
    if key in skills.abilities(book, trooper) or skills.training(book, trooper, key) is not None:
        value = skills.own_value(book, trooper, key)
        points = 1 if request.to is None else request.to - value
        if points < 1:
            raise Refusal(f"{key} is at {value} already. Give a higher figure.")
        after = improve(book, trooper, key, points)
        change, cost = f"{value} → {value + points}", plural(points, "skill point")
    else:
        after = learn(book, trooper, key)
        cost = (
            "1 elective"
            if after.elective_picks < trooper.elective_picks
            else "1 cross-training skill"
        )
        points = 0 if request.to is None else request.to - skills.own_value(book, after, key)
        if points < 0:
            starts = skills.own_value(book, after, key)
            raise Refusal(f"{key} would start at {starts}. Give a higher figure, or none.")
        if points:
            after = improve(book, after, key, points)
            cost += f" and {plural(points, 'skill point')}"
        change = f"new, at {skills.own_value(book, after, key)}"
    offer = secret_if(trooper.npc, Text(" ({}) costs {}", change, cost))
    prompt = Text("{}: {}{}. There is no roll.", trooper, key, offer)
    scene.ask(trooper, f"{key} {change} {cost}", prompt, [Choice("attempt", "Attempt")])
    scene.put(after)
    figures = secret_if(trooper.npc, Text(": **{}**. Left to spend: {}", change, unspent(after)))
    scene.say("{} trains {}{}.", trooper, key, figures)


def _instruct(scene: Stage, request: Advance, key: str) -> None:
    """The teacher's Instruction and the pupil's Int, then a week for each point."""
    book, pupil, teacher = scene.book, scene[request.who], scene[request.targets[0]]
    if len(request.targets) > 1:
        raise Refusal("Name one other character as the teacher.")
    scene.require_trust("allow the months that Instruction takes")
    taught = skills.training(book, teacher, key)
    if (
        teacher.id == pupil.id
        or taught is None
        or skills.own_value(book, teacher, key) <= TEACHES_ABOVE
    ):
        raise Refusal(f"It takes another character with {key} above {TEACHES_ABOVE} to teach it.")
    if key not in book.skills and skills.OF not in key:
        raise Refusal("A natural ability cannot be taught.")
    has = skills.training(book, pupil, key) or 0
    weeks = taught // 2 - has
    if request.to is not None:
        weeks = min(weeks, request.to - skills.own_value(book, pupil, key))
    if weeks < 1:
        raise Refusal(f"{teacher.name} has no more of {key} to teach {pupil.name}.")
    prompt = Text("{} would teach {} {}: {}.", teacher, pupil, key, plural(weeks, "week"))
    scene.ask(pupil, f"{key} {weeks}", prompt, [Choice("attempt", "Attempt")])
    for who, name in ((teacher, book.skill_for("instruction").name), (pupil, "Int")):
        if not attempt(
            scene, who, name, check_terms(book, who, find_trait(book, who, name))
        ).success:
            scene.say("Nothing is learned. They can try again in six months.")
            return
    scene.put(settled(book, with_skill(pupil, key, pupil.skills.get(key, 0) + weeks)))
    scene.say("{} gains **{}** in {}.", pupil, weeks, key)


def progress(book: Book, trooper: Trooper) -> str:
    needed = xp_for(book, trooper.level + 1)
    return f"Level {trooper.level} · {trooper.xp:,} XP" + (
        f" (next at {needed:,})" if needed else ""
    )


def options(scene: Stage, trooper: Trooper) -> Page:
    book = scene.book
    lines: list[Arg] = [progress(book, trooper), Text("To spend: **{}**.", unspent(trooper))]
    sections = []
    if trooper.skill_points:
        values = [f"{key} {value}" for key, value in raisable(book, trooper).items()]
        sections.append(Section("1 skill point for each +1", packed(values)))
    if trooper.cross_picks:
        sections.append(
            Section("Cross-training", [", ".join(skills.cross_training(book, trooper))])
        )
    if trooper.elective_picks:
        names = dict.fromkeys(
            key.partition(skills.OF)[0] for key in skills.electives(book, trooper)
        )
        sections.append(Section("Electives", [", ".join(names)]))
    hint = "Spend with /xp attempt." if sections else "Levels come by themselves as XP is awarded."
    return Page(f"{trooper.name}: XP options", [*lines, hint], sections)
