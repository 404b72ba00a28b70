"""Levels and promotion, which come by themselves as XP is awarded."""

from msgspec.structs import replace

from rules.core.text.render import Text
from rules.imperium.advancement.costs import convert_spare_picks, unspent_text
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.levels import Level, Rank
from rules.imperium.character.model import MOST_LEVEL, GameScene, ImperiumCharacter, Pool
from rules.imperium.checks.roll import percentile, roll_dice

ELECTIVES_EVERY, CROSS_TRAINING_EVERY = 3, 5
PROMOTION_CHANCE = 50
_ROLLED_POOLS: tuple[Pool, ...] = ("Body", "Res", "MS")


def level_row(book: Book, level: int) -> Level:
    return book.levels.rows[min(level, len(book.levels)) - 1]


def xp_for(book: Book, level: int) -> int | None:
    """The XP that a level needs, or None if it cannot be reached."""
    row = level_row(book, level)
    if level > MOST_LEVEL or (level > row.level and not row.then_every):
        return None
    return row.xp + (level - row.level) * (row.then_every or 0)


def level_for(book: Book, xp: int) -> int:
    level = 1
    while (needed := xp_for(book, level + 1)) is not None and xp >= needed:
        level += 1
    return level


def gain_levels(scene: GameScene, character: ImperiumCharacter) -> None:
    """Roll every level that their XP has reached.

    Levels are never lost, so XP that is taken back and given again rolls nothing twice.
    """
    reached = level_for(scene.book, character.xp)
    with scene.events.folded(reached - character.level > 2):
        while scene[character.id].level < reached:
            with scene.events.outcome(secret=character.npc) as outcome:
                outcome.say("{}", _gain_level(scene, scene[character.id]))
    if reached < character.level and not character.npc:
        scene.say("{} stays at **level {}**: levels are never lost.", character, character.level)
    if reached > character.level and not character.npc:
        spare = unspent_text(scene[character.id])
        scene.upkeep(character, "To spend: {}. See /xp options.", spare)


def _gain_level(scene: GameScene, character: ImperiumCharacter) -> Text:
    """Roll their next level, and return its headline."""
    level = character.level + 1
    row = level_row(scene.book, level)
    with scene.events.one_line():
        rolls = {pool: roll_dice(scene, character, pool, row.pools) for pool in _ROLLED_POOLS}
    with scene.events.one_line():
        points = roll_dice(scene, character, "Skill points", row.skill_points)
        electives = 0 if level % ELECTIVES_EVERY else roll_dice(scene, character, "Electives", "D6")
        cross = (
            0
            if level % CROSS_TRAINING_EVERY
            else roll_dice(scene, character, "Cross-training", "D6")
        )
    character = replace(
        character,
        level=level,
        gains={pool: character.gains.get(pool, 0) + rolls[pool] for pool in _ROLLED_POOLS},
        skill_points=character.skill_points + points,
        elective_picks=character.elective_picks + electives,
        cross_picks=character.cross_picks + cross,
    )
    promoted = ""
    if rank := _next_rank(scene.book, character):
        terms = [("base", PROMOTION_CHANCE), ("from the GM", character.promotion)]
        if percentile(scene, character, "Promotion", terms).success:
            character, promoted = replace(character, rank=rank.name), f" and is made {rank.name}"
    scene.put(convert_spare_picks(scene.book, replace(character, promotion=0)))
    return Text("{} reaches **level {}**{}.", character, level, promoted)


def _next_rank(book: Book, character: ImperiumCharacter) -> Rank | None:
    names = [rank.name for rank in book.ranks]
    if character.rank not in names[:-1]:
        return None
    rank = book.ranks.rows[names.index(character.rank) + 1]
    return None if rank.needs_citizenship and character.status == "Non-Citizen" else rank


def level_text(book: Book, character: ImperiumCharacter) -> str:
    needed = xp_for(book, character.level + 1)
    text = f"Level {character.level} · {character.xp:,} XP"
    if needed and character.xp >= needed:
        return f"{text} (enough for level {level_for(book, character.xp)})"
    return f"{text} (next at {needed:,})" if needed else text
