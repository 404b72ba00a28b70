"""`/action`: aiming, first aid, escaping, repairs and the like."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.character.effects import with_effect, without_effect
from rules.core.character.model import Effect
from rules.core.combat.turns import can_act
from rules.core.map import distances
from rules.core.mechanics.actions import ALL_OPTIONS, Action, ActionTable
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Act
from rules.core.text.names import Names, listed
from rules.core.text.pages import Choice
from rules.core.text.render import Text, joined, secret_if
from rules.errors import AfterTheFight, NothingToDo, Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.modifiers import Modifier
from rules.imperium.character.model import (
    MELEE,
    MISSILE,
    GameScene,
    ImperiumCharacter,
    TargetInRound,
)
from rules.imperium.checks.check import check_terms, find_trait, roll_check, skill_trait
from rules.imperium.checks.races import chase, race
from rules.imperium.checks.roll import roll_dice, sum_terms
from rules.imperium.combat import rounds
from rules.imperium.combat.between_turns import lose_trance
from rules.imperium.combat.range import move
from rules.imperium.gear import inventory
from rules.imperium.health import injury
from rules.imperium.health.armour import damaged_armour
from rules.imperium.health.first_aid import bind_wound, medical_skills, target_or_self, treat_action
from rules.imperium.health.wounds import ENTANGLED, IMMOBILISED, set_free, states

ESCAPE_PENALTY = -50
TAKES_NO_TURN = "takes no turn"
POSTURE, COVER = rounds.POSITIONS


def _aim(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    target = target_or_self(scene, request)
    if target.id != character.id:
        refuse_unused(request, "Aiming at someone", "detail")
    armed = any(w.thrown_as or not w.melee for _, _, w in inventory.weapons(scene.book, character))
    if not (armed or character.talents):
        raise Refusal(f"{character.name} has nothing to aim.")
    rounds.take_turn(scene, request, MISSILE)
    distances.require_sight(scene, character, target)
    character, declared = scene[character.id], target.id == character.id
    aim = TargetInRound(rounds.round_of(scene, character), 0 if declared else target.id)
    scene.put(replace(character, fight_state=replace(character.fight_state, aim=aim)))
    unnamed = Text("covers {}", request.detail) if request.detail else Text("takes aim")
    at = unnamed if declared else Text("aims at {}", target)
    bonus = scene.book.modifier_for("aimed").points.get("missile_attacker", 0)
    scene.note(
        character, "{} {}: {:+} to the next shot, and no dodge until then.", character, at, bonus
    )


def _escape(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    book = scene.book
    if IMMOBILISED not in states(character):
        raise NothingToDo(f"Nothing is holding {character.name}.")
    hold = next(
        e for e in character.effects if IMMOBILISED in states(replace(character, effects=(e,)))
    )
    cuffs = book.equipment[hold.name].restraint if hold.name in book.equipment else None
    trait = find_trait(book, character, "Str" if cuffs else "Agl")
    terms = check_terms(book, character, trait, request.modifier)
    terms.append(("escaping", cuffs.to_break if cuffs else ESCAPE_PENALTY))
    if not rounds.take_turn(scene, request, MELEE):
        return
    if roll_check(scene, character, "Escape", terms).success:
        freed = without_effect(scene[character.id], hold.name)
        scene.put(set_free(freed) if hold.name == ENTANGLED.name else freed)
        if cuffs:
            points = roll_dice(scene, character, "Wrists", cuffs.damage)
            injury.take_and_report(scene, character, points, None, "damage")


def _clean(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    dirty = [at for at, item in enumerate(character.items) if item.jammed or item.fouling]
    if not dirty:
        raise NothingToDo(f"{character.name} has no fouled or broken weapon.")
    if request.detail:
        dirty = [inventory.find_item(scene.book, character, request.detail, dirty)]
    at = max(inventory.in_use_first(character, dirty), key=lambda at: character.items[at].jammed)
    if rounds.take_turn(scene, request, MELEE):
        scene.put(inventory.change_item(scene[character.id], at, jammed=False, fouling=0))
        scene.note(character, "{} puts the {} in order.", character, character.items[at].name)


def _pick_up(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    fallen = [at for at, item in enumerate(character.items) if item.on_ground]
    if not fallen:
        raise NothingToDo(f"{character.name} has thrown or dropped nothing.")
    if request.detail:
        fallen = [inventory.find_item(scene.book, character, request.detail, fallen)]
    if rounds.take_turn(scene, request, MELEE):
        scene.put(inventory.change_item(scene[character.id], fallen[0], on_ground=0))
        scene.note(character, "{} picks up the {}.", character, character.items[fallen[0]].name)


def _repair(scene: GameScene, repairer: ImperiumCharacter, request: Act) -> None:
    book, owner = scene.book, target_or_self(scene, request)
    if scene.fighting(repairer):
        raise AfterTheFight("Armour is repaired after the fight.")
    if owner.npc and not repairer.npc and not scene.by_gm:
        raise Refusal("Ask the GM to have an NPC's armour repaired.")
    damaged = inventory.in_use_first(owner, damaged_armour(book, owner))
    if request.detail and damaged:
        name = owner.items[inventory.find_item(book, owner, request.detail, damaged)].name
        damaged = [at for at in damaged if owner.items[at].name == name]
    if not damaged:
        raise Refusal(f"{owner.name} has no damaged armour.")
    at = next((at for at in damaged if not owner.items[at].repaired), None)
    if at is None:
        raise Refusal("That has had its repair. It can have another after the next fight.")
    trait = skill_trait(book, repairer, book.skill_for("armour_repair").name)
    terms = check_terms(book, repairer, trait, request.modifier)
    if sum_terms(terms)[0] <= 1 and not scene.by_gm:
        prompt = Text(
            "{} needs a natural 01 in {}, and this is the only try that the {} gets until after "
            "the next fight.",
            repairer,
            trait.name,
            owner.items[at].name,
        )
        scene.ask(repairer, "repair", prompt, [Choice("yes", "Try anyway")])
    roll = roll_check(scene, repairer, trait.name, terms)
    share = 90 if roll.face == 1 else 60 if roll.critical else 30 if roll.success else 0
    item = owner.items[at]
    mended = item.wear * share // 100
    scene.put(inventory.change_item(owner, at, wear=item.wear - mended, repaired=True))
    if not share:
        scene.say("{}'s {} is no better.", owner, item.name)
        return
    figures = secret_if(owner.npc, Text(": **{}** of {} Body", mended, item.wear))
    scene.say("{}'s {} regains {}% of its loss{}.", owner, item.name, share, figures)


def _close_in(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    slot = rounds.require_turn(scene, character)
    if slot is None or slot.rank[0] == MELEE or rounds.this_round(scene, character).made:
        raise Refusal("That is for someone who is up in the missile phase, and has not yet fired.")
    rounds.wait_for_melee(scene, character, slot, None)


def _move(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    if moving := distances.move_in(scene, request):
        move(scene, moving)
    elif rounds.take_turn(scene, request, MELEE):
        character = scene[character.id]
        whom = joined([scene[who] for who in request.targets], ", ")
        about = Text(" ({})", whom) if request.targets else ""
        scene.note(
            character, "{} uses their turn: {}{}", character, request.detail or "moving", about
        )


def _without_position(character: ImperiumCharacter, family: str, *names: str) -> ImperiumCharacter:
    """Remove a posture or cover, by its family of effects or by name."""
    kept = (e for e in character.effects if e.family != family and e.name.title() not in names)
    return replace(character, effects=tuple(kept))


def _posture(name: str, words: str) -> Callable[[GameScene, ImperiumCharacter, Act], None]:
    def take_posture(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
        if states(character) & {"kneeling", "prone"} == {name.lower()} - {""}:
            raise NothingToDo(f"{character.name} is already {name.lower() or 'standing'}.")
        character = _without_position(character, POSTURE, "Kneeling", "Prone")
        scene.put(with_effect(character, Effect(name, family=POSTURE)) if name else character)
        scene.note(character, "{} {}.", character, words)

    return take_posture


def cover_names(book: Book) -> Names[Modifier]:
    rows = [row for row in book.modifiers if {"cover", "concealment"} & row.points.keys()]
    return Names("cover", [(name, row) for row in rows for name in (row.name, *row.aliases)])


def _take_cover(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    if not request.detail:
        raise Refusal(f"Give the detail too: {listed(cover_names(scene.book).search(''))}.")
    row = cover_names(scene.book).find(request.detail)
    if (cover := Effect(row.name, family=COVER)) in character.effects:
        raise NothingToDo(f"{character.name} is already behind {row.name}.")
    scene.put(with_effect(character, cover))
    scene.note(character, "{} is behind {}.", character, row.name)


def _leave_cover(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    if all(effect.family != COVER for effect in character.effects):
        raise NothingToDo(f"{character.name} is already in the open.")
    scene.put(character := _without_position(character, COVER))
    scene.note(character, "{} is in the open.", character)


def after_moving(scene: GameScene, mover: ImperiumCharacter) -> None:
    """Cover is left behind. A posture is not, which is easy to forget."""
    if posture := next((effect for effect in mover.effects if effect.family == POSTURE), None):
        scene.upkeep(
            mover, "-# {} is still {}. Stand Up takes no time.", mover, posture.name.lower()
        )
    if cover := next((effect for effect in mover.effects if effect.family == COVER), None):
        scene.put(mover := _without_position(mover, COVER))
        scene.note(mover, "-# {} has left {}. Take Cover again if there is any.", mover, cover.name)


def _end_trance(scene: GameScene, character: ImperiumCharacter, request: Act) -> None:
    if not character.fight_state.trance:
        raise NothingToDo(f"{character.name} is not in a trance.")
    lose_trance(scene, character)
    given = scene.combatant(character).orders
    if given and given.round > scene.current_fight.round + 1:
        scene.tell(
            "-# {} still has orders for Round {}. To act sooner on orders, give new ones.",
            character,
            given.round,
        )


def _fallen_items(scene: GameScene, character: ImperiumCharacter) -> list[str]:
    return [item.name for item in character.items if item.on_ground]


def _fouled_weapons(scene: GameScene, character: ImperiumCharacter) -> list[str]:
    return [item.name for item in character.items if item.jammed or item.fouling]


def _damaged_armour(scene: GameScene, character: ImperiumCharacter) -> list[str]:
    return [character.items[at].name for at in damaged_armour(scene.book, character)]


def _fighting(scene: GameScene, character: ImperiumCharacter) -> bool:
    return scene.fighting(character)


ACTIONS: ActionTable[ImperiumCharacter, Book] = ActionTable(
    Action(
        "Aim", "a Round, for a better shot", _aim, kind="preparation", takes=("target", "detail")
    ),
    Action("Declared Fire", "aim at a spot", _aim, kind="preparation", takes=("target", "detail")),
    Action(
        "Bind Wound",
        "stop one wound bleeding",
        bind_wound,
        aliases=("First Aid", "Bandage"),
        kind="first aid",
        takes=("target",),
    ),
    Action(
        "Treat",
        "one success a day speeds healing",
        treat_action,
        aliases=("Medical Treatment",),
        takes=ALL_OPTIONS,
        details=lambda scene, character: medical_skills(scene.book, character),
    ),
    Action(
        "Escape",
        "from a net, a grip or cuffs",
        _escape,
        aliases=("Break Free",),
        kind="escape",
        takes=("modifier",),
        useful=lambda _, character: IMMOBILISED in states(character),
    ),
    Action(
        "Take Cover",
        f"{TAKES_NO_TURN}; needs a detail, such as Half Cover",
        _take_cover,
        kind="position",
        takes=("detail",),
        needs=("listed detail",),
        details=lambda scene, _: cover_names(scene.book).search(""),
    ),
    Action("Leave Cover", TAKES_NO_TURN, _leave_cover, kind="position"),
    Action(
        "End Trance",
        f"{TAKES_NO_TURN}; the talent comes to nothing",
        _end_trance,
        aliases=("Break Trance",),
        open_to=lambda _, character: character.fight_state.trance,
    ),
    Action("Kneel", TAKES_NO_TURN, _posture("Kneeling", "kneels"), kind="position"),
    Action(
        "Go Prone",
        TAKES_NO_TURN,
        _posture("Prone", "goes prone"),
        aliases=("Lie Down",),
        kind="position",
    ),
    Action("Stand Up", TAKES_NO_TURN, _posture("", "stands up"), kind="position"),
    Action(
        "Close In",
        "choose in the melee phase",
        _close_in,
        aliases=("Wait for Melee",),
        useful=_fighting,
    ),
    Action(
        "Pick Up",
        "what was thrown or dropped",
        _pick_up,
        takes=("detail",),
        useful=_fallen_items,
        details=_fallen_items,
    ),
    Action(
        "Clean Weapon",
        "if fouled or broken",
        _clean,
        aliases=("Clear Jam", "Repair Weapon"),
        takes=("detail",),
        useful=_fouled_weapons,
        details=_fouled_weapons,
    ),
    Action(
        "Repair Armour",
        "once after each fight",
        _repair,
        aliases=("Repair Armor",),
        takes=ALL_OPTIONS,
        useful=lambda scene, character: not scene.fighting(character),
        details=_damaged_armour,
    ),
    Action(
        "Chase",
        "run down someone with a head start",
        chase,
        takes=ALL_OPTIONS,
        needs=("target",),
        useful=lambda scene, character: not scene.fighting(character),
        details=lambda *_: ("2 m", "5 m", "10 m", "50 m"),
    ),
    Action(
        "Race",
        "against others, over a distance",
        race,
        takes=ALL_OPTIONS,
        needs=("target",),
        useful=lambda scene, character: not scene.fighting(character),
        details=lambda *_: ("100 m", "400 m", "1000 m"),
    ),
    Action(
        "Move",
        "or anything else that takes the turn",
        _move,
        aliases=("Other", "Run"),
        kind="move",
        takes=("target", "detail"),
        useful=_fighting,
    ),
)


def _may_change_cover(
    scene: GameScene, action: Action[ImperiumCharacter, Book], request: Act
) -> bool:
    """Cover needs no turn of one's own, since the move that reaches it has ended the turn."""
    character = scene[request.who]
    return (
        action.rule in (_take_cover, _leave_cover)
        and can_act(scene, character)
        and not (rounds.surprised(scene, character) or IMMOBILISED in states(character))
        and not (scene.fight and scene.fight.question)
    )


def act(scene: GameScene, request: Act) -> None:
    action = ACTIONS.chosen(request)
    # Positions can be taken up before the first Round.
    early = action.kind == "position" and scene.fight and not scene.fight.round
    # A race or a chase is settled at once, apart from anybody's turn.
    apart = action.rule in (chase, race)
    # An Esper has no turn in which to end a trance.
    waking = action.rule is _end_trance and not (scene.fight and scene.fight.question)
    if not (early or apart or waking or _may_change_cover(scene, action, request)):
        rounds.require_turn(scene, scene[request.who], bodily=action.kind != "escape")
    action.perform(scene, request)
