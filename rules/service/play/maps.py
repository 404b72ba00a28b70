"""/map: making a map, placing fighters on it, and saying how far off each foe is."""

from functools import partial

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat.turns import is_down
from rules.core.files import picture_file
from rules.core.map import distances
from rules.core.map import on_demand as maps
from rules.core.map.stored import Map
from rules.core.scene import AnyScene
from rules.core.text.names import first_few
from rules.core.text.render import Arg, Text, joined, render_lines
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.play import fights, playing
from rules.service.reports import Report
from rules.service.storage import pictures
from rules.service.worker import jobs

MOST_LISTED = 15


def planned(context: Context, size: str, scale: str, plan: bytes | None, *, fog: bool) -> Map:
    context.require_gm("make a map")
    made = maps.plans.new_map(context.system.measures, size, scale, plan)
    return maps.plans.under_fog(made) if fog else made


async def background(user: int, upload: bytes, made: Map) -> bytes:
    """The copy to keep. Call it outside any transaction, since it waits for the worker."""
    job = partial(picture_file.background, upload, made.width, made.height)
    [content] = await jobs.run(user, [job], picture_file.TOO_SLOW)
    return content


def new(context: Context, made: Map, picture: bytes = b"") -> tuple[Report, bool]:
    """Also whether it opened a fight, which then needs a board."""
    if picture:
        made = replace(made, background=pictures.keep(context, picture, context.caller.user))
    if opened := context.fight is None:
        fights.open_fight(context)
    return playing.perform(context, r.NewMap(map=made), None), opened


def place(context: Context, who: str, at: str) -> Report:
    context.require_gm("place someone on the map")
    maps.survey.current_map(context.scene())
    found = finding.several(context, who, bare_groups=True, in_fight=True)
    return playing.perform(context, r.Place(at=at), None, found)


def use_door(context: Context, at: str, character: str | None) -> Report:
    maps.survey.current_map(context.scene())
    return playing.act(context, r.Move(square=at, door=True), character)


def distances_text(context: Context) -> str:
    """From the caller's character, or for a GM whoever is up, to each foe who is standing."""
    scene = context.scene()
    grid = maps.survey.current_map(scene)
    lines: list[Arg] = [
        Text("**The map** · {} by {} · {} a square", grid.width, grid.height, grid.scale)
    ]
    try:
        fighter = finding.acting(context, None)
    except Refusal:
        fighter = None
    seen = finding.fighters(context)
    if fighter and fighter.id in scene.current_fight.combatants:
        lines += _from(scene, fighter, seen, gm=context.is_gm)
    else:
        lines += _cut([Text("{} at {}", c, maps.survey.square_of(scene, c.id).name) for c in seen])
    return render_lines(lines, gm=context.is_gm)


def _from(scene: AnyScene, fighter: Character, seen: list[Character], *, gm: bool) -> list[Arg]:
    side, survey = scene.combatant(fighter).side, maps.survey
    foes = [c for c in seen if scene.combatant(c).side != side and not is_down(scene, c)]
    gaps = [(survey.between(scene, fighter.id, foe.id), foe) for foe in foes]
    if not gm:
        gaps = [(distances.as_known(scene, gap), foe) for gap, foe in gaps]
    lines: list[Arg] = []
    for gap, foe in sorted(gaps, key=lambda pair: pair[0].metres or 0):
        state = "out of sight" if gap.blocked else "half cover" if gap.cover else ""
        near = "next to them" if gap.beside and not gap.blocked else ""
        where = survey.square_of(scene, foe.id).name
        lines.append(Text("{} at {}: {}", foe, where, joined([gap.text, state, near], ", ")))
    return [Text("{} is at {}.", fighter, survey.square_of(scene, fighter.id).name), *_cut(lines)]


def _cut(lines: list[Arg]) -> list[Arg]:
    return first_few(lines, MOST_LISTED, "… and {} more.")
