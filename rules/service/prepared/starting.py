"""Starting an encounter in a channel, and forecasting one."""

from collections.abc import Sequence

from rules.core.character.model import Character
from rules.core.combat.fight import Play
from rules.core.combat.turns import condition
from rules.core.forecast.plays import Scenario
from rules.core.prepared import staging
from rules.core.prepared.stored import Encounter
from rules.core.requests import AddNpcs, Begin, Proceed
from rules.core.scene import AnyScene
from rules.core.text import prose
from rules.core.text.names import first_few
from rules.core.text.refusals import LinkedRefusal
from rules.core.text.render import Arg, Markdown, Text, joined, render_lines
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.journal import recording
from rules.service.play import fights, playing
from rules.service.prepared import encounters, trials
from rules.service.reports import Report
from rules.service.storage.store import EVERYONE
from rules.service.turns import following

MOST_NAMED = 12


def _party(context: Context, typed: str | None) -> list[Character]:
    """Those named, or else every player's active character who is alive."""
    if typed:
        named = finding.several(context, typed)
        for character in named:
            finding.require_system(context, character)
            if character.npc:
                raise Refusal(f"{character.name} is an NPC. Use /encounter add for them.")
        return named
    scene = context.scene()
    return [c for c in finding.party(context) if not condition(scene, c).dead]


def _unplayable(encounter: Encounter, refusal: Refusal) -> Refusal:
    # The one fault that belongs to no part is having too many fighters.
    commands = refusal.commands if isinstance(refusal, staging.FaultyPart) else "/encounter remove"
    return Refusal(
        f"{encounter.name} cannot be set up. {refusal}\n"
        f"Bring back anything that is missing, or mend it with {commands}."
    )


def _chosen(context: Context, name: str) -> Encounter:
    if not (encounter := encounters.find(context, name)).npcs:
        raise Refusal(f"{encounter.name} has no NPCs yet. Add some with /encounter add.")
    return encounter


def start(
    context: Context, name: str, party: str | None, surprised: str | None, begin: bool
) -> tuple[Report, Report | None]:
    """The opening, and then the first Round. One /undo takes back both."""
    encounter = _chosen(context, name)
    fights.require_no_fight(context)
    if surprised and not begin:
        raise Refusal("Say who is surprised when the fight begins, in /init begin.")
    joining = _party(context, party)
    if begin and not joining:
        raise Refusal("There is no party to face it. Use begin:False to set it up without one.")
    fights.open_fight(context)
    scene = context.scene()
    try:
        staging.stage(scene, encounter, joining, trials.kept_npcs(context, context.system))
        unaware = [] if surprised else staging.surprised(scene, encounter)
    except Refusal as refusal:
        raise _unplayable(encounter, refusal) from None
    _require_free(context, scene.fighters())
    if not begin:
        for fighter in unaware:
            scene.update_combatant(fighter, surprised=True)
    recording.save(context, scene, Play(Proceed()), ())
    opening = recording.announce_lines(
        context,
        EVERYONE,
        _opening_lines(scene, encounter),
        rolled=bool(scene.tape.drawn),
        story=True,
    )
    started = Text("Started **{}**. `/undo` takes it all back.", encounter.name)
    opening.aside = render_lines([started, trials.dead_npcs(context, encounter)])
    opening.discreet = True
    if not begin:
        following.follow_fight(context, opening, None)
        return opening, None
    if surprised:
        unaware = finding.several(context, surprised, bare_groups=True, in_fight=True)
    return opening, _begin(context, unaware, opening.entry)


def _require_free(context: Context, fighters: Sequence[Character]) -> None:
    for fighter in fighters:
        if fighter.owner and (found := context.fight_of(fighter.id)):
            others = "" if fighter.npc else ", or say who takes part with the party option"
            where = context.place_of(found[0])
            raise LinkedRefusal(
                Text(
                    "{} is in a fight in {}. End it with /init end{}.", fighter.name, where, others
                )
            )


def _opening_lines(scene: AnyScene, encounter: Encounter) -> list[Arg]:
    words = prose.markdown(encounter.opening).splitlines()
    lines: list[Arg] = ["A fight starts.", *(Markdown(f"> {line}") for line in words)]
    sides: dict[str, list[Arg]] = {}
    for fighter in scene.fighters():
        if not fighter.hidden:
            sides.setdefault(scene.combatant(fighter).side, []).append(fighter)
    for side, members in sides.items():
        lines.append(Text("{}: {}", side, joined(first_few(members, MOST_NAMED), ", ")))
    return lines


def _begin(context: Context, unaware: Sequence[Character], follows: int) -> Report:
    """An entry of its own, so that Luck and /correct can replay its dice on the fight as set up."""
    scene = context.scene()
    if absent := [c for c in unaware if c.id not in scene.current_fight.combatants]:
        raise Refusal(f"{absent[0].name} is not in this fight, so cannot be surprised.")
    request = Begin(targets=tuple(fighter.id for fighter in unaware))
    return playing.run(context, Play(request, by_gm=True), EVERYONE, follows=follows)


def scenario(context: Context, name: str, groups: Sequence[AddNpcs]) -> Scenario:
    """The encounter against the party as they are now, with any further `groups`."""
    context.require_gm("make a forecast")
    encounter, party = _chosen(context, name), _party(context, None) or finding.whole_party(context)
    try:
        scene = trials.rehearsal(context, context.system, encounter, party)
    except Refusal as refusal:
        raise _unplayable(encounter, refusal) from None
    characters = {fighter.id: fighter for fighter in scene.fighters()}
    saved = scene.saved if groups else ()
    return Scenario(
        context.system,
        scene.book,
        characters,
        scene.current_fight,
        (),
        groups,
        context.options,
        saved,
    )
