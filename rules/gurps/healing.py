"""First Aid, rest, and the GM's healing."""

from msgspec.structs import replace

from rules.core.character.effects import DAY, MINUTE, duration_words
from rules.core.character.rest import begin_rest
from rules.core.combat import turns
from rules.core.requests import Act, Heal, Rest
from rules.core.text.names import among
from rules.core.text.render import Text, joined, secret_if
from rules.errors import Refusal
from rules.gurps import rolls
from rules.gurps.checks import announce
from rules.gurps.figures import figures, fp_left, is_dead, qp_left
from rules.gurps.hero import Hero, Table
from rules.gurps.skills import untrained_level
from rules.gurps.wounds import health, track

RECOVERY_SECONDS = 10 * MINUTE
MOST_DAYS_SHOWN = 7
HEAL_KINDS = among("thing to heal", ("wounds", "QP", "FP"))


def mended(hero: Hero, wounds: int = 1) -> Hero:
    return replace(hero, wounds=max(hero.wounds - wounds, 0), carried=0, unconscious=0)


def first_aid(scene: Table, hero: Hero, request: Act) -> None:
    book, patient = scene.book, scene[request.targets[0]] if request.targets else hero
    if scene.fighting(hero) or scene.fighting(patient):
        raise Refusal("First Aid comes after the fight. A GM closes it with /init end.")
    hero, _ = turns.use_turn(scene, hero)
    if is_dead(patient, figures(book, patient.build)):
        raise Refusal(f"{patient.name} is beyond First Aid.")
    if not (patient.wounds or patient.carried or patient.unconscious):
        raise Refusal(f"{patient.name} is unhurt. Name the patient as the target.")
    if patient.tended:
        raise Refusal(f"{patient.name} has had their one First Aid roll. A day of rest may help.")
    own = figures(book, hero.build)
    name, level = own.best_in("first aid") or (
        "First Aid" if hero.npc else "First Aid (untrained)",
        untrained_level(own.scores, "IQ/E") or 0,
    )
    terms = rolls.modifier_terms(book, request.modifier)
    terms += rolls.hindrances(book, hero, "checks", wounds=False)
    result = announce(scene, hero, rolls.Test(name, level, terms), "first aid")
    scene.put(replace(mended(patient) if result.success else patient, tended=True))
    _report(scene, patient)


def _report(scene: Table, before: Hero, deed: str = "") -> None:
    hero = scene[before.id]
    own = figures(scene.book, hero.build)
    pools = [
        f"{qp_left(hero, own)}/{own.qp} QP" if before.qp_spent else "",
        f"{fp_left(hero, own)}/{own.fp} FP" if before.fp_lost else "",
    ]
    numbers = joined([track(hero, own), *([] if is_dead(hero, own) else pools)], ", ")
    woke = " wakes" if before.unconscious and not hero.unconscious else deed
    shown = secret_if(hero.npc, Text(" ({})", numbers))
    scene.note(hero, "{}{}: {}{}", hero, woke, health(hero, own), shown)


def heal(scene: Table, request: Heal) -> None:
    kind = HEAL_KINDS.find(request.kind) if request.kind else ""
    for who in request.targets:
        hero = before = scene[who]
        own = figures(scene.book, hero.build)
        amount = scene.amount(hero, "healing", request.amount) if request.amount else None
        if kind == "QP" or (not kind and amount is None):
            spent = 0 if amount is None else max(min(hero.qp_spent, own.qp) - amount, 0)
            hero = replace(hero, qp_spent=spent)
        if kind == "FP" or (not kind and amount is None):
            lost = 0 if amount is None else max(min(hero.fp_lost, own.fp) - amount, 0)
            hero = replace(hero, fp_lost=lost)
        if kind in ("", "wounds") and amount is None:
            hero = replace(mended(hero, hero.wounds), dead=False, tended=False, rested=0)
        elif kind in ("", "wounds") and amount and not is_dead(hero, own):
            hero = mended(hero, amount)
        scene.put(hero)
        _report(scene, before, "" if is_dead(hero, own) else " is healed")
        if is_dead(hero, own):
            scene.tell("To bring {} back, use /heal with no amount.", hero)


def rest(scene: Table, request: Rest) -> None:
    begin_rest(scene, request)
    for who in request.targets:
        before, first = scene[who], len(scene.events)
        turns.pass_time(scene, before, request.seconds)
        hero = scene[who]
        if not is_dead(hero, figures(scene.book, hero.build)):
            hero = replace(hero, unconscious=max(hero.unconscious - request.seconds, 0))
            if request.complete:
                hero = _heal_by_day(scene, _recover(scene, hero, request.seconds), request.seconds)
            else:
                hero = replace(hero, rested=0, recovering=0)
            scene.put(hero)
        _report(scene, before)
        scene.move_up(first)
        if hero.hidden:
            scene.keep_secret(first)


def _recover(scene: Table, hero: Hero, seconds: int) -> Hero:
    own = figures(scene.book, hero.build)
    points, spare = divmod(hero.recovering + seconds, RECOVERY_SECONDS)
    spent = max(min(hero.qp_spent, own.qp) - points, 0)
    lost = max(min(hero.fp_lost, own.fp) - points, 0)
    return replace(hero, qp_spent=spent, fp_lost=lost, recovering=spare if spent or lost else 0)


def _heal_by_day(scene: Table, hero: Hero, seconds: int) -> Hero:
    days, spare = divmod(hero.rested + seconds, DAY)
    for day in range(1, days + 1):
        if not (hero.wounds or hero.carried):
            break
        test = rolls.Test("HT", hero.build.ht)
        result = rolls.roll(scene, hero, "healing", test)
        if day <= MOST_DAYS_SHOWN:
            rolls.show(scene, hero, test, result, f"Day {day}: HT")
        if not result.total:
            break
        if day == MOST_DAYS_SHOWN + 1:
            scene.detail("Later days are rolled the same way.")
        hero = mended(hero) if result.success else hero
    if not (hero.wounds or hero.carried):
        return replace(hero, rested=0)
    if spare:
        scene.detail("Next healing roll after {} more of rest.", duration_words(DAY - spare))
    return replace(hero, rested=spare)
