"""Casting spells and executing talents (ParaSpace, pp. 36-38 and 45-46)."""

from dataclasses import replace as changed

from msgspec.structs import replace

from rules.core.character.effects import has_flag
from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.events.kinds import Attempt
from rules.core.mechanics.modifiers import read_typed
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Cast
from rules.core.text.names import among, listed
from rules.core.text.pages import Choice
from rules.core.text.render import Text, joined, plural, secret_if
from rules.errors import Refusal, WrongTarget
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.powers import Power, Spell, Talent
from rules.paraspace.character.model import Concentration, MagicTask, ParaSpaceCharacter, with_magic
from rules.paraspace.character.stats import stats_of
from rules.paraspace.combat.attack_modifiers import read_situation
from rules.paraspace.gear import belongings
from rules.paraspace.health.wounds import require_alive
from rules.paraspace.powers import energy, known, ongoing, targeting
from rules.paraspace.powers.effects import (
    apply_effect,
    effects_after_hit,
    on_opposite_sides,
    require_within_limit,
    roll_resistance,
)
from rules.paraspace.powers.known import casting_actions
from rules.paraspace.powers.magic_roll import magic_roll, magic_verdict, magic_working

MAGICAL_STRIKE = "Magical Strike"
WILLING, UNWILLING = "willing", "unwilling"


def _read_modifier(book: Book, row: Power, typed: str) -> tuple[int, str]:
    """Read the number for the casting roll and the subject's consent. A bolt has neither."""
    if row.effect.bolt:
        read_situation(book, typed)
        return 0, ""
    number, names, _ = read_typed(typed)
    consent = [among("modifier", (WILLING, UNWILLING)).find(name) for name in names]
    if len(set(consent)) > 1:
        raise Refusal(f"Choose either {WILLING} or {UNWILLING}.")
    return number, consent[-1] if consent else ""


def allowed_consent(scene: GameScene, row: Power, typed: str) -> str:
    consent = _read_modifier(scene.book, row, typed)[1]
    if consent == WILLING and not scene.gm_set_terms:
        scene.require_trust("rule that a victim is willing")
    return consent


def _require_able(scene: GameScene, character: ParaSpaceCharacter, row: Power) -> bool:
    """Refuse if they cannot cast it, and return whether it takes their last MEP."""
    last = energy.require(scene.book, character, row.name, row.mep)
    if isinstance(row, Spell) and has_flag(character, effect_kinds.SPEECHLESS):
        raise Refusal(f"{character.name} cannot form words, so cannot cast a spell.")
    return last


def _subjects(
    scene: GameScene, character: ParaSpaceCharacter, row: Power, named: tuple[int, ...]
) -> list[ParaSpaceCharacter]:
    if row.target == "victim":
        return [targeting.one_victim(scene, character, row.name, named)]
    if row.target == "victims":
        victims = [scene[who] for who in named if who != character.id]
        if not named:
            victims = [c for c in targeting.crowd(scene, character) if turns.can_act(scene, c)]
        if not victims:
            raise Refusal(f"Name those who are caught by {row.name}, with commas between them.")
        return victims
    if len(named) > 1:
        raise Refusal(f"{row.name} works on one character at a time.")
    return [scene[named[0]] if named else character]


def prepare(
    scene: GameScene, character: ParaSpaceCharacter, row: Spell | Talent, request: Cast
) -> MagicTask:
    """Check and confirm a casting whose first Action has been taken, and return its task."""
    book = scene.book
    if row.target == "self" and request.targets not in ((), (character.id,)):
        raise WrongTarget(f"{row.name} cannot be put on someone else. Leave out the target.")
    last = _require_able(scene, character, row)
    magic_roll(book, character, row)
    consent = allowed_consent(scene, row, request.modifier)
    subjects = _subjects(scene, character, row, request.targets)
    for subject in subjects:
        if row.harmful:
            scene.require_open_to_attack(subject, row.name)
        require_alive(scene, subject)
        if row.hostile:
            ongoing.require_unafraid(character, subject)
        require_within_limit(book, character, subject, row.effect)
    if row.range or subjects != [character]:
        subjects = targeting.in_range(scene, character, row.name, row.range, request, subjects)
        character = scene[character.id]
        if row.target == "victims" and not request.targets:
            targeting.confirm_crowd(scene, character, row.name, subjects)
    else:
        refuse_unused(request, f"{row.name} on the caster", "range")
    if last and targeting.casting_on_orders(scene, character):
        raise Refusal(f"{row.name} would take the last MEP, which only /cast can do.")
    if last:
        energy.confirm_last(scene, character, row.name)
    stowing = _free_hands(scene, character, row) if isinstance(row, Spell) else 0
    return MagicTask(
        kind="cast",
        name=row.name,
        targets=tuple(subject.id for subject in subjects),
        modifier=request.modifier,
        unwilling=tuple(s.id for s in subjects if _unwilling(scene, character, s, row, consent)),
        actions=stowing + casting_actions(book, character, row),
        strikes=row.effect.bolt > 0,
        last_mep=last,
        spreads=row.target == "victims" and not request.targets,
    )


def _free_hands(scene: GameScene, character: ParaSpaceCharacter, row: Spell) -> int:
    """Empty the caster's hands if they are in a fight, and return the Actions that it takes."""
    held = belongings.in_hand(character)
    if not (held and scene.fighting(character)):
        return 0
    names, answer = listed((scene.book.spoken(name) for name in held), "and"), "stow"
    if not targeting.casting_on_orders(scene, character):
        prompt = Text("{} needs empty hands, and {} holds {}.", row.name, character, names)
        choices = [
            Choice("stow", f"Put away ({plural(len(held), 'Action')})"),
            Choice("drop", "Drop (free)"),
        ]
        masked = secret_if(character.npc, prompt, Text("{} is about to work magic.", character))
        answer = scene.ask(character, f"hands holding {listed(held, 'and')}", masked, choices)
    scene.put(belongings.empty_handed(character, dropped=answer == "drop"))
    scene.note(
        character, "{} {} {}.", character, "drops" if answer == "drop" else "puts away", names
    )
    return len(held) if answer == "stow" else 0


def finish(
    scene: GameScene, character: ParaSpaceCharacter, task: MagicTask, slot: Slot | None
) -> None:
    """Make the casting roll on the last Action, and apply what it achieves."""
    on_others = any(who != character.id for who in task.targets)
    with scene.events.secret(character.hidden and not on_others):
        _roll_and_apply(scene, character, task, slot)


def _roll_and_apply(
    scene: GameScene, character: ParaSpaceCharacter, task: MagicTask, slot: Slot | None
) -> None:
    book = scene.book
    row = next((r for r in known.mastered(book, character.training) if r.name == task.name), None)
    if not isinstance(row, Power):
        raise Refusal(f"{character.name} no longer knows {task.name}.")
    if _require_able(scene, character, row) and not task.last_mep:
        raise Refusal(f"{row.name} would now take the last MEP.")
    subjects = [scene[who] for who in task.targets]
    if living := [each for each in subjects if not turns.condition(scene, each).dead]:
        subjects = living
    else:
        require_alive(scene, subjects[0], begun=True)
    number, consent = _read_modifier(book, row, task.modifier)
    unwilling = [each for each in subjects if _unwilling(scene, character, each, row, consent)]
    prepared = magic_roll(book, character, row)
    prepared = changed(prepared, bonus=prepared.bonus.plus(number, "modifier"))
    result = prepared.roll(scene, character, "casting roll", *unwilling)
    next_step = [*known.lower_talents(book, row), row] if isinstance(row, Talent) else [row]
    reached = [each for each in next_step if each.tn <= result.total and not result.natural_one]
    works = reached[-1] if reached else None

    told = magic_verdict(result, row.tn)
    if works and works is not row:
        lower = secret_if(character.hidden, works.name, "a lower talent")
        told = Text("it falls back to **{}**", lower)
    others = [subject for subject in subjects if subject.id != character.id]
    on = Text(" on {}", joined(others, ", ")) if others else ""
    verb, kind = ("casts", "a spell") if isinstance(row, Spell) else ("executes", "a talent")
    used = secret_if(character.hidden, row.name, kind)
    line = Text("{} {} {}{}: {}", character, verb, used, on, told)
    scene.record(
        Attempt("cast", character, others[0] if len(others) == 1 else None, row.name, line)
    )
    scene.detail("{}", magic_working(book, character, prepared, result, row.tn))
    energy.spend(scene, character, row.mep if works else 1)
    if works and works.effect.bolt:
        victim, bolt = subjects[0], works.effect.bolt
        hit = targeting.shoot(
            scene, character, victim, works.name, MAGICAL_STRIKE, bolt, task.modifier, slot
        )
        if hit and not turns.condition(scene, scene[victim.id]).dead:
            with effects_after_hit(scene, character, works.name, works.effect):
                _apply_to_subjects(scene, character, works, subjects, [], result.total)
    elif works:
        _apply_to_subjects(scene, character, works, subjects, unwilling, result.total)
        if task.spreads:
            _catch_unseen(scene, scene[character.id], works, result.total)


def _catch_unseen(scene: GameScene, character: ParaSpaceCharacter, row: Power, mfr: int) -> None:
    unseen = targeting.unseen_in_reach(scene, character, row.range)
    scene.note_unseen(victims := [c for c in unseen if turns.can_act(scene, c)])
    with scene.events.secret():
        for victim in victims:
            _affect(scene, character, row, victim, mfr, unwilling=True)


def _unwilling(
    scene: GameScene,
    character: ParaSpaceCharacter,
    subject: ParaSpaceCharacter,
    row: Power,
    consent: str,
) -> bool:
    if subject.id == character.id:
        return False
    if consent and not subject.training.quiescent:
        return consent == UNWILLING
    return row.hostile or subject.training.quiescent or on_opposite_sides(scene, character, subject)


def _apply_to_subjects(
    scene: GameScene,
    character: ParaSpaceCharacter,
    row: Power,
    subjects: list[ParaSpaceCharacter],
    unwilling: list[ParaSpaceCharacter],
    mfr: int,
) -> None:
    effect = row.effect
    if row.concentration:
        ongoing.break_concentration(scene, character)
    affected = [
        subject
        for subject in subjects
        if _affect(scene, character, row, subject, mfr, unwilling=subject in unwilling)
    ]
    if affected and row.concentration:
        _concentrate(scene, character, row, affected, mfr)
    if affected and effect.reveals_skills:
        levels = stats_of(scene.book, affected[0]).levels()
        gleaned = {key: base for key, (base, total) in levels.items() if base > 0 and total <= mfr}
        scene.put(with_magic(scene[character.id], gleaned=gleaned))
    if affected and not (effect.modifiers or effect.bolt or effect.damage or effect.heals):
        scene.detail("{}", secret_if(character.hidden, row.about))


def _affect(
    scene: GameScene,
    character: ParaSpaceCharacter,
    row: Power,
    subject: ParaSpaceCharacter,
    mfr: int,
    *,
    unwilling: bool,
) -> bool:
    """Put the power's effect on one subject. False if they resist it."""
    if row.hostile:
        ongoing.end_fear(scene, character, subject)
    if unwilling and not roll_resistance(scene, character, subject, mfr):
        return False
    # If concentration leaves no effect on the subject, only the caster gets a timer.
    lasts = row.effect.lingers or row.effect.knocks_out
    seconds = 0 if row.concentration and not lasts else row.seconds
    family = row.path if isinstance(row, Talent) else ""
    apply_effect(scene, character, subject, row.name, row.effect, seconds, family)
    return True


def _concentrate(
    scene: GameScene,
    character: ParaSpaceCharacter,
    row: Power,
    affected: list[ParaSpaceCharacter],
    mfr: int,
) -> None:
    own = next((each for each in scene[character.id].effects if each.name == row.name), None)
    marker = own or Effect(row.name, seconds=row.seconds)
    marker = replace(marker, flags=(*marker.flags, effect_kinds.CONCENTRATING))
    if own:
        effects = tuple(marker if each is own else each for each in scene[character.id].effects)
        scene.put(replace(scene[character.id], effects=effects))
    else:
        ongoing.start_effect(scene, character, marker)
    others = tuple(each.id for each in affected if each.id != character.id and row.effect.lingers)
    held = Concentration(power=row.name, result=mfr, tn=row.tn, targets=others)
    scene.put(with_magic(scene[character.id], concentration=held))
