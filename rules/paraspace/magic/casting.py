"""Casting spells and executing talents (ParaSpace, pp. 36-38 and 45-46)."""

from dataclasses import replace as changed
from fractions import Fraction

from msgspec.structs import replace

from rules.core.character.effects import has_flag
from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Cast, split_modifiers
from rules.core.text.names import among, listed
from rules.core.text.pages import Choice
from rules.core.text.render import Text, joined, plural, secret_if, verdict
from rules.errors import Refusal
from rules.maths import half_up
from rules.paraspace import kinds, kit
from rules.paraspace.book import Book, Table
from rules.paraspace.character import Concentration, Person, Working, with_magic
from rules.paraspace.checks import Attempt, skill_roll
from rules.paraspace.exchange import require_alive
from rules.paraspace.figures import figures
from rules.paraspace.magic import aiming, energy, known, outcomes, states
from rules.paraspace.power_rows import Formula, Power, Spell, Talent
from rules.paraspace.rolls import Result, by_margin, with_chance
from rules.paraspace.situation import read_situation

MAGICAL_STRIKE, QUICK_CAST = "Magical Strike", "Quick Cast"
WILLING, UNWILLING = "willing", "unwilling"


def actions_for(book: Book, person: Person, row: Power) -> int:
    quick = figures(book, person).level_in(QUICK_CAST) if isinstance(row, Spell) else None
    return max(row.actions - (half_up(quick[1], 5) if quick else 0), 1)


def magic_roll(book: Book, person: Person, row: Formula) -> Attempt:
    if figures(book, person).level_in(row.skill) is None:
        raise Refusal(f"{row.name} needs the {row.skill} skill, which {person.name} lacks.")
    return skill_roll(book, person, row.skill)


def magic_chance(book: Book, person: Person, attempt: Attempt, tn: int) -> Fraction:
    """The first face is a natural 1, which always fails."""
    return Fraction(sum(total >= tn for total in attempt.outcomes(book, person)[1:]), 10)


def magic_verdict(result: Result, tn: int) -> Text:
    if result.natural_one and result.total >= tn:
        return verdict(False, "on a natural 1")
    return by_margin(result.total - tn)


def magic_working(book: Book, person: Person, attempt: Attempt, result: Result, tn: int) -> Text:
    chance = magic_chance(book, person, attempt, tn)
    return Text("TN {} · {}", tn, with_chance(person, chance, result.shown))


def _read_modifier(book: Book, row: Power, typed: str) -> tuple[int, str]:
    """The number for the casting roll, and the subject's consent. A bolt's is for its strike."""
    if row.effect.bolt:
        read_situation(book, typed)
        return 0, ""
    number, names = split_modifiers(typed)
    consent = [among("modifier", (WILLING, UNWILLING)).find(name) for name in names]
    if len(set(consent)) > 1:
        raise Refusal(f"Choose either {WILLING} or {UNWILLING}.")
    return number, consent[-1] if consent else ""


def allowed_consent(scene: Table, row: Power, typed: str) -> str:
    consent = _read_modifier(scene.book, row, typed)[1]
    if consent == WILLING:
        scene.require_trust("rule that a victim is willing")
    return consent


def _require_able(scene: Table, person: Person, row: Power) -> bool:
    """Returns whether it takes their last MEP."""
    last = energy.require(scene.book, person, row.name, row.mep)
    if isinstance(row, Spell) and has_flag(person, kinds.SPEECHLESS):
        raise Refusal(f"{person.name} cannot form words, so cannot cast a spell.")
    return last


def _subjects(scene: Table, person: Person, row: Power, named: tuple[int, ...]) -> list[Person]:
    if row.target == "victim":
        return [aiming.one_victim(scene, person, row.name, named)]
    if row.target == "victims":
        victims = [scene[who] for who in named if who != person.id]
        if not named:
            foes = aiming.foes_in_sight(scene, person)
            victims = [foe for foe in foes if turns.can_act(scene, foe)]
        if not victims:
            raise Refusal(f"Name those who are caught by {row.name}, with commas between them.")
        return victims
    if row.target == "self" and named not in ((), (person.id,)):
        raise Refusal(f"{row.name} cannot be put on someone else. Leave out the target.")
    if len(named) > 1:
        raise Refusal(f"{row.name} works on one character at a time.")
    return [scene[named[0]] if named else person]


def prepare(scene: Table, person: Person, row: Spell | Talent, request: Cast) -> Working:
    """Check it and have it confirmed. The first Action has been taken."""
    book = scene.book
    last = _require_able(scene, person, row)
    magic_roll(book, person, row)
    consent = allowed_consent(scene, row, request.modifier)
    subjects = _subjects(scene, person, row, request.targets)
    for subject in subjects:
        require_alive(scene, subject)
        if row.hostile:
            states.require_daring(person, subject)
        outcomes.require_within_limit(book, person, subject, row.effect)
    if row.range or subjects != [person]:
        subjects = aiming.in_range(scene, person, row.name, row.range, request, subjects)
    else:
        refuse_unused(request, f"{row.name} on the caster", "range")
    if last and aiming.on_orders(scene, person):
        raise Refusal(f"{row.name} would take the last MEP, which only /cast can do.")
    if last:
        energy.confirm_last(scene, person, row.name)
    stowing = _free_hands(scene, person, row) if isinstance(row, Spell) else 0
    return Working(
        kind="cast",
        name=row.name,
        targets=tuple(subject.id for subject in subjects),
        modifier=request.modifier,
        unwilling=tuple(s.id for s in subjects if _unwilling(scene, person, s, row, consent)),
        actions=stowing + actions_for(book, person, row),
        strikes=row.effect.bolt > 0,
        last_mep=last,
    )


def _free_hands(scene: Table, person: Person, row: Spell) -> int:
    """Returns the Actions that it takes. Between fights nobody counts hands."""
    held = [name for name in (person.kit.main, person.kit.off) if name]
    if not (held and scene.fighting(person)):
        return 0
    names, answer = listed(held, "and"), "stow"
    if not aiming.on_orders(scene, person):
        prompt = Text("{} needs empty hands, and {} holds {}.", row.name, person, names)
        choices = [
            Choice("stow", f"Put away ({plural(len(held), 'Action')})"),
            Choice("drop", "Drop (free)"),
        ]
        masked = secret_if(person.npc, prompt, Text("{} is about to work magic.", person))
        answer = scene.ask(person, f"hands holding {names}", masked, choices)
    scene.put(kit.empty_handed(person, dropped=answer == "drop"))
    scene.note(person, "{} {} {}.", person, "drops" if answer == "drop" else "puts away", names)
    return len(held) if answer == "stow" else 0


def finish(scene: Table, person: Person, task: Working, slot: Slot | None) -> None:
    """The roll, on the last Action."""
    book, first = scene.book, len(scene.events)
    row = next((r for r in known.mastered(book, person.training) if r.name == task.name), None)
    if not isinstance(row, Power):
        raise Refusal(f"{person.name} no longer knows {task.name}.")
    if _require_able(scene, person, row) and not task.last_mep:
        raise Refusal(f"{row.name} would now take the last MEP.")
    subjects = [scene[who] for who in task.targets]
    if len(subjects) == 1:
        require_alive(scene, subjects[0])
    number, consent = _read_modifier(book, row, task.modifier)
    unwilling = [each for each in subjects if _unwilling(scene, person, each, row, consent)]
    attempt = magic_roll(book, person, row)
    attempt = changed(attempt, bonus=attempt.bonus.plus(number, "modifier"))
    result = attempt.roll(scene, person, "casting roll", *unwilling)
    ladder = [*known.lower_talents(book, row), row] if isinstance(row, Talent) else [row]
    reached = [each for each in ladder if each.tn <= result.total and not result.natural_one]
    works = reached[-1] if reached else None

    told = magic_verdict(result, row.tn)
    if works and works is not row:
        told = Text("it falls back to **{}**", works.name)
    others = [subject for subject in subjects if subject.id != person.id]
    on = Text(" on {}", joined(others, ", ")) if others else ""
    verb = "casts" if isinstance(row, Spell) else "executes"
    scene.say("{} {} {}{}: {}", person, verb, row.name, on, told)
    scene.detail("{}", magic_working(book, person, attempt, result, row.tn))
    energy.spend(scene, person, row.mep if works else 1)
    if works and works.effect.bolt:
        victim, bolt = subjects[0], works.effect.bolt
        hit = aiming.shoot(
            scene, person, victim, works.name, MAGICAL_STRIKE, bolt, task.modifier, slot
        )
        _take_hold(scene, person, works, subjects * hit, [], result.total)
    elif works:
        _take_hold(scene, person, works, subjects, unwilling, result.total)
    if person.hidden and not others:
        scene.keep_secret(first)


def _unwilling(scene: Table, person: Person, subject: Person, row: Power, consent: str) -> bool:
    if subject.id == person.id:
        return False
    if consent and not subject.training.quiescent:
        return consent == UNWILLING
    return row.hostile or subject.training.quiescent or outcomes.opposed(scene, person, subject)


def _take_hold(
    scene: Table,
    person: Person,
    row: Power,
    subjects: list[Person],
    unwilling: list[Person],
    mfr: int,
) -> None:
    family, effect = row.path if isinstance(row, Talent) else "", row.effect
    if row.concentration:
        states.break_concentration(scene, person)
    # Where the caster's attention is all that lasts, the timer is theirs alone.
    seconds = 0 if row.concentration and not effect.lingers else row.seconds
    affected = []
    for subject in subjects:
        if row.hostile:
            states.provoke(scene, person, subject)
        if subject not in unwilling or outcomes.shortfall(scene, person, subject, mfr):
            outcomes.apply(scene, person, subject, row.name, effect, seconds, family)
            affected.append(subject)
    if affected and row.concentration:
        _concentrate(scene, person, row, affected, mfr)
    if affected and effect.reveals_skills:
        levels = figures(scene.book, affected[0]).levels()
        gleaned = {key: base for key, (base, total) in levels.items() if base > 0 and total <= mfr}
        scene.put(with_magic(scene[person.id], gleaned=gleaned))
    if affected and not (effect.modifiers or effect.bolt or effect.damage or effect.heals):
        scene.detail("{}", row.about)


def _concentrate(
    scene: Table, person: Person, row: Power, affected: list[Person], mfr: int
) -> None:
    own = next((each for each in scene[person.id].effects if each.name == row.name), None)
    marker = own or Effect(row.name, seconds=row.seconds)
    marker = replace(marker, flags=(*marker.flags, kinds.CONCENTRATING))
    if own:
        effects = tuple(marker if each is own else each for each in scene[person.id].effects)
        scene.put(replace(scene[person.id], effects=effects))
    else:
        states.bestow(scene, person, marker)
    others = tuple(each.id for each in affected if each.id != person.id and row.effect.lingers)
    held = Concentration(power=row.name, result=mfr, tn=row.tn, targets=others)
    scene.put(with_magic(scene[person.id], concentration=held))
