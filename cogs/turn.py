"""The buttons of a turn's prompt that need more choices: Attack, Cast, Move and the like."""

from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from cogs.runtime.exchange import Exchange
from cogs.runtime.forms import form_answers, open_form
from cogs.runtime.routing import control
from cogs.ui.long_menus import page_asked, paged, part_of, start_asked, without_start
from cogs.ui.messages import (
    MOST_OPTIONS,
    PRIMARY,
    Button,
    Menu,
    MenuOption,
    Message,
    Row,
    control_id,
    in_rows,
)
from cogs.ui.reports import deliver, offer_buttons, refuse
from cogs.ui.unsaid import with_words, words_on
from rules.core.text.pages import Blank
from rules.core.text.render import Text, render
from rules.errors import OutOfAmmunition, Refusal
from rules.service.turns import attack_menu, turn_forms, turn_offers
from rules.service.turns.attack_menu import AttackChoice
from rules.service.turns.turn_buttons import stamp_for_form
from rules.service.turns.turn_offers import LONGEST_VALUE

MOST_TARGET_BUTTONS = 6
# Their menu also needs room to type another, to go on to more, and for one that is not chosen.
MOST_MODIFIERS = MOST_OPTIONS - 3
# The value of the option that opens a form to type in.
TYPE_IT = "\u270e"
_MOVED_ON = "Someone has acted since you opened this, so nothing was done. Your choices are kept."


@dataclass(frozen=True, slots=True)
class Chosen:
    """The attack form as it stands. The weapon and mode are codes, which its buttons' ids hold.
    The range and modifiers are read back from the message's own menus."""

    stamp: int
    weapon: str = ""
    mode: str = ""
    range: str = ""
    modifiers: tuple[str, ...] = ()
    # The name of a long menu, and where the part of it to show starts.
    scrolled: tuple[str, int] = ("", 0)

    @classmethod
    def on(cls, here: Exchange, stamp: int, weapon: str, mode: str) -> "Chosen":
        distance, modifiers = here.ticked("range"), here.ticked("modifiers")
        return cls(stamp, weapon, mode, "".join(distance), tuple(modifiers))

    def id(self, action: str, *more: object) -> str:
        return control_id(action, self.stamp, self.weapon, self.mode, *more)

    def scroll(self, menu: str, values: Sequence[str]) -> "Chosen":
        return replace(self, scrolled=(menu, start_asked(values) or 0))

    def start(self, menu: str) -> int:
        return self.scrolled[1] if self.scrolled[0] == menu else 0


@control("attack")
async def _attack(here: Exchange, stamp: int) -> None:
    await _show_form(here, Chosen(stamp), anew=True)


@control("attackwith")
async def _attack_with(here: Exchange, stamp: int, weapon: str) -> None:
    await _show_form(here, Chosen(stamp, weapon))


@control("weapon")
async def _weapon(here: Exchange, stamp: int) -> None:
    chosen = Chosen.on(here, stamp, "".join(without_start(here.values)), "")
    await _show_form(here, chosen.scroll("weapon", here.values))


@control("mode")
async def _mode(here: Exchange, stamp: int, weapon: str) -> None:
    chosen = Chosen.on(here, stamp, weapon, "".join(without_start(here.values)))
    await _show_form(here, chosen.scroll("mode", here.values))


@control("terms")
async def _terms(here: Exchange, stamp: int, weapon: str, mode: str, menu: str) -> None:
    chosen = Chosen.on(here, stamp, weapon, mode).scroll(menu, here.values)
    values = [value for value in without_start(here.values) if value != TYPE_IT]
    if menu == "range":
        chosen = replace(chosen, range="".join(values))
    elif menu == "modifiers":
        chosen = replace(chosen, modifiers=tuple(values))
    else:
        distance, modifiers = ("".join(here.answers.get(key, ())) for key in ("range", "modifier"))
        counts = Counter(filter(None, map(str.strip, modifiers.split(","))))
        # A menu cannot list one value twice, so `-2, -2` stays together as one choice.
        parts = [", ".join([part] * count) for part, count in counts.items()]
        chosen = replace(chosen, range=distance.strip(), modifiers=tuple(parts))
        if len(parts) > MOST_MODIFIERS or max(map(len, [distance, *parts])) > LONGEST_VALUE:
            raise Refusal("That is too long for this form. Use /attack.")
    if TYPE_IT not in here.values:
        await _show_form(here, chosen)
        return
    blanks = [
        Blank("range", "Range", chosen.range, "A distance with its unit, such as 20 m"),
        Blank("modifier", "Modifiers", ", ".join(chosen.modifiers), "With commas, such as -2, +1"),
    ]
    await open_form(here, "Range and modifiers", chosen.id("terms", "typed"), blanks)


def _one_of(prompt: str, key: str, among: list[AttackChoice], chosen: str, start: int) -> list[Row]:
    options = [MenuOption(one.code, one.label, chosen=one.code == chosen) for one in among]
    return [Menu(prompt, key, part_of(options, start))] if len(options) > 1 else []


def _any_of(
    offered: list[tuple[str, str]], chosen: list[str], other: str, start: int
) -> list[MenuOption]:
    """What is offered, with whatever was typed, and a way to type something else."""
    labels = {value: value for value in chosen} | {value: label for label, value in offered}
    options = [MenuOption(value, label, chosen=value in chosen) for value, label in labels.items()]
    return [MenuOption(TYPE_IT, other), *part_of(options, start, MOST_OPTIONS - 1)]


async def _show_form(
    here: Exchange, chosen: Chosen, page: int | None = None, *, anew: bool = False, note: str = ""
) -> None:
    """With a `page`, the targets are shown as a menu however few they are."""
    context = await here.read()
    stamp = stamp_for_form(context, chosen.stamp)
    chosen = replace(chosen, stamp=stamp)
    menu = attack_menu.menu_for(context, stamp, chosen.weapon)
    weapons, modes = control_id("weapon", stamp), control_id("mode", stamp, chosen.weapon)
    rows = _one_of(
        "Weapon: as last time, or in hand",
        weapons,
        menu.weapons,
        chosen.weapon,
        chosen.start("weapon"),
    )
    rows += _one_of("Mode: the usual", modes, menu.modes, chosen.mode, chosen.start("mode"))
    # A message has five rows. The range can still be typed if a sixth target needs its row.
    crowded = len(rows) == 2 and len(menu.targets) == MOST_TARGET_BUTTONS
    if chosen.range or (menu.ranges and not crowded):
        ranges = _any_of(
            menu.ranges,
            [chosen.range] * bool(chosen.range),
            "Type a distance…",
            chosen.start("range"),
        )
        rows.append(Menu("Range: as it stands", chosen.id("terms", "range"), ranges, least=0))
    modifiers = _any_of(
        menu.modifiers,
        list(chosen.modifiers),
        "Type a number or a distance…",
        chosen.start("modifiers"),
    )
    key = chosen.id("terms", "modifiers")
    rows.append(Menu("Modifiers: none", key, modifiers, MOST_OPTIONS, least=0))
    several = attack_menu.strikes_several(context, menu, chosen.weapon, chosen.mode)
    rows += _target_rows(chosen, menu.targets, 5 - len(rows), page, several=several)
    text = Text(
        "Whom does {} attack?\n-# Change what you need to. Choosing a target rolls the attack.",
        menu.fighter,
    )
    shown = f"{note}\n{render(text, gm=True)}".lstrip()
    message = Message(with_words(shown, words_on(here.interaction)), rows=rows, private=True)
    await (here.send(message) if anew else here.update(message))


def _target_rows(
    chosen: Chosen, targets: list[tuple[int, str]], room: int, page: int | None, *, several: bool
) -> list[Row]:
    if page is None and len(targets) <= min(MOST_TARGET_BUTTONS, 5 * room - several):
        buttons = [Button(label, chosen.id("strike", who), PRIMARY) for who, label in targets]
        buttons += [Button("Several at once…", chosen.id("strike", 0))] * several
        return in_rows(buttons, max(2, -(-len(buttons) // room)))
    options = paged([MenuOption(str(who), label) for who, label in targets], page or 0)
    prompt, most = ("Targets: one or several", MOST_OPTIONS) if several else ("Target", 1)
    return [Menu(prompt, chosen.id("strike", 0), options, most)]


@control("strike")
async def _strike(here: Exchange, stamp: int, weapon: str, mode: str, target: int) -> None:
    chosen = Chosen.on(here, stamp, weapon, mode)
    page = page_asked(here.values) if target or here.values else 0
    if page is not None:
        await _show_form(here, chosen, page)
        return
    if stamp_for_form(await here.read(), stamp) != stamp:
        await _show_form(here, chosen, note=_MOVED_ON)
        return
    if not all(value.isascii() and value.isdigit() for value in here.values):
        raise Refusal("Choose targets from one page of the list, or name them with /attack.")
    targets = [target] if target else list(map(int, here.values))
    terms = chosen.range, ", ".join(chosen.modifiers), words_on(here.interaction)
    async with ammunition_choices(here):
        report = await here.change(attack_menu.attack, stamp, weapon, mode, targets, *terms)
        await deliver(here, report)


@asynccontextmanager
async def ammunition_choices(here: Exchange) -> AsyncIterator[None]:
    """If an attack is refused for want of ammunition, offer to reload or to use another weapon."""
    try:
        yield
    except OutOfAmmunition as refusal:
        ways = attack_menu.without_ammunition(await here.read(), refusal)
        if ways is None:
            raise
        reload = Button("Reload", control_id("offer", ways.stamp, "reload", refusal.who), PRIMARY)
        buttons = [reload] * ways.can_reload + [
            Button(f"Attack with {one.value}", control_id("attackwith", ways.stamp, one.code))
            for one in ways.weapons
        ]
        await refuse(here, refusal, in_rows(buttons)[:5])


@control("offers")
async def _offers(here: Exchange, stamp: int) -> None:
    context = await here.read()
    stamp = stamp_for_form(context, stamp)
    fighter = turn_forms.fighter_up(context, stamp)
    buttons = offer_buttons(stamp, turn_offers.offers(context.scene(), fighter), fighter.id)
    text = Text("{} can also do these.", fighter)
    await here.send(Message(render(text, gm=True), rows=[buttons], private=True))


@control("offer")
async def _offer(here: Exchange, stamp: int, kind: str, who: int) -> None:
    if kind == "reload":
        say = words_on(here.interaction)
        await deliver(here, await here.change(turn_forms.reload, stamp, who, say))
        return
    context = await here.read()
    if kind == "door" and (door := turn_forms.only_door(context, stamp, who)):
        await deliver(here, await here.change(turn_forms.submit, stamp, kind, who, {kind: [door]}))
        return
    now = stamp_for_form(context, stamp)
    form = turn_forms.form_for(context, now, kind, who)
    former_id, form_id = (control_id("offered", at, kind, form.who) for at in (stamp, now))
    await open_form(here, form.title, form_id, form.fields, former_id=former_id)


@control("offered")
async def _offered(here: Exchange, stamp: int, kind: str, who: int) -> None:
    context = await here.read()
    now = stamp_for_form(context, stamp)
    # If their turn is over, there is no form to open again.
    turn_forms.fighter_up(context, now, who)
    async with form_answers(here, control_id("offer", stamp, kind, who)) as answers:
        if now != stamp:
            raise Refusal(_MOVED_ON)
        await deliver(here, await here.change(turn_forms.submit, stamp, kind, who, answers))
