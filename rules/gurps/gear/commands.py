"""`/gear`: readying, reloading and putting away weapons and armour."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.combat.turns import is_down
from rules.core.gear import trade as shared
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Gear, GearVerb
from rules.core.text.names import Names, fold, listed
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.entries import with_entry
from rules.gurps.character.model import (
    Build,
    CarriedArmour,
    CarriedWeapon,
    GameScene,
    GurpsCharacter,
)
from rules.gurps.character.stats import changed_dr, stats_of, with_book_figures
from rules.gurps.gear.ammunition import reload, shots_left, wants_loading
from rules.gurps.gear.inventory import INVENTORY, tradable, unpack_armour, with_sheet_figures
from rules.gurps.gear.stacks import Belonging, in_use, name_of, unnumbered
from rules.gurps.health.crippling import crowded_out, hand_problem, usable_hands
from rules.gurps.health.hindrances import take_turn


def belongings(book: Book, build: Build, verb: str = "") -> Names[Belonging]:
    """The character's belongings that a `/gear` verb could apply to."""
    found = tradable(book, build)
    if verb == "reload":
        loadable = [s for s in stats_of(book, build).strikes if shots_left(s) is not None]
        # Orders can list a reload for after the shot that is still in the weapon.
        spent = {s.weapon.name for s in list(filter(wants_loading, loadable)) or loadable}
        found = [weapon for weapon in build.weapons if weapon.name in spent]
    elif verb in _OWN_VERBS:
        wanted, weapons = verb in ("stow", "remove"), verb in ("equip", "stow")
        kinds = (CarriedWeapon, CarriedArmour) if weapons else CarriedArmour
        found = [
            each
            for each in found
            if isinstance(real := with_sheet_figures(build, each), kinds) and in_use(real) == wanted
        ]
    return Names("item", ((name_of(belonging), belonging) for belonging in found))


def item_name(book: Book, build: Build, typed: str) -> str:
    """What was typed, less the use that a list shows after a weapon, as in `Axe (Swung)`."""
    if any(fold(name_of(each)) == fold(typed) for each in tradable(book, build)):
        return typed
    named = (s for s in stats_of(book, build).strikes if fold(s.label) == fold(typed))
    return next((strike.weapon.name for strike in named), typed)


def _find(scene: GameScene, character: GurpsCharacter, request: Gear) -> Belonging:
    if not fold(request.item):
        raise Refusal("Name the item.")
    every = belongings(scene.book, character.build)
    fitting = belongings(scene.book, character.build, request.verb)
    likely = fitting if fitting.matches(request.item) else every
    return fitting.get(request.item) or every.get(request.item) or likely.find(request.item)


def _ready_or_put_away(scene: GameScene, request: Gear) -> None:
    """Equip, stow, wear or remove something, which takes a turn."""
    character = scene[request.who]
    found, on = _find(scene, character, request), request.verb in ("equip", "wear")
    belonging = with_sheet_figures(character.build, found)
    if isinstance(belonging, str):
        raise Refusal(
            f"{belonging} has no figures of its own, so there is nothing to {request.verb}. "
            + INVENTORY.unlisted_advice
        )
    if in_use(belonging) == on:
        raise Refusal(f"{belonging.name} is already {'in use' if on else 'put away'}.")
    if (
        on
        and isinstance(belonging, CarriedWeapon)
        and (problem := hand_problem(scene.book, character, belonging))
    ):
        raise Refusal(problem)
    if on and isinstance(belonging, CarriedArmour):
        _require_no_double(character, belonging)
    # Only a GM gets here for someone who is down, and they have no turn to spend.
    if not is_down(scene, character):
        character = take_turn(scene, character)
    build = character.build
    if isinstance(belonging, CarriedWeapon):
        weapon = replace(belonging, ready=on)
        hands = usable_hands(character)
        stowed = crowded_out(scene.book, build, weapon, character.last_strike, hands) if on else []
        others = tuple(replace(w, ready=False) if w.name in stowed else w for w in build.weapons)
        build = replace(build, weapons=with_entry(others, weapon))
        label = next(
            (
                s.label
                for s in stats_of(scene.book, build).strikes_by_name.get(belonging.name) or []
            ),
            "",
        )
        if on and scene.fighting(character) and not with_book_figures(scene.book, weapon).shield:
            character = replace(character, last_strike=label)
        verb = f"puts away {listed(stowed, 'and')}, and readies" if stowed else "readies"
        if stowed and hands == 1:
            verb = f"has only one good hand, so {verb}"
        scene.note(character, "{} {} {}.", character, verb if on else "puts away", belonging.name)
        if on:
            _warn_if_untrained(scene, character, build, belonging.name)
    else:
        if isinstance(found, str):
            build = unpack_armour(build, found)
            belonging = build.armour[len(character.build.armour)]
        build = replace(build, armour=with_entry(build.armour, replace(belonging, on=on)))
        now = changed_dr(stats_of(scene.book, character.build), stats_of(scene.book, build))
        dr = secret_if(character.npc, Text(": DR is now {}", now))
        scene.note(
            character,
            "{} {} {}{}.",
            character,
            "puts on" if on else "takes off",
            belonging.name,
            dr,
        )
    scene.put(replace(character, build=build))


def _require_no_double(character: GurpsCharacter, armour: CarriedArmour) -> None:
    """Nobody wears two of one thing, unless their GCS sheet did."""
    build, name = character.build, fold(unnumbered(armour.name))
    worn, on_sheet = (
        [piece.name for piece in pieces if piece.on and fold(unnumbered(piece.name)) == name]
        for pieces in (build.armour, build.saved.armour if build.saved else ())
    )
    if worn and len(worn) >= len(on_sheet):
        raise Refusal(f"{character.name} already wears {worn[0]}. Take it off with /gear remove.")


def _warn_if_untrained(
    scene: GameScene, character: GurpsCharacter, build: Build, weapon: str
) -> None:
    stats = stats_of(scene.book, build)
    strikes = [strike for strike in stats.strikes if strike.weapon.name == weapon]
    if strikes and all(stats.is_untrained_in(strike.use) for strike in strikes):
        skill, level = strikes[0].use.skill, strikes[0].level
        line = Text("{} lacks the skill {}, and uses it at {}.", character, skill, level)
        scene.detail("{}", secret_if(character.npc, line))


_OWN_VERBS: dict[GearVerb, Callable[[GameScene, Gear], None]] = {
    "equip": _ready_or_put_away,
    "stow": _ready_or_put_away,
    "wear": _ready_or_put_away,
    "remove": _ready_or_put_away,
    "reload": lambda scene, request: reload(scene, scene[request.who], request.item),
}
GEAR_VERBS = (*shared.VERBS, *_OWN_VERBS)


def gear(scene: GameScene, request: Gear) -> None:
    if request.verb in ("equip", "stow", "drop", "give", "sell"):
        item = item_name(scene.book, scene[request.who].build, request.item)
        request = replace(request, item=item)
    if request.verb in _OWN_VERBS:
        refuse_unused(request, f"In this game, /gear {request.verb}", "how")
    shared.play(scene, request, INVENTORY, _OWN_VERBS)
