"""Putting a request to the rules: who acts, on whom, and whether the caller may."""

from collections.abc import Container, Sequence
from typing import Literal, get_args

from msgspec.structs import replace

from rules.core import engine
from rules.core import requests as r
from rules.core.character.model import Character, StandingDefence
from rules.core.combat.fight import Play
from rules.core.combat.turns import can_act, condition
from rules.core.mechanics.death import require_alive
from rules.core.scene import AnyScene
from rules.core.tape import DrawnFace
from rules.core.text.names import Names
from rules.core.text.refusals import LinkedRefusal
from rules.core.text.render import Text, joined, render
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.entries import Replay
from rules.service.journal.recording import conclude
from rules.service.party import clock, gathering
from rules.service.play.advice import tailor_advice
from rules.service.reports import Report
from rules.service.storage.documents import OFFER, OpenQuestion
from rules.service.storage.store import EVERYONE, GMS
from rules.service.turns import following, timing
from rules.service.turns.fight_wait import FightWait

SecretFor = Literal["me", "gm"] | None

_CLOSED = "That is no longer open, as happens after an answer, an undo or a campaign import."


def act(
    context: Context,
    request: r.AnyRequest,
    character: str | None = None,
    target: str | None = None,
    secret: SecretFor = None,
    *,
    say: str | None = None,
) -> Report:
    """A request that one character makes, with any words that they `say` as they do."""
    engine.rule_for(context.system, request)
    turn = request.in_turn or request.passes
    actor = (finding.acting if turn else finding.controlled)(context, character)
    if target and (square := finding.square_named(context, target)):
        return perform(context, _at_square(request, square), actor, (), secret, say=say)
    actions = context.system.actions
    hostile = isinstance(request, r.Attack) or (
        isinstance(request, r.Act) and actions is not None and actions.is_hostile(request.name)
    )
    dead, fallen = not (hostile or isinstance(request, r.Cast | r.Check)), not hostile
    targets = finding.targets_of(context, actor, target, dead=dead, fallen=fallen) if target else []
    if isinstance(request, r.Attack) and context.is_gm and not character:
        _require_meant(context, actor, targets)
    return perform(context, request, actor, targets, secret, say=say)


def _require_meant(context: Context, attacker: Character, targets: Sequence[Character]) -> None:
    """A GM who sets a player's character on their own side has likely mistaken who is up."""
    fight = context.fight
    if attacker.npc or context.owns(attacker) or not (fight and attacker.id in fight.combatants):
        return
    side = fight.combatants[attacker.id].side
    for target in targets:
        if target.id in fight.combatants and fight.combatants[target.id].side == side:
            raise Refusal(
                f"{attacker.name} is up, and so would be the one to attack {target.name}. "
                "Name the attacker with the character option."
            )


def _at_square(request: r.AnyRequest, square: str) -> r.AnyRequest:
    if isinstance(request, r.Attack):
        return replace(request, square=square)
    if isinstance(request, r.Act) and not request.detail:
        return replace(request, detail=square)
    raise Refusal(f"{request.command} needs somebody as its target, not a square.")


def direct(context: Context, request: r.AnyRequest, target: str | None = None) -> Report:
    """A request that is made of several characters, or of none."""
    if request.gm_only:
        context.require_gm(f"use {request.command}")
    engine.rule_for(context.system, request)
    # Before any name is looked up, since a side or a group means nothing without a fight.
    _require_here(context, request, ())
    if target:
        groups, in_fight = request.takes_groups, request.reach == "this fight"
        targets = finding.several(context, target, bare_groups=groups, in_fight=in_fight)
    elif request.default_targets == "party":
        targets = finding.whole_party(context)
    elif request.default_targets == "own character":
        targets = [finding.controlled(context, None)]
    else:
        targets = []
    for character in targets:
        context.require_control(character)
    if isinstance(request, r.Award | r.Heal):
        return for_the_living(context, request, targets, finding.singled_out(context, target or ""))
    return perform(context, request, None, targets)


def for_the_living(
    context: Context,
    request: r.Award | r.Heal,
    group: Sequence[Character],
    named: Container[int] = (),
) -> Report:
    """The dead are left out, unless the GM named them."""
    scene = context.scene()
    for character in group:
        finding.require_system(context, character)
    dead = [c for c in group if c.id not in named and condition(scene, c).dead]
    if dead and len(dead) == len(group):
        if isinstance(request, r.Award):
            raise Refusal("They are all dead. To award the dead, name them in /xp award.")
        # Healing a group that is all dead can only be meant to raise it.
        dead = []
    report = perform(context, request, None, [c for c in group if c not in dead])
    if dead:
        names = joined(dead, ", ")
        note = Text("Left out as dead: {}. Name them in {} if need be.", names, request.command)
        report.aside = "\n".join(filter(None, [report.aside, render(note, gm=True)]))
    return report


def set_defence(context: Context, typed: str, character: str | None) -> Report:
    standing_defences: Names[StandingDefence] = Names(
        "standing defence", ((s, s) for s in get_args(StandingDefence))
    )
    return direct(context, r.SetDefence(standing=standing_defences.find(typed)), character)


def perform(
    context: Context,
    request: r.AnyRequest,
    actor: Character | None,
    targets: Sequence[Character] = (),
    secret: SecretFor = None,
    *,
    say: str | None = None,
    called: bool = False,
) -> Report:
    """`called` is for a check on the terms that a GM has called for."""
    if request.gm_only:
        context.require_gm(f"use {request.command}")
    if actor:
        context.require_control(actor)
    concerned = [actor, *targets] if actor else list(targets)
    if not context.is_gm:
        _require_reachable(context, request, targets)
    _require_here(context, request, concerned)
    request = replace(request, who=actor.id if actor else 0, targets=tuple(c.id for c in targets))
    audience = audience_of(context, secret)
    if _has_private_reply(context, request, concerned):
        audience = GMS
    acted_for = [actor] if actor else [] if request.gm_only else targets
    play = Play(request, context.is_gm, say=say or "", said_by=context.caller.user if say else 0)
    if called:
        play = replace(play, gm_gave="terms")
    report = run(context, play, audience, acted_for)
    npcs = [character for character in concerned if character.npc]
    if context.is_gm:
        # The options may say where one has just gone out of sight.
        npcs += [context.characters.get(npc.id) or npc for npc in npcs]
    report.discreet = secret == "gm" or request.has_private_options(npcs)
    if secret == "gm" and actor and not actor.hidden:
        report.text = render(Text("{} makes a secret roll for the GM.", actor))
        report.sealed = True
    if not (report.text or report.prompt) and _only_hidden(request, concerned):
        # Discord would mark the board as edited, though it looks the same.
        report.boards.discard(context.caller.channel)
    return report


def _only_hidden(request: r.Request, concerned: Sequence[Character]) -> bool:
    """For a request of which players were told nothing: whether it changed only hidden NPCs."""
    if isinstance(request, r.AddNpcs | r.Join):
        return True
    return bool(concerned) and all(character.hidden for character in concerned)


def audience_of(context: Context, secret: SecretFor) -> int:
    return {"me": context.caller.user, "gm": GMS, None: EVERYONE}[secret]


def _has_private_reply(
    context: Context, request: r.Request, concerned: Sequence[Character]
) -> bool:
    if not concerned or not all(character.npc for character in concerned):
        return False
    fight = context.fight
    return request.has_private_reply(
        hidden=all(character.hidden for character in concerned),
        fighting=bool(fight and fight.round and concerned[0].id in fight.combatants),
    )


def _require_reachable(context: Context, request: r.Request, targets: Sequence[Character]) -> None:
    """What a player may do to an NPC whom they have met, but who is not in this fight."""
    for npc in (c for c in targets if c.npc and not finding.is_seen_fighting(context, c)):
        if not request.reaches_met_npcs:
            raise Refusal(
                f"{npc.name} is an NPC who is not in a fight here, so ask the GM to do this. "
                "You can name them for a contest or a gift, or use an item, action or power on "
                "them if it is no attack."
            )
        finding.require_present(context, npc)
        found = None if request.reach == "anywhere" else context.fight_of(npc.id)
        if found and not context.can_view(found[0]):
            raise finding.not_here(npc)


def _require_here(context: Context, request: r.Request, concerned: Sequence[Character]) -> None:
    fight = context.fight
    if request.reach == "this fight":
        fight = context.scene().current_fight
    for character in concerned:
        finding.require_system(context, character)
        here = fight is not None and character.id in fight.combatants
        if request.reach == "between fights" and here and fight and fight.round:
            raise Refusal(f"{character.name} is in a fight. End it first with /init end.")
        if here or request.reach == "anywhere":
            continue
        if found := context.fight_of(character.id):
            where = context.place_of(found[0])
            must_end = request.reach == "between fights" and found[1].round
            advice = "End it there first with /init end." if must_end else "Do this there."
            raise LinkedRefusal(Text("{} is in a fight in {}. {}", character.name, where, advice))
        if request.reach == "this fight":
            raise _not_joined(context, character)
    if fight and request.in_turn and len(concerned) > 1:
        actor, *targets = concerned
        inside = [c.id in fight.combatants for c in concerned]
        # Otherwise a bystander would act for free, or be fought outside the turn order.
        if any(inside) and not inside[0] and not context.is_gm:
            raise _not_joined(context, actor)
        if isinstance(request, r.Attack) and inside[0] and not all(inside):
            raise _not_joined(context, targets[inside.index(False) - 1])


def _not_joined(context: Context, character: Character) -> Refusal:
    usual = finding.active(context)
    if usual and usual.id == character.id:
        advice = "Join it with /init join."
    elif context.is_gm or context.owns(character):
        advice = f"Bring them in with /init join character:{character.name}."
    else:
        advice = "They can join with /init join."
    return Refusal(f"{character.name} is not in this fight.", advice)


def run(
    context: Context,
    play: Play,
    audience: int,
    acted_for: Sequence[Character] = (),
    *,
    follows: int = 0,
) -> Report:
    """`follows` is an entry that the same command has already made."""
    scene = context.scene(tape=play.tape)
    require_alive(scene, play)
    before, play = FightWait.of(scene), crediting(context, play, acted_for)
    try:
        outcome = engine.play(scene, play, onward=audience == EVERYONE)
    except Refusal as refusal:
        refusal.say = play.say
        tailor_advice(context, scene, play.request, refusal)
        raise
    if isinstance(play.request, r.SetField):
        _require_turns_unchanged(context, scene, play.request.who)
    keys = (0, 0) if outcome.question else _move_party_on(context, scene, play.request)
    carry_on = audience != EVERYONE and not outcome.question
    for_gm = ""
    if audience == GMS and _may_concern_players(context, scene, play.request):
        # A hidden NPC's fall may free someone, or end an ambush, and players must read of that.
        lines = entries.lines_from(scene.events.lines())
        if any(line.text for line in lines):
            audience, for_gm = EVERYONE, entries.text_of(lines, gm=True)
    elif audience == EVERYONE and context.is_gm and any(c.hidden for c in acted_for):
        for_gm = _unnoticed_deed(scene, outcome)
    report = conclude(context, scene, play, outcome, audience, lambda: Replay(follows=follows))
    report.aside = "\n".join(filter(None, [for_gm, report.aside]))
    report.spoils, report.withheld = keys
    idle, takes_part = play.request.only_withdraws, following.is_taking_part(play)
    return finish(context, report, before, carry_on=carry_on, idle=idle, takes_part=takes_part)


def _unnoticed_deed(scene: AnyScene, outcome: engine.Outcome) -> str:
    """What a hidden NPC did, for the GM, if the public reply tells only of what came after it."""
    lines = entries.lines_from(scene.events.lines())
    own = lines[: scene.events.lines_before(outcome.own_events)]
    if any(line.text for line in own) or not any(line.text for line in lines):
        return ""
    return entries.text_of(own, gm=True)


def _may_concern_players(context: Context, scene: AnyScene, request: r.Request) -> bool:
    """Whether it is damage, or an edit that fells or rouses someone in this fight."""
    if isinstance(request, r.SetField) and scene.fighting(scene[request.who]):
        return can_act(scene, context.character(request.who)) != can_act(scene, scene[request.who])
    return isinstance(request, r.Damage)


def _require_turns_unchanged(context: Context, scene: AnyScene, who: int) -> None:
    """Refuse an edit that fells or rouses someone in another channel's fight, since that fight
    would not move on."""
    before, found = context.character(who), context.fight_of(who)
    elsewhere = found and found[1].round and found[0] != context.caller.channel
    if found and elsewhere and can_act(scene, before) != can_act(scene, scene[who]):
        where = context.place_of(found[0])
        raise LinkedRefusal(Text("{} is in a fight in {}. Do this there.", before.name, where))


def _move_party_on(context: Context, scene: AnyScene, request: r.Request) -> gathering.Keys:
    """What a rest, a removal or a fight's end does to the clock and the stash.

    It is no part of the rule, so Luck, which plays only the rule again, cannot repeat it.
    """
    if isinstance(request, r.Rest):
        clock.after_rest(context, scene, request)
    elif isinstance(request, r.End) and (fight := context.fight):
        if fight.round:
            clock.after_fight(context, scene.system, fight.round)
        return gathering.after_fight(context, scene, fight, unwatched=request.unwatched)
    elif isinstance(request, r.Remove):
        return gathering.after_removal(context, scene, request.targets)
    return 0, 0


def finish(
    context: Context,
    report: Report,
    before: FightWait | None,
    *,
    carry_on: bool,
    tape: tuple[DrawnFace, ...] = (),
    idle: bool = False,
    retold: bool = False,
    takes_part: bool = False,
) -> Report:
    """Prompt whoever is now awaited. After a secret or a replay, first `carry_on` with the fight,
    in an entry of its own that everyone can read."""
    last = report
    if carry_on and context.fight:
        scene, play = context.scene(tape=tape), Play(r.Proceed())
        outcome = engine.play(scene, play)
        if scene.fight is not context.fight:
            last = report.then = conclude(
                context, scene, play, outcome, EVERYONE, lambda: Replay(follows=report.entry)
            )
            last.boards, report.boards = last.boards | report.boards, set()
    told = bool(report.text)
    following.follow_fight(
        context, last, before, told=told, idle=idle, retold=retold, takes_part=takes_part
    )
    return report


def crediting(context: Context, play: Play, acted_for: Sequence[Character]) -> Play:
    """The play, noting any players' characters that a GM is making it for."""
    others = [c.id for c in acted_for if context.is_gm and not (c.npc or context.owns(c))]
    # A deadline is nobody's doing.
    if not (others and context.caller.user):
        return play
    return replace(play, acted_for=tuple(dict.fromkeys((*play.acted_for, *others))))


def answer(context: Context, offer: int, choice: str) -> Report:
    """Answer a question that holds up no fight. It then goes, so a second press does nothing."""
    asked = context.tx.get(OFFER, offer)
    if not isinstance(asked, OpenQuestion) or asked.channel != context.caller.channel:
        raise Refusal(f"{_CLOSED} Use the command again for another go.")
    question = asked.question
    who, request = context.character(question.who), question.play.request
    context.require_control(who)
    if request.gm_only and not request.who:
        context.require_gm(f"use {request.command}")
    confirming = request.only_confirms(question.who)
    context.tx.put(OFFER, offer, None, undoable=not confirming)
    if choice == engine.CANCEL and question.default == engine.CANCEL:
        return Report(aside="Cancelled. Nothing changed.")
    concerned = [context.character(c) for c in (request.who, *request.targets) if c]
    _require_here(context, request, concerned)
    play = engine.answered(question, _offered(question.choices, choice))
    if confirming:
        play = replace(play, by_gm=context.is_gm, acted_for=())
    return run(context, play, asked.audience, [who] if request.who else [])


def answer_in_fight(context: Context, stamp: int, choice: str) -> Report:
    question = timing.require_current(context, stamp).question
    if question is None:
        raise Refusal("The fight is not waiting for an answer.")
    context.require_control(who := context.character(question.who))
    return run(
        context, engine.answered(question, _offered(question.choices, choice)), EVERYONE, [who]
    )


def _offered(choices: Sequence[tuple[str, str]], key: str) -> str:
    if key not in dict(choices):
        raise Refusal("That is not one of the choices.")
    return key


def question_for_gm(context: Context, offer: int, *, blocking: bool) -> str:
    context.require_gm("read an NPC's figures")
    asked = context.tx.get(OFFER, offer)
    question = asked.question if isinstance(asked, OpenQuestion) else None
    question = timing.require_current(context, offer).question if blocking else question
    if question is None:
        raise Refusal(_CLOSED)
    return question.gm_text
