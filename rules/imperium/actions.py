"""`/action`: aiming, first aid, escaping, repairs and the like."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.character.effects import with_effect, without_effect
from rules.core.character.model import Effect
from rules.core.combat.turns import condition
from rules.core.map import distances
from rules.core.mechanics.unused_options import ACTION_EXTRAS, Extra, allow_only, refuse_unused
from rules.core.requests import Act, Step
from rules.core.text.names import Names, listed
from rules.core.text.render import Text, joined, plural, secret_if
from rules.errors import Refusal
from rules.imperium import harm, inventory, movement, rounds, skills
from rules.imperium.armour import armour_of
from rules.imperium.book import Book
from rules.imperium.checks import attempt, check_terms, find_trait, skill_trait
from rules.imperium.figures import IMMOBILISED, states
from rules.imperium.rolls import Stage, roll_dice
from rules.imperium.rows.modifiers import Modifier
from rules.imperium.trooper import MELEE, MISSILE, Mark, Trooper

ESCAPING = -50
FREE = "takes no turn"
POSTURE, COVER = rounds.POSITIONS


def _patient(scene: Stage, request: Step) -> Trooper:
    return scene.target_or_self(request, "Name one target at a time.")


def _aim(scene: Stage, request: Act) -> None:
    trooper, target = scene[request.who], _patient(scene, request)
    if target.id != trooper.id:
        refuse_unused(request, "Aiming at someone", "detail")
    armed = any(w.thrown_as or not w.melee for _, _, w in inventory.weapons(scene.book, trooper))
    if not (armed or trooper.talents):
        raise Refusal(f"{trooper.name} has nothing to aim.")
    rounds.take_turn(scene, request, MISSILE)
    trooper, declared = scene[trooper.id], target.id == trooper.id
    aim = Mark(rounds.round_of(scene, trooper), 0 if declared else target.id)
    scene.put(replace(trooper, bout=replace(trooper.bout, aim=aim)))
    at = Text("covers {}", request.detail or "a spot") if declared else Text("aims at {}", target)
    bonus = scene.book.modifier_for("aimed").points.get("missile_attacker", 0)
    scene.note(
        trooper, "{} {}: {:+} to the next shot, and no dodge until then.", trooper, at, bonus
    )


def _bind(scene: Stage, request: Act) -> None:
    patient = _patient(scene, request)
    if not patient.wounds or condition(scene, patient).dead:
        raise Refusal(
            f"{patient.name} has no bleeding wound to bind. To help them heal, use Treat."
        )
    if not rounds.take_turn(scene, request, MELEE):
        return
    patient, healer = scene[patient.id], scene[request.who]
    whose = "their own" if patient.id == healer.id else Text("{}'s", patient)
    if scene.fighting(healer) or scene.fighting(patient):
        scene.put(replace(patient, wounds=patient.wounds[1:]))
        rest = f" {len(patient.wounds) - 1} still open." if patient.wounds[1:] else ""
        rest_shown = secret_if(patient.npc, rest)
        scene.note(healer, "{} binds {} worst wound.{}", healer, whose, rest_shown)
        return
    # Each takes a Round, in which those not yet bound go on bleeding.
    lost = sum(place * bleeds for place, bleeds in enumerate(patient.wounds))
    scene.put(harm.drain(replace(patient, wounds=()), lost))
    scene.say("{} binds {} wounds in {}.", healer, whose, plural(len(patient.wounds), "Round"))
    if lost:
        harm.report(scene, patient, lost, "bleeding damage meanwhile")


def treat(scene: Stage, request: Step, skill: str = "", modifier: str = "") -> None:
    book, healer, patient = scene.book, scene[request.who], _patient(scene, request)
    if condition(scene, patient).dead or not {"Con", "Body"} & patient.lost.keys():
        raise Refusal(f"{patient.name} has no wounds that treatment could help.")
    if patient.treated:
        raise Refusal(f"{patient.name} has had today's treatment. It tells at the next /rest.")
    kits = [
        (owner, at, row.heals - item.used)
        for owner in (healer, patient)
        for at, item, row in inventory.equipment(book, owner)
        if row.heals and item.used < row.heals
    ]
    if not kits:
        raise Refusal("Treatment needs a med-kit with something left in it.")
    medical = [skill_trait(book, healer, row.name) for row in book.skills if row.treats]
    trait = find_trait(book, healer, skill) if skill else max(medical, key=lambda t: t.value)
    if not (trait.skill and {trait.skill.name, *trait.skill.adds_to} & {t.name for t in medical}):
        raise Refusal(f"Treat with {listed(t.name for t in medical)}.")
    terms = check_terms(book, healer, trait, modifier)
    if not rounds.take_turn(scene, request, MELEE):
        return
    if attempt(scene, healer, trait.name, terms).success:
        owner, at, store = kits[0]
        points = min(roll_dice(scene, healer, "Treatment", "D6"), store)
        scene.put(inventory.change(scene[owner.id], at, used=owner.items[at].used + points))
        scene.put(replace(scene[patient.id], treated=points))
        scene.say("{} will regain **{}** more with the day's recovery.", patient, points)


def _escape(scene: Stage, request: Act) -> None:
    book, trooper = scene.book, scene[request.who]
    if IMMOBILISED not in states(trooper):
        raise Refusal(f"Nothing is holding {trooper.name}.")
    hold = next(e for e in trooper.effects if IMMOBILISED in states(replace(trooper, effects=(e,))))
    cuffs = book.equipment[hold.name].restraint if hold.name in book.equipment else None
    trait = find_trait(book, trooper, "Str" if cuffs else "Agl")
    terms = check_terms(book, trooper, trait, request.modifier)
    terms.append(("escaping", cuffs.to_break if cuffs else ESCAPING))
    if not rounds.take_turn(scene, request, MELEE):
        return
    if attempt(scene, trooper, "Escape", terms).success:
        freed = without_effect(scene[trooper.id], hold.name)
        scene.put(harm.set_free(freed) if hold.name == harm.ENTANGLED.name else freed)
        if cuffs:
            points = roll_dice(scene, trooper, "Wrists", cuffs.damage)
            harm.suffer(scene, trooper, points, None, "damage")


def _clean(scene: Stage, request: Act) -> None:
    trooper = scene[request.who]
    dirty = [at for at, item in enumerate(trooper.items) if item.jammed or item.fouling]
    if not dirty:
        raise Refusal(f"{trooper.name} has no fouled or broken weapon.")
    if request.detail:
        dirty = [inventory.find_item(scene.book, trooper, request.detail, dirty)]
    at = max(dirty, key=lambda at: trooper.items[at].jammed)
    if rounds.take_turn(scene, request, MELEE):
        scene.put(inventory.change(scene[trooper.id], at, jammed=False, fouling=0))
        scene.note(trooper, "{} puts the {} in order.", trooper, trooper.items[at].name)


def _pick_up(scene: Stage, request: Act) -> None:
    trooper = scene[request.who]
    fallen = [at for at, item in enumerate(trooper.items) if item.away]
    if not fallen:
        raise Refusal(f"{trooper.name} has thrown or dropped nothing.")
    if request.detail:
        fallen = [inventory.find_item(scene.book, trooper, request.detail, fallen)]
    if rounds.take_turn(scene, request, MELEE):
        scene.put(inventory.change(scene[trooper.id], fallen[0], away=0))
        scene.note(trooper, "{} picks up the {}.", trooper, trooper.items[fallen[0]].name)


def damaged_armour(book: Book, trooper: Trooper) -> list[int]:
    return [at for at, item in enumerate(trooper.items) if item.wear and armour_of(book, item)]


def _repair(scene: Stage, request: Act) -> None:
    book, smith, owner = scene.book, scene[request.who], _patient(scene, request)
    if scene.fighting(smith):
        raise Refusal("Armour is repaired after the fight.")
    if owner.npc and not smith.npc and not scene.by_gm:
        raise Refusal("Ask the GM to have an NPC's armour repaired.")
    damaged = damaged_armour(book, owner)
    if request.detail and damaged:
        damaged = [inventory.find_item(book, owner, request.detail, damaged)]
    if not damaged:
        raise Refusal(f"{owner.name} has no damaged armour.")
    at = next((at for at in damaged if not owner.items[at].repaired), None)
    if at is None:
        raise Refusal("That has had its repair. It can have another after the next fight.")
    trait = skill_trait(book, smith, book.skill_for("armour_repair").name)
    roll = attempt(scene, smith, trait.name, check_terms(book, smith, trait, request.modifier))
    share = 90 if roll.face == 1 else 60 if roll.critical else 30 if roll.success else 0
    item = owner.items[at]
    mended = item.wear * share // 100
    scene.put(inventory.change(owner, at, wear=item.wear - mended, repaired=True))
    if not share:
        scene.say("{}'s {} is no better.", owner, item.name)
        return
    figures = secret_if(owner.npc, Text(": **{}** of {} Body", mended, item.wear))
    scene.say("{}'s {} regains {}% of its loss{}.", owner, item.name, share, figures)


def _close_in(scene: Stage, request: Act) -> None:
    trooper = scene[request.who]
    slot = rounds.require_turn(scene, trooper)
    if slot is None or slot.rank[0] == MELEE or rounds.this_round(scene, trooper).made:
        raise Refusal("That is for someone who is up in the missile phase, and has not yet fired.")
    rounds.put_off(scene, trooper, slot, None)


def _move(scene: Stage, request: Act) -> None:
    if move := distances.move_in(scene, request):
        movement.move(scene, move)
    elif rounds.take_turn(scene, request, MELEE):
        trooper = scene[request.who]
        whom = joined([scene[who] for who in request.targets], ", ")
        about = Text(" ({})", whom) if request.targets else ""
        scene.note(trooper, "{} uses their turn: {}{}", trooper, request.detail or "moving", about)


def _leave(trooper: Trooper, family: str, *names: str) -> Trooper:
    kept = (e for e in trooper.effects if e.family != family and e.name.title() not in names)
    return replace(trooper, effects=tuple(kept))


def _posture(name: str, words: str) -> Callable[[Stage, Act], None]:
    def take_posture(scene: Stage, request: Act) -> None:
        trooper = _leave(scene[request.who], POSTURE, "Kneeling", "Prone")
        scene.put(with_effect(trooper, Effect(name, family=POSTURE)) if name else trooper)
        scene.note(trooper, "{} {}.", trooper, words)

    return take_posture


def covers(book: Book) -> Names[Modifier]:
    rows = [row for row in book.modifiers if {"cover", "concealment"} & row.points.keys()]
    return Names("cover", [(name, row) for row in rows for name in (row.name, *row.aliases)])


def _take_cover(scene: Stage, request: Act) -> None:
    if not request.detail:
        raise Refusal(f"Give the detail too: {listed(covers(scene.book).search(''))}.")
    trooper, row = scene[request.who], covers(scene.book).find(request.detail)
    scene.put(with_effect(trooper, Effect(row.name, family=COVER)))
    scene.note(trooper, "{} is behind {}.", trooper, row.name)


def _leave_cover(scene: Stage, request: Act) -> None:
    scene.put(trooper := _leave(scene[request.who], COVER))
    scene.note(trooper, "{} is in the open.", trooper)


def _treat(scene: Stage, request: Act) -> None:
    treat(scene, request, request.detail, request.modifier)


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    about: str
    rule: Callable[[Stage, Act], None]
    aliases: tuple[str, ...] = ()
    takes: tuple[Extra, ...] = ()


ACTIONS = (
    Action("Aim", "a Round, for a better shot", _aim, takes=("target", "detail")),
    Action("Declared Fire", "aim at a spot", _aim, takes=("target", "detail")),
    Action("Bind Wound", "stop one wound bleeding", _bind, ("First Aid", "Bandage"), ("target",)),
    Action("Treat", "once a day, to speed healing", _treat, ("Medical Treatment",), ACTION_EXTRAS),
    Action("Escape", "from a net, a grip or cuffs", _escape, ("Break Free",), ("modifier",)),
    Action("Take Cover", FREE, _take_cover, takes=("detail",)),
    Action("Leave Cover", FREE, _leave_cover),
    Action("Kneel", FREE, _posture("Kneeling", "kneels")),
    Action("Go Prone", FREE, _posture("Prone", "goes prone"), ("Lie Down",)),
    Action("Stand Up", FREE, _posture("", "stands up")),
    Action("Close In", "choose in the melee phase", _close_in, ("Wait for Melee",)),
    Action("Pick Up", "what was thrown or dropped", _pick_up, takes=("detail",)),
    Action(
        "Clean Weapon", "if fouled or broken", _clean, ("Clear Jam", "Repair Weapon"), ("detail",)
    ),
    Action("Repair Armour", "once after each fight", _repair, ("Repair Armor",), ACTION_EXTRAS),
    Action(
        "Move",
        "or anything else that takes the turn",
        _move,
        ("Other", "Run"),
        ("target", "detail"),
    ),
)
BY_NAME = Names("action", [(name, row) for row in ACTIONS for name in (row.name, *row.aliases)])


def available(scene: Stage, trooper: Trooper) -> list[Action]:
    """For autocomplete: only what could do something now."""
    if IMMOBILISED in states(trooper):
        return [action for action in ACTIONS if action.rule is _escape]
    fighting = scene.fighting(trooper)
    useless: dict[object, bool] = {
        _escape: True,
        _clean: not any(item.jammed or item.fouling for item in trooper.items),
        _pick_up: not any(item.away for item in trooper.items),
        _close_in: not fighting,
        _move: not fighting,
        _repair: fighting,
    }
    return [action for action in ACTIONS if not useless.get(action.rule)]


def medical_skills(book: Book, trooper: Trooper) -> list[str]:
    return [key for key in skills.known(book, trooper) if skills.row_of(book, key).treats]


def act(scene: Stage, request: Act) -> None:
    action = BY_NAME.find(request.name)
    allow_only(request, action.name, action.takes)
    # Positions can be taken up before the first Round.
    if not (action.about == FREE and scene.fight and not scene.fight.round):
        rounds.require_turn(scene, scene[request.who], bodily=action.rule is not _escape)
    action.rule(scene, request)
