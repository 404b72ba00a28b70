"""Whether a server's stored game can be played: for `roundkeeper check`, and for imports."""

import pkgutil
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from typing import Any, get_args

import msgspec

import rules.service
from rules.core import engine
from rules.core.catalogue.book import Rulebook
from rules.core.character.model import Character
from rules.core.combat.fight import MOST_COMBATANTS, Fight, Play
from rules.core.files.character_file import form_of, from_form
from rules.core.game import AnySystem
from rules.core.gear.loot import require_few
from rules.core.map import on_demand as maps
from rules.core.options import SHARED_OPTIONS
from rules.core.requests import Proceed
from rules.core.text.names import clean_name
from rules.dice.source import SeededSource
from rules.errors import Refusal
from rules.service.characters import building, sheet_pages, sheets
from rules.service.characters.managing import MOST_CHARACTERS
from rules.service.context import Caller, Context
from rules.service.homebrew.books import key_of
from rules.service.journal import entries
from rules.service.play import boards
from rules.service.prepared import library, trials
from rules.service.setup import MOST_GMS
from rules.service.storage import pictures
from rules.service.storage.documents import (
    CHARACTER,
    DRAFT,
    FIGHT,
    KINDS,
    PLAYER,
    SETTINGS,
    STASH,
    TEMPLATE,
    Kind,
    Settings,
)
from rules.service.storage.store import ERASED, Entry, Snapshot, State, Store
from rules.service.storage.transaction import Transaction
from rules.service.turns import prompts, timing
from rules.systems import SYSTEMS

_STATES = get_args(State)


@cache
def all_kinds() -> dict[str, Kind[Any]]:
    """A kind registers itself when the module that defines it is imported."""
    for module in pkgutil.walk_packages(rules.service.__path__, f"{rules.service.__name__}."):
        import_module(module.name)
    return KINDS


def problems(snapshot: Snapshot, store: Store, *, untrusted: bool = False) -> list[str]:
    """What is wrong with a stored game. `untrusted` also applies a character file's limits."""
    found = list(_undecodable(snapshot))
    if found:
        return found
    caller = Caller(snapshot.server, 0, 0, manager=True)
    context = Context(Transaction(snapshot, 0), caller, store, SeededSource(0), 0)
    # In stages, since each would only repeat the faults of the one before.
    for tests_of in (_settings, _books, partial(_characters, untrusted=untrusted), _fights):
        if found := [f"{what}: {why}" for what, test in tests_of(context) if (why := _fault(test))]:
            return found
    return []


async def picture_problems(snapshot: Snapshot, store: Store) -> list[str]:
    found = []
    for key in snapshot.documents.get(pictures.PICTURE.name, {}):
        content = (await store.pictures(snapshot.server, [key])).get(key)
        if content is None:
            found.append(f"picture {key}: its bytes are missing")
        elif pictures.id_of(content) != key:
            found.append(f"picture {key}: it is damaged")
    return found


def entry_problem(entry: Entry) -> str:
    def read() -> None:
        _require(entry.state in _STATES, "its state is unknown")
        entries.lines_of(entry)
        replay = entries.replay_of(entry)
        for change in (*replay.changes, *(replay.basis or ())) if replay else ():
            bodies = (change.before, change.after) if change.checksum is None else ()
            for body in filter(None, map(entries.body_of, bodies)):
                all_kinds()[change.kind].decode(body)

    why = _fault(read)
    return why and f"log entry {entry.id}: {why}"


def _fault(test: Callable[[], object]) -> str:
    """Why a test fails, if it does. Any error from a damaged document is a finding."""
    try:
        test()
    except (Refusal, msgspec.DecodeError) as error:
        return " ".join(str(error).split())[:300]
    except Exception as error:
        return f"the rules cannot use it ({type(error).__name__})"
    return ""


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


def _undecodable(snapshot: Snapshot) -> Iterator[str]:
    for name, documents in snapshot.documents.items():
        kind = all_kinds().get(name)
        for key, document in documents.items():
            why = _fault(partial(kind.value, document)) if kind else "its kind is unknown"
            if not why and (getattr(document.value, "owner", 0) != document.owner):
                why = "it is filed under the wrong owner"
            if why:
                yield f"{name} {key}: {why}"


Tests = Iterator[tuple[str, Callable[[], object]]]


def _settings(context: Context) -> Tests:
    options = [*SHARED_OPTIONS, *(o for system in SYSTEMS.values() for o in system.options)]
    choices = {option.key: option.choices for option in options}

    def test(settings: Settings) -> None:
        _require(not settings.system or settings.system in SYSTEMS, "its system is unknown")
        _require(len(settings.gms) <= MOST_GMS, "it names too many GMs")
        for key, value in settings.options.items():
            _require(value in choices.get(key, ()), f"the option {key} has no such choice")

    for key, settings in context.tx.all(SETTINGS).items():
        yield f"settings {key}", partial(test, settings)
    for key, player in context.tx.all(PLAYER).items():
        yield f"player {key}", partial(_require, key == player.owner, "it is someone else's")


def _books(context: Context) -> Tests:
    for system in SYSTEMS.values():
        yield f"homebrew for {system.title}", partial(context.scene, system)
        yield f"what is prepared for {system.title}", partial(trials.require_sound, context, system)
    for kind in library.BOTH:
        for key, saved in context.tx.all(kind.kind).items():
            filed = saved.system in SYSTEMS and key == key_of(
                SYSTEMS[saved.system], saved.entry.name
            )
            yield f"{kind.noun} {key}", partial(_require, filed, "it is filed under the wrong key")


def _with_retired_rows(context: Context, system: AnySystem) -> Rulebook:
    """The rulebook with removed homebrew restored, since characters may still have it."""
    book = context.book(system)
    revived = {
        section: {
            key: msgspec.structs.replace(row, retired=False)
            for key, row in rows.items()
            if not (row.retired and key in book.built_in()[section])
        }
        for section, rows in book.homebrew.items()
    }
    return book.with_rows(revived) if revived else book


def _characters(context: Context, *, untrusted: bool) -> Tests:
    books = cache(partial(_with_retired_rows, context))

    def test(key: int, character: Character) -> None:
        _require(key == character.id, "it is filed under the wrong id")
        _require(character.owner or character.npc, "it has no player")
        clean_name(character.name)
        character = CHARACTER.throwaway(character)
        if untrusted:
            # First, so that an absurd figure is refused before anything is worked out from it.
            system = SYSTEMS[character.system]
            from_form(system, books(system), form_of(system, books(system), character))
        sheets.sheet(context, character)
        sheet_pages.part(context, character, sheet_pages.SUMMARY)

    characters = context.tx.all(CHARACTER)
    for key, character in characters.items():
        yield f"character {key} ({character.name[:60]})", partial(test, key, character)
    for template in context.tx.all(TEMPLATE).values():
        yield f"the template {template.name[:60]}", partial(test, 0, template)
    for key, stash in context.tx.all(STASH).items():
        filed = key == key_of(SYSTEMS[stash.system])
        yield "the stash", partial(_require, filed, "it is filed under the wrong game")
        yield "the stash", partial(test, 0, stash)
    for owner, count in Counter(character.owner for character in characters.values()).items():
        few = count <= MOST_CHARACTERS or owner in (0, ERASED)
        yield f"player {owner}", partial(_require, few, f"over {MOST_CHARACTERS} characters")
    for key, draft in context.tx.all(DRAFT).items():
        builder = context.at(Caller(context.caller.server, 0, draft.owner))
        yield f"draft {key}", partial(building.show, builder, key)


def _fights(context: Context) -> Tests:
    every = context.tx.all(FIGHT)
    fighting = Counter(who for fight in every.values() for who in fight.combatants)

    def test(channel: int, fight: Fight) -> None:
        _require(fight.system in SYSTEMS, "its system is unknown")
        _require(len(fight.combatants) <= MOST_COMBATANTS, "it has too many combatants")
        _require(fight.round > 0 or not (fight.round or fight.slots), "its Round is impossible")
        for who in fight.combatants:
            _require(who in context.characters, f"combatant {who} does not exist")
            _require(context.characters[who].system == fight.system, f"{who} is of another system")
            _require(fighting[who] == 1, f"combatant {who} is in two fights")
        question = fight.question
        awaited = [*(slot.who for slot in fight.slots), fight.paused, question and question.who]
        for waited in filter(None, awaited):
            _require(waited in fight.combatants, f"it waits for {waited}, who is not in it")
        _require(all(slot.who and slot.rank for slot in fight.slots), "a turn has no place")
        _require(not question or question.choices, "its question has no answers")
        require_few(fight.loot)
        there = context.elsewhere(channel)
        if fight.map:
            maps.editing.require_playable(there.scene())
        boards.draw(there, gm=True, ambushed=False)
        prompts.prompt_for(there.scene(), timing.board_of(there))
        if fight.round:
            engine.play(there.scene(), Play(Proceed(), by_gm=True), most_orders=0)

    for channel, fight in every.items():
        yield f"the fight in channel {channel}", partial(test, channel, fight)
