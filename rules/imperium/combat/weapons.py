"""Choosing an attack's weapon and mode: the one named, the one in hand, or else the best."""

from msgspec.structs import replace

from rules.core.character.model import derived
from rules.core.combat.fight import Slot
from rules.core.requests import Attack
from rules.core.text.names import listed
from rules.errors import Advice, OutOfAmmunition, Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.character.model import MELEE, GameScene, ImperiumCharacter, Turn
from rules.imperium.character.stats import damage_bonus, strength
from rules.imperium.combat import attack_forms, firing, rounds
from rules.imperium.combat.attack_forms import AttackForm, twice_average
from rules.imperium.combat.modes import MODES, Mode, read_mode
from rules.imperium.combat.strike_roll import str_shortfall, strike_skill
from rules.imperium.gear import ammunition, inventory
from rules.imperium.health.armour import total_av
from rules.maths import half_up

UNUSABLE = ("gone", "spent", "too weak")
NEW_TURN = Turn()


def choose_form(scene: GameScene, request: Attack, slot: Slot | None) -> AttackForm:
    """Decide what an attack is made with.

    This may change the load of a bow or sling, so read the attacker from the scene again
    afterwards.
    """
    book, character = scene.book, scene[request.who]
    turn = rounds.this_round(scene, character) if slot else NEW_TURN
    mode = read_mode(request.mode or (turn.mode if turn.made and not request.weapon else ""))
    if turn.made and turn.dual:
        if (main := inventory.held(character)) is None:
            raise Refusal(f"{character.name} no longer holds a pair.", Advice(to_pass=True))
        first = attack_forms.item_form(book, character, main)
        form = attack_forms.dual_form(book, character, first, turn.made)
        _require_pair(book, character, request, (main, form.off_hand_at))
    else:
        if request.weapon:
            form = attack_forms.named_form(book, character, turn, request.weapon)
            if form.mode.other and not mode.other:
                mode = replace(mode, other=form.mode.other)
        elif turn.made:
            form = _same_form(book, character, turn)
            if mode.other and form.item and not (request.mode or form.weapon.melee):
                # The load is already chosen, and gives way to plain shots if it has run out.
                mode = replace(mode, other="")
        else:
            form = default_form(scene, character, request.targets, slot, mode)
        if mode.flags or mode.other:
            form = _in_mode(scene, character, form, mode, named=bool(request.weapon))
    form.mode = mode
    if mode.flags and (unfit := mode.flags.difference(modes_for(book, form))):
        raise Refusal(
            f"{form.weapon.name} cannot be used that way. {_mode_advice(book, form, unfit)}"
        )
    form.multiple = _damage_multiple(book, character, form)
    return form


def _require_pair(
    book: Book, character: ImperiumCharacter, request: Attack, pair: tuple[int, int | None]
) -> None:
    """A dual attack goes on with the two weapons that began it."""
    names = [character.items[at].name for at in pair if at is not None]
    if request.weapon:
        item = attack_forms.named_form(book, character, NEW_TURN, request.weapon).item
        if item is None or item.name not in names:
            raise Refusal(
                f"{character.name} is attacking with a pair this Round.",
                Advice("Leave out the weapon.", to_pass=True),
            )


def _same_form(book: Book, character: ImperiumCharacter, turn: Turn) -> AttackForm:
    if turn.using == attack_forms.NATURAL:
        return attack_forms.natural_form(book, character, turn)
    at = inventory.held(character)
    if at is not None and character.items[at].name == turn.using:
        return attack_forms.item_form(book, character, at)
    return attack_forms.named_form(book, character, turn, turn.using)


def default_form(
    scene: GameScene,
    character: ImperiumCharacter,
    targets: tuple[int, ...],
    slot: Slot | None,
    mode: Mode,
) -> AttackForm:
    """What they attack with when nothing is named: their last choice if it suits, or the best."""
    book = scene.book
    # Area fire can only mean a gun, even when it is too late to shoot.
    late = slot is not None and slot.rank[0] == MELEE and "area" not in mode.flags
    close = late or "subdue" in mode.flags
    at = inventory.held(character, "off hand") if "off hand" in mode.flags else None
    if at is None and character.fight_state.unarmed and not mode.flags - {"subdue"}:
        return attack_forms.unarmed_form(book, character, NEW_TURN, character.fight_state.unarmed)
    at = inventory.held(character) if at is None else at
    if at is not None:
        form, item = attack_forms.item_form(book, character, at), character.items[at]
        fits = form.weapon.melee or not close or (form.weapon.stun and slot is None)
        # Only a weapon that has left the hand gives way to another, and not for another throw.
        if fits and (item.on_ground < item.count or "throw" in mode.flags):
            return form
    off = None if mode.flags else inventory.wielded(character)
    if off is not None and off != at and off in _usable_weapons(scene, character, close=close):
        return attack_forms.item_form(book, character, off)
    return best_form(scene, character, targets, close=close)


def best_form(
    scene: GameScene, character: ImperiumCharacter, targets: tuple[int, ...], *, close: bool
) -> AttackForm:
    """The usable weapon or unarmed attack that should hurt the first target most."""
    book = scene.book
    usable = _usable_weapons(scene, character, close=close) if character.items else ()
    if not (usable or attack_forms.is_martial_artist(book, character)):
        return attack_forms.natural_form(book, character, NEW_TURN)
    av = total_av(book, scene[targets[0]]) if targets else 0
    favourites = _best_choice_cache(book, character)
    if (usable, av) not in favourites:
        favourites[usable, av] = _best_choice(book, character, usable, av)
    best = favourites[usable, av]
    if isinstance(best, int):
        return attack_forms.item_form(book, character, best)
    return attack_forms.unarmed_form(book, character, NEW_TURN, best)


def _usable_weapons(
    scene: GameScene, character: ImperiumCharacter, *, close: bool
) -> tuple[int, ...]:
    book, now = scene.book, rounds.round_of(scene, character)
    return tuple(
        at
        for at, item, weapon in inventory.weapons(book, character)
        # Nobody should lob a grenade, or waste a flare, without asking to.
        if weapon.melee or not (close or weapon.radius or weapon.grenades or weapon.group == "tool")
        if firing.readiness(book, character, item, weapon, now) not in UNUSABLE
    )


@derived
def _best_choice_cache(
    book: Book, character: ImperiumCharacter
) -> dict[tuple[tuple[int, ...], int], int | str]:
    return {}


def _best_choice(
    book: Book, character: ImperiumCharacter, usable: tuple[int, ...], av: int
) -> int | str:
    """The index of the weapon, or the name of the unarmed attack, that does most against this
    AV."""
    choices = [attack_forms.natural_form(book, character, NEW_TURN)]
    if attack_forms.is_martial_artist(book, character):
        plain = (row for row in book.manoeuvres if not row.throws)
        choices += [attack_forms.manoeuvre_form(book, character, row, None) for row in plain]
    choices += [attack_forms.item_form(book, character, at) for at in usable]
    best = max(choices, key=lambda form: _expected_damage(book, character, form, av))
    return best.using if best.at is None else best.at


def _in_mode(
    scene: GameScene, character: ImperiumCharacter, form: AttackForm, mode: Mode, *, named: bool
) -> AttackForm:
    book = scene.book
    if "throw" in mode.flags and form.at is not None:
        form = attack_forms.item_form(book, character, form.at, thrown=True)
    wanted = mode.other or ("throw" if "throw" in mode.flags and form.at is None else "")
    if "cut line" in mode.flags and not wanted:
        loads = ammunition.loads(book, form.weapon)
        wanted = next((r.name for r in book.ammunition if r.cuts_line and loads.get(r.name)), "")
    if wanted and book.manoeuvres.matches(wanted) and (form.weapon.melee or not named):
        manoeuvre = book.manoeuvres.find(wanted)
        if named and form.manoeuvre and form.manoeuvre is not manoeuvre:
            raise Refusal(f"Choose either {form.manoeuvre.name} or {manoeuvre.name}.")
        base = form if named and not form.manoeuvre else None
        form = attack_forms.manoeuvre_form(book, character, manoeuvre, base)
    elif wanted:
        loads = ammunition.loads(book, form.weapon)
        if form.at is None or form.weapon.melee or not loads.matches(wanted):
            raise Refusal(f"There is no mode called “{wanted}”. {_mode_advice(book, form)}")
        if (load := loads.find(wanted)) != character.items[form.at].load:
            if form.weapon.shots:
                raise Refusal(f"Load it first: /gear reload how:{load or ammunition.STANDARD}.")
            scene.put(character := ammunition.select_load(character, form.at, load))
            form = attack_forms.item_form(book, character, form.at)
    return attack_forms.dual_form(book, character, form, 0) if "dual" in mode.flags else form


def modes_for(book: Book, form: AttackForm) -> list[str]:
    weapon = form.weapon
    heavy = weapon.group in ("heavy", "heavy_beam", "launcher")
    in_one_hand = form.item is not None and weapon.one_handed
    fits = {
        "area": weapon.automatic or heavy or weapon.radius,
        "subdue": weapon.melee or weapon.stun,
        "dual": in_one_hand,
        "off hand": in_one_hand,
        "throw": weapon.thrown or weapon.thrown_as or (form.manoeuvre and form.manoeuvre.throws),
        "disarm": weapon.entangle and weapon.entangle.weapon,
        "slam-fire": weapon.slow_every,
        "slow-fire": weapon.slow_every,
        "vehicle": heavy,
        "cut line": form.load and form.load.cuts_line,
    }
    return [mode for mode in MODES if fits[mode]]


def _mode_advice(book: Book, form: AttackForm, but: frozenset[str] = frozenset()) -> str:
    modes = [mode for mode in modes_for(book, form) if mode not in but]
    return f"Choose {listed(modes)}, or leave mode out." if modes else "Leave mode out."


def _damage_multiple(book: Book, character: ImperiumCharacter, form: AttackForm) -> int:
    """What the damage is multiplied by: a stunner's setting, a rock's weight or metres thrown."""
    weapon, number = form.weapon, form.mode.number
    if weapon.settings or weapon.per_kg:
        most = weapon.settings or max(half_up(strength(book, character), 2), 1)
        if number is None:
            return half_up(most, 2) if weapon.settings else 1
        if not 1 <= number <= most:
            what = f"a setting from 1 to {most}" if weapon.settings else "1 kg up to half of Str"
            raise Refusal(f"The {weapon.name} takes {what}.")
        return number
    if number is not None:
        raise Refusal(f"{weapon.name} has no setting or weight. Leave the number out of mode.")
    return form.multiple


def require_usable(
    scene: GameScene, character: ImperiumCharacter, form: AttackForm, state: firing.Readiness
) -> None:
    """Refuse a weapon that cannot be used now. For a spent one, name the others."""
    if state == "spent":
        book, now = scene.book, rounds.round_of(scene, character)
        others = [
            weapon.name
            for _, item, weapon in inventory.weapons(book, character)
            if firing.readiness(book, character, item, weapon, now) not in UNUSABLE
        ]
        choices = listed(dict.fromkeys([*others, *attack_forms.unarmed_names(book, character)]))
        raise OutOfAmmunition(
            f"Out of ammunition: {character.name} has none for the {form.weapon.name}. "
            f"Choose another weapon with Attack or /attack: {choices}.",
            character.id,
            form.weapon.name,
        )
    if form.item:
        firing.require_ready(state, character, form.item)


def _expected_damage(book: Book, character: ImperiumCharacter, form: AttackForm, av: int) -> int:
    """A rough score for an attack's damage in a Round, for choosing when none is named."""
    target = strike_skill(book, character, form)[1] + str_shortfall(book, character, form)
    damage = sum(map(twice_average, form.dice(book)))
    damage += twice_average(form.weapon.lingering.damage) if form.weapon.lingering else 0
    damage += 2 * damage_bonus(book, character) * form.weapon.damage_bonus
    # A critical may get through armour that stops an ordinary hit.
    through = max(damage - 2 * av, 0) + max(3 * damage // 2 - 2 * av, 0)
    return max(target, 1) * through * form.attacks + damage
