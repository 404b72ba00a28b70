"""The sheet's first screen, and the figures that it spells out on other pages."""

from rules.core.catalogue.glossary import glossary
from rules.core.text.pages import Section, Summary, figure
from rules.core.text.render import Arg, Text, joined
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.sheet import left_out, no_hands, points_words
from rules.gurps.character.stats import (
    Stats,
    Strike,
    fp_left,
    is_dead,
    physical_defence,
    qp_left,
    stats_of,
)
from rules.gurps.combat.defence import why_no_defence
from rules.gurps.combat.range import can_move, move_in_yards
from rules.gurps.gear.ammunition import shots_words, wants_loading
from rules.gurps.gear.inventory import DOLLARS
from rules.gurps.health.crippling import can_use, usable_hands
from rules.gurps.health.wounds import wound_figures


def summary(scene: GameScene, character: GurpsCharacter) -> Summary:
    build, name = character.build, glossary(scene.book).spelled_out
    stats = stats_of(scene.book, build)
    ready = [
        strike for strike in stats.strikes if strike.weapon.ready and can_use(character, strike)
    ]
    ready.sort(key=lambda strike: strike.weapon.natural)
    parry = stats.parry if usable_hands(character) else None
    why = "dead" if is_dead(character, stats) else why_no_defence(scene, character)
    defences = (("Dodge", stats.dodge), ("Parry", parry), ("Block", stats.block))
    energy = figure("Quintessence Points", f"{qp_left(character, stats)}/{stats.qp}")
    ritual = [figure("Ritual energy", character.ritual_energy)] if character.ritual_energy else []
    funds = DOLLARS.show(build.items.get(DOLLARS.name, 0))
    scores = [figure(name(short), score) for short, score in stats.scores.items()]
    body: list[Arg] = [
        joined([figure("Basic Speed", stats.speed), _move(scene, character, stats)]),
        joined([figure("Thrust", stats.thrust.roll), figure("Swing", stats.swing.roll)]),
        figure(name("SM"), f"{build.size:+}") if build.size else "",
    ]
    return Summary(
        points=[
            wound_figures(character, stats),
            figure("Fatigue Points", f"{fp_left(character, stats)}/{stats.fp}"),
            energy,
            *ritual,
        ],
        in_hand=[weapon.name for weapon in stats.weapons if weapon.ready and not weapon.natural],
        attacks=[_attack(strike) for strike in ready],
        under_attacks=left_out(scene.book, character, "attacks"),
        defences=[
            joined(figure(label, level) for label, level in defences if level is not None),
            f"No defence while {why}" if why else no_hands(character),
            Text("Physical Defence: attacks take **{:+}**", -physical_defence(character, stats)),
            _armour(stats),
            left_out(scene.book, character, "defences"),
        ],
        to_spend=[Text("**{}** · **{}**", funds, points_words(character.xp))],
        more=[
            Section("Attributes", scores, "skills"),
            Section("Speed and damage", body),
            Section(
                "Quintessence", [figure("Score", stats.quintessence), energy, *ritual], "powers"
            ),
        ],
    )


def _move(scene: GameScene, character: GurpsCharacter, stats: Stats) -> Arg:
    now = move_in_yards(scene.book, character) if can_move(scene, character) else 0
    return Text("{}{}", figure("Move", stats.move), f" (now {now})" * (now != stats.move))


def _armour(stats: Stats) -> Arg:
    dr = stats.dr()
    others = [f"{n} {kind}" for kind in stats.protection[1] if (n := stats.dr(kind)) != dr]
    if dr or others:
        return Text("Armour stops **{}** damage{}", dr, f" ({', '.join(others)})" * bool(others))
    elsewhere = any(stats.dr("", place) > place.extra_dr for place in stats.body)
    return Text("No armour on the {}", stats.main_location.kind) if elsewhere else "No armour"


def _attack(strike: Strike) -> Arg:
    level = "no level" if strike.use.needs_level else figure("skill", strike.level)
    shots = shots_words(strike) if wants_loading(strike) else ""
    return Text(
        "{}: {}", strike.label, joined([level, figure("damage", strike.damage), shots], ", ")
    )
