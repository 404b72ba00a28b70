"""Changes to a character that work alike in every system."""

import re
from typing import Any

from msgspec.structs import replace

from rules.core.character.effects import (
    ALL_ROLLS,
    describe_new_effect,
    parse_duration,
    with_effect,
    without_effect,
)
from rules.core.character.model import LONGEST_NOTES, MOST_XP, Character, Effect
from rules.core.combat.turns import announce_end, starting_now
from rules.core.requests import Award, SetDefence, SetEffect, SetField, whole_number
from rules.core.scene import AnyScene
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.marks import WORDS
from rules.core.text.names import Names, among, clean_name, fold, listed, one_line
from rules.core.text.render import Erasable, Text, joined, secret_if
from rules.core.text.thousands import without_group_commas
from rules.core.text.values import refuse_plus
from rules.errors import Refusal

SHARED_FIELDS = ("description", "notes", "xp")
_STANDING_WORDS = {
    "best": "defends in whichever way should hurt least",
    "none": "makes no defence",
    "ask": "chooses a defence against each attack",
    "dodge": "dodges whenever possible",
    "parry": "parries whenever possible",
    "block": "blocks whenever possible",
}
_FIGURE = re.compile(r"(.+?) *[:=] *(.+)|(.+?) +([+−-]?\d.*)|(\S+) +(.+)")
MOST_FIELD_WORDS = 4
# Names that share this many first letters are near misses, as Stun and Stunned are.
_ALIKE = 4
# Where the next figure starts in `init 5 dodge 6`, but not a damage type as in `2d+1 cut`.
_NEXT_FIGURE = re.compile(r"(?<=\d) +(?=[^\W\d]+(?: *[:=] *| +)[+−-]?\d)")


def award(scene: AnyScene, request: Award) -> None:
    unit = scene.system.xp_unit
    if not request.amount:
        raise Refusal(f"Give an amount of {unit}: a negative one takes some back.")
    verb = "Awarded" if request.amount > 0 else "Took back"
    reason = Text(": {}", request.reason) if request.reason else "."
    scene.say("{} **{}**{}", verb, scene.system.xp_words(abs(request.amount)), reason)
    for who in request.targets:
        _set_xp(scene, scene[who], scene[who].xp + request.amount)


def _set_xp(scene: AnyScene, character: Character, xp: int) -> None:
    words = scene.system.xp_words
    if not 0 <= xp <= MOST_XP:
        raise Refusal(f"{character.name} has {words(character.xp)}; that would make it {xp:,}.")
    scene.put(replace(character, xp=xp))
    scene.say("{}", secret_if(character.npc, Text("{} has {}.", character, words(xp))))
    scene.system.awarded(scene, scene[character.id])


def set_field(scene: AnyScene, request: SetField) -> None:
    character = scene[request.who]
    match fold(request.field):
        case "notes" | "note":
            _set_text(scene, character, "notes", request.value)
        case "description" | "appearance":
            _set_text(scene, character, "description", request.value)
        case "name":
            raise Refusal("Change a name with /character rename.")
        case "xp":
            scene.require_trust("change XP")
            refuse_plus(request.value)
            if (xp := whole_number(request.value)) is None:
                raise Refusal("XP is a whole number, such as 120.")
            _set_xp(scene, character, xp)
        case _:
            scene.system.rules[SetField](scene, request)


def _set_text(scene: AnyScene, character: Character, field: str, typed: str) -> None:
    text = "" if typed.strip() == "-" else one_line(typed)
    if len(text) > LONGEST_NOTES:
        raise Refusal(f"The {field} can have at most {LONGEST_NOTES} characters.")
    changes: dict[str, Any] = {field: text}
    scene.put(replace(character, **changes))
    say, detail = (scene.tell, scene.tell) if field == "notes" else (scene.say, scene.detail)
    say("{}'s {}: {}", character, field, Erasable(text, character.id, WORDS) if text else "none")
    if old := getattr(character, field):
        detail("-# In place of: {}", Erasable(old, character.id, WORDS))


def set_figures(scene: AnyScene, character: Character, figures: str) -> None:
    """Apply `init 5, dodge 6` as edits, which only the GM reads."""
    pieces = split_list(without_group_commas(figures), names_with_commas(scene.book))
    parts = [part for piece in pieces for part in _NEXT_FIGURE.split(piece)]
    parts = scene.system.group_figures(scene.book, parts)
    edits = [_read_figure(scene, character, part) for part in parts]
    # Attributes go first, so that one typed later does not move a figure that comes from it.
    edits.sort(key=lambda edit: not scene.system.is_attribute(edit[0]))
    with scene.events.secret():
        for field, value in edits:
            set_field(scene, SetField(who=character.id, field=field, value=value))


def _read_figure(scene: AnyScene, character: Character, typed: str) -> tuple[str, str]:
    if not (match := _FIGURE.fullmatch(typed)):
        raise Refusal(
            f"“{typed}” needs a name and a value. Write figures like this: "
            f"{scene.system.example_figures}"
        )
    field, value = filter(None, match.groups())
    if whole_number(value) is not None:
        return field, value
    # Nothing marks the end of the field in `fights on yes`, and the marks in `talent Heal: One`
    # are the name's own. The longest known field wins.
    words, book = typed.split(), scene.book
    for count in range(min(len(words) - 1, MOST_FIELD_WORDS), 0, -1):
        start, rest = " ".join(words[:count]), " ".join(words[count:]).lstrip(":= ")
        if not (match[5] or any(getattr(book, section).get(rest) for section in book.sections())):
            continue
        offered = scene.system.suggest(scene, "field", character, start, {})
        if any(fold(each if isinstance(each, str) else each[1]) == fold(start) for each in offered):
            return start, rest
    return field, value


def set_defence(scene: AnyScene, request: SetDefence) -> None:
    if request.standing not in scene.system.standing_defences:
        choices = listed(scene.system.standing_defences)
        raise Refusal(f"This game's rules have no such choice. Choose {choices}.")
    for who in request.targets:
        scene.put(replace(scene[who], defence=request.standing))
    words = _STANDING_WORDS[request.standing]
    for npc in (False, True):
        if them := [scene[who] for who in request.targets if scene[who].npc is npc]:
            each = "each of " if len(them) > 1 else ""
            line = Text("From now on {}{} {}.", each, joined(them, ", "), words)
            scene.say("{}", secret_if(npc, line))


def effect_kinds(scene: AnyScene) -> Names[str]:
    return among("kind of roll", (ALL_ROLLS, *scene.system.effect_kinds))


def set_effect(scene: AnyScene, request: SetEffect) -> None:
    if request.remove:
        _remove_effect(scene, request)
        return
    seconds = scene.system.round_seconds
    applies = split_list(request.applies, scene.system.effect_kinds) or [ALL_ROLLS]
    kinds = map(effect_kinds(scene).find, applies)
    if request.applies and not request.amount:
        raise Refusal("Give the modifier too, such as modifier:-2.")
    effect = Effect(
        clean_name(request.name),
        dict.fromkeys(kinds, request.amount) if request.amount else {},
        seconds=parse_duration(request.duration, seconds) if request.duration else None,
    )
    # The rules know their own effects by their spelling.
    known = {fold(name): name for name in scene.system.named_effects(scene.book)}
    key, labelled = fold(effect.name), []
    caused = scene.system.is_caused_effect(scene.book, effect.name)
    for who in request.targets:
        old = next((each for each in scene[who].effects if fold(each.name) == key), None)
        given = replace(effect, name=old.name if old else known.get(key, effect.name))
        stored = starting_now(scene, scene[who], given)
        if old and (old.flags or old.family or old.by or (caused and old.modifiers)):
            stored = _amended(old, stored)
            given = given if given.seconds else stored
        elif key not in known:
            labelled.append(scene[who])
        scene.put(character := with_effect(scene[who], stored))
        scene.note(
            character, "{}: {}", character, describe_new_effect(character, given, stored, seconds)
        )
    if labelled and caused:
        scene.tell(
            "“{}” is only a label on {}{}. It has its rules only when it comes about in play.",
            effect.name,
            joined(labelled, ", "),
            ", with your modifier" if effect.modifiers else "",
        )
    elif labelled and not effect.modifiers:
        _warn_of_label(scene, effect.name)


def _amended(old: Effect, typed: Effect) -> Effect:
    """An effect of the rules with the GM's changes. A modifier alone leaves its time as it is."""
    seconds = old.seconds if typed.modifiers and typed.seconds is None else typed.seconds
    return replace(old, modifiers=old.modifiers | typed.modifiers, seconds=seconds)


def _warn_of_label(scene: AnyScene, name: str) -> None:
    """Tell the GM if a name looks as though the rules would act on it, but they will not."""
    known = scene.system.named_effects(scene.book)
    start = fold(name)[:_ALIKE]
    if near := [one for one in known if fold(one)[:_ALIKE] == start]:
        scene.tell("“{}” is only a label. The rules act on {}.", name, listed(near))
    elif state := next((one for one in scene.system.kept_states if one[:_ALIKE] == start), ""):
        scene.tell(
            "“{}” is only a label. The rules keep their own track of who is {}.", name, state
        )


def _remove_effect(scene: AnyScene, request: SetEffect) -> None:
    targets: list[Any] = [scene[who] for who in request.targets]
    present = dict.fromkeys(effect.name for target in targets for effect in target.effects)
    name = among("effect on them", present).find(request.name)
    for target in targets:
        for effect in target.effects:
            if fold(effect.name) == fold(name):
                scene.put(without_effect(scene[target.id], effect.name))
                announce_end(scene, target, effect)
