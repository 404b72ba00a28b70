"""The sheet's first screen, and the figures that it spells out on other pages."""

from rules.core.catalogue.glossary import glossary
from rules.core.text.pages import Section, Summary, figure
from rules.core.text.render import Arg, Text, joined
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.distances import in_metres
from rules.paraspace.catalogue.rows.common import MANIPULATIONS
from rules.paraspace.character.left_out import left_out, left_out_of_scores
from rules.paraspace.character.model import SECOND, ParaSpaceCharacter
from rules.paraspace.character.sheet import defence_figures, listed_as
from rules.paraspace.character.stats import CreatureStats, Stats, bracket_of, stats_of
from rules.paraspace.character.weapon_stats import WeaponStats
from rules.paraspace.gear.shop import money
from rules.paraspace.health.brackets import Bracket, penalty_words
from rules.paraspace.health.wounds import health_left, is_helpless
from rules.paraspace.powers import energy

# A Strike Amount in the band that deals a weapon's whole damage.
FULL_DAMAGE_SA = 6


def summary(scene: GameScene, character: ParaSpaceCharacter) -> Summary:
    book, own = scene.book, character.belongings
    stats, bracket = stats_of(book, character), bracket_of(book, character)
    penalty = penalty_words(bracket) if Bracket.Light < bracket < Bracket.Dead else ""
    points: list[Arg] = [joined([health_left(book, character), penalty and f"{penalty} to rolls"])]
    training = character.training
    if training.spells or training.talents or training.recipes or training.quiescent:
        points.append(_energy(book, character, stats))
    if luck := stats.scores["LCK"]:
        points.append(figure("Luck", luck))
    armour: list[Arg] = [
        Text(
            "Armour stops **{}** damage (coverage {})",
            layer.tou,
            "complete" if layer.complete else layer.ac,
        )
        for layer in stats.layers
    ]
    to_spend = [
        Text("**{}**", money(own.funds)) if own.funds or not character.creature else "",
        "" if character.creature else Text("**{:,} XP**", character.xp),
    ]
    return Summary(
        kind=f"Template: {stats.template.name}" if isinstance(stats, CreatureStats) else "",
        points=points,
        in_hand=[listed_as(book, name) for name in (own.main, own.off) if name]
        or (None if character.creature else []),
        attacks=[_attack(character, weapon) for weapon in _main_attacks(character, stats)],
        defences=[
            joined(defence_figures(stats)),
            "No defence while helpless" if is_helpless(scene, character) else "",
            *(armour or ["No armour"]),
        ],
        to_spend=[joined(to_spend)],
        more=[] if character.creature else _spelled_out(book, character, stats),
    )


def _energy(book: Book, character: ParaSpaceCharacter, stats: Stats) -> Arg:
    if character.training.quiescent:
        return "Quiescent: can never work magic again"
    return figure("Magical Energy Points", f"{energy.left(book, character)}/{stats.mep}")


def _main_attacks(character: ParaSpaceCharacter, stats: Stats) -> list[WeaponStats]:
    """All of a creature's attacks. For anyone else, the weapons in hand, or failing those one."""
    if character.creature:
        return list(stats.attacks)
    return [weapon for weapon in stats.held if not weapon.shield] or list(stats.attacks[:1])


def _attack(character: ParaSpaceCharacter, weapon: WeaponStats) -> Arg:
    gun = weapon.gun
    use = (weapon.ranged if gun else None) or weapon.melee
    parts: list[Arg] = [
        Text("**{:+}** to hit", use.bonus.total),
        Text("**{}** damage at SA 6-10", use.blow.force(FULL_DAMAGE_SA)),
    ]
    if gun and use.distance:
        parts.append(f"range {in_metres(use.distance)}")
    if gun and gun.ammo:
        own = character.belongings
        second = weapon.off_hand and own.main == own.off
        load = own.loaded.get(weapon.name + SECOND * second)
        parts.append(f"{load.rounds} loaded" if load and load.rounds else "not loaded")
    return Text("{}: {}", weapon.spoken or weapon.name, joined(parts, ", "))


def _spelled_out(book: Book, character: ParaSpaceCharacter, stats: Stats) -> list[Section]:
    name = glossary(book).spelled_out
    scores = [figure(name(short), stats.scores[short]) for short in MANIPULATIONS]
    magic = [
        _energy(book, character, stats),
        figure(name("MR"), stats.mr),
        left_out(book, character),
        figure(name("PMA"), stats.pma),
    ]
    return [
        Section("Manipulations", [*scores, left_out_of_scores(stats)], "skills"),
        Section("Magic", magic, "powers"),
    ]
