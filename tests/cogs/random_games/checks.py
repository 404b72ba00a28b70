"""What must hold in any game, however it is played: nothing is lost, invented or stuck."""

import re
from collections import Counter, defaultdict

from msgspec import to_builtins
from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.text import marks
from rules.service.admin import validation
from rules.service.characters.met import MET
from rules.service.journal import entries
from rules.service.storage.documents import (
    CHARACTER,
    CLOCK,
    JOURNALLED,
    KINDS,
    OFFER,
    STASH,
    Approval,
    Withheld,
)
from rules.service.storage.store import EVERYONE, GMS, journal_pages
from tests.cogs.admin.test_privacy import everything
from tests.cogs.games import PARTY, stored
from tests.cogs.party.holdings import MONEY, holdings
from tests.cogs.random_games.secrecy import Secrecy
from tests.cogs.random_games.steps import Check, controls_in
from tests.cogs.random_games.telling import Told
from tests.cogs.random_games.waiting import Awaited

# These rewrite the journal, and say that they cannot be undone.
FINAL = {"erase", "campaign"}
UNDOING = {"/undo", "undo", "/redo"}


def game_in(documents):
    """The documents that are the game itself, and not its messages, timers or drafts."""
    return {key: body for key, body in documents.items() if key[0] in {*JOURNALLED, MET.name}}


def differences(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differences(old.get(key), new.get(key), f"{path}/{key}")
    elif old != new:
        yield f"{path}: {old!r:.200} became {new!r:.200}"


def differences_between(old, new, compared):
    """`compared` takes out of each document whatever may differ."""
    old, new = game_in(old), game_in(new)
    keys = [key for key in {**old, **new} if old.get(key) != new.get(key)]

    def read(documents):
        found = {key: KINDS[key[0]].decode(documents[key]) for key in keys if key in documents}
        return {k: to_builtins(compared(v)) for k, v in found.items()}

    return list(differences(read(old), read(new)))


def assert_same(old, new, why, compared=lambda document: document):
    found = differences_between(old, new, compared)
    assert not found, "\n".join([why, *found])


def without_orders(document):
    if not isinstance(document, Fight):
        return document
    # Giving orders forgives a missed deadline, and that stays as the orders do.
    combatants = {
        who: replace(one, orders=None, later_orders=(), missed_round=0)
        for who, one in document.combatants.items()
    }
    return replace(document, combatants=combatants, released=0)


def impersonal(document):
    if isinstance(document, Character):
        return replace(document, notes="")
    return without_orders(document)


def unnumbered(document):
    if isinstance(document, Fight):
        return replace(document, id=0, first_id=document.started)
    return document


async def whole_log(table):
    """Each entry's actor, and its lines as a player and as a GM would read them."""
    seen = await stored(table)
    return {
        entry.id: (entry.actor, [marks.unmarked(text or "") for text in texts])
        async for page in journal_pages(seen.store, seen.caller.server)
        for entry in page
        for texts in [[t for line in entries.lines_of(entry) for t in (line.text, line.for_gm)]]
    }


class Journalled(Check):
    async def watch(self, step):
        old, new = game_in(step.before), game_in(step.after)
        changed = {key for key in {**old, **new} if old.get(key) != new.get(key)}
        recorded = {(c.kind, c.key) for replay in step.replays for c in replay.changes}
        assert step.name in FINAL or changed <= recorded, f"not journalled: {changed - recorded}"


class Valid(Check):
    async def watch(self, step):
        if step.after != step.before:
            seen = await stored(self.table)
            found = validation.problems(await seen.store.read(seen.caller.server), seen.store)
            found += filter(None, map(validation.entry_problem, step.entries))
            assert not found, f"the stored game is invalid: {found}"


class Wording(Check):
    async def watch(self, step):
        found = re.search(r".*(\bNone\b(?! [a-z])|\{\}|\*\*\*\*| object at 0x).*", step.out.public)
        assert not found, f"a reply was left unfinished: {found[0]}"


class Undone(Check):
    """Whoever undoes a change, and however long after, what it changed is as it was before."""

    def __init__(self, game):
        super().__init__(game)
        # The game before each step, by the entries that the step made.
        self.before = {}

    async def watch(self, step):
        made = [entry.id for entry in step.entries if entry.replay]
        if step.name not in UNDOING:
            # Orders and notes can be undone from under later changes, which then stay.
            if differences_between(step.before, step.after, impersonal):
                self.before[frozenset(made)] = game_in(step.before)
        elif made and step.name != "/redo":
            (replay,) = step.replays
            if before := self.before.get(frozenset(replay.about)):
                # Orders, notes and the time that has passed elsewhere are kept.
                keys = {(c.kind, c.key) for c in replay.changes if c.kind != CLOCK.name}
                old, new = (
                    {k: held[k] for k in keys & held.keys()} for held in (before, step.after)
                )
                assert_same(old, new, "undo did not go back to how it was", impersonal)


class UndoAndRedo(Check):
    """A change that has just been made can be undone, and then redone, exactly."""

    async def probe(self, step):
        game, result = self.game, step.out.result
        made = [entry for entry in step.entries if entry.state == "live" and entry.replay]
        if not made or step.name in {*FINAL, *UNDOING, "wait"} or game.random.random() > 0.25:
            return
        channels = self.table.world.channels
        place = next((at for at, one in channels.items() if one.id == made[-1].channel), None)
        personal = made[-1].audience not in (EVERYONE, GMS) and not step.replays[-1].rolled
        with game.speaking(result.person if personal else "gm", place):
            undone = await self.undo()
            assert undone.entries, "the latest change could not be undone"
            assert_same(step.before, undone.after, "undo left a change", without_orders)
            depth = 1
            # An earlier change may have a later one in its way, in another channel.
            while game.random.random() < 0.4 and (await self.undo()).entries:
                depth += 1
            for _ in range(depth):
                redone = await game.do("/redo", "/redo")
                assert redone.entries, "an undo could not be redone"
            assert_same(step.after, redone.after, "redo did not restore the game")

    async def undo(self):
        step = await self.game.do("/undo", "/undo")
        asks = "Undo that" in step.out.buttons
        return await self.game.do("press Undo that", "undo") if asks else step


class SameCorrection(Check):
    """Correcting a roll to the modifier that it had changes nothing, even some commands later."""

    async def probe(self, step):
        game = self.game
        if not step.entries or game.random.random() > 0.15:
            return
        seen = await stored(self.table)
        readers = [EVERYONE, GMS, self.table.world.users["gm"].id]
        found = await seen.store.entries(
            seen.caller.server, seen.caller.channel, most=25, states=["live"], audiences=readers
        )
        replays = filter(None, map(entries.replay_of, found))
        rolls = [roll for replay in replays for roll in reversed(replay.correctable)]
        who = game.random.choice(rolls[:4]).who if rolls else 0
        if who not in seen.characters:
            return
        modifier = next(roll.modifier for roll in rolls if roll.who == who) or 0
        if len(str(modifier)) > 200:  # A form's menus can hold more than can be typed.
            return
        line = f'/correct modifier:"{modifier}" character:"{seen.characters[who].name}"'
        with game.speaking("gm", "table"):
            first = last = await game.do(line, "/correct")
            if "Which roll" in first.out:
                (menu,) = controls_in(first.out)
                chosen = first.out.values[-1:]
                out = await self.table.use(menu.message, menu.component["custom_id"], chosen)
                last = await game.record("correct", out)
        assert_same(first.before, last.after, "a correction to the same modifier made a change")


class Conservation(Check):
    """Money and Idols come and go only by commands that say so, and handing over keeps all."""

    MAKING = frozenset(
        {"/gear add", "/gear buy", "/gear sell", "/gear drop", "/gear use", "/character set"}
        | {"approve", "update", "update-new", "/character import", *UNDOING, *FINAL}
    )
    HANDING = frozenset({"/gear give", "/gear loot", "claim", "claimed", "split"})

    async def watch(self, step):
        if game_in(step.before) == game_in(step.after) or step.name in self.MAKING:
            return
        old, new = self.holders(step.before), self.holders(step.after)
        everyone = [{key for key in held if key[0] == CHARACTER.name} for held in (old, new)]
        changed = [key for key in {**old, **new} if old.get(key) != new.get(key)]
        was, now = (
            sum((holdings(CHARACTER.decode(held[k])) for k in changed if k in held), Counter())
            for held in (old, new)
        )
        if step.name in ("/init end", "end"):
            assert now["Idol"] <= was["Idol"], "the end of a fight made Idols"
        elif step.name == "release":
            assert now["Idol"] == was["Idol"], "released spoils made or destroyed Idols"
        elif everyone[0] == everyone[1]:
            # Orders that run afterwards may use things up.
            whole = step.name in self.HANDING and not any(r.ordered for r in step.replays)
            things = {*was, *now} if whole else {"Idol", MONEY[self.game.system]}
            # Some advances cost money too, and a purchase may have been asked about first.
            if "XP and" in step.out or (step.name == "answer" and "** buys " in step.out):
                things.discard(MONEY[self.game.system])
            wrong = {thing: now[thing] - was[thing] for thing in things if now[thing] != was[thing]}
            assert not wrong, f"made or destroyed: {wrong}"

    def holders(self, documents):
        """Characters, stashes, and the fallen whose gear a GM has yet to release."""
        found = {k: body for k, body in documents.items() if k[0] in (CHARACTER.name, STASH.name)}
        for key, body in documents.items():
            if key[0] == OFFER.name and isinstance(offer := OFFER.decode(body), Withheld):
                found |= {(*key, n): bytes(fallen) for n, fallen in enumerate(offer.bodies)}
        return found


class MovingOn(Check):
    """Whatever state a fight is in, the GM can bring its Round to an end."""

    async def probe(self, step):
        if self.game.random.random() < 0.01:
            await self.finish()

    async def finish(self):
        for place, fight in (await self.game.fights()).items():
            if fight.round:
                with self.game.speaking("gm", place):
                    await self.play_out(place, fight)

    async def play_out(self, place, start):
        game, now = self.game, start
        for _ in range(4 * len(start.slots) + 10):
            if now.round > start.round or not now.combatants:
                return
            if now.question:
                shown = controls_in((await game.do("/init show", "/init show")).out)
                answers = [one for one in shown if one.name in ("answer", "choose", "asked")]
                assert answers, "the GM was offered no answer to the question"
                await game.use(answers[0], person="gm")
            else:
                await game.do(f"/init next all:{not now.paused}", "/init next")
            was, now = now, (await game.fights())[place]
            assert now != was, "the GM could not move the fight on"
        raise AssertionError("the Round never ended")


class Campaign(Check):
    """An export imports to the same game, with the same log."""

    async def finish(self):
        game = self.game
        with game.speaking("gm", "table"):
            await game.do("withhold", "withhold")
            first = await game.do("/campaign export", "/campaign export")
            log = await whole_log(self.table)
            await game.do(f"/campaign import file:{game.files['campaign'][-1]}", "/campaign import")
            last = await game.do("press Replace the game", "campaign")
        assert_same(first.after, last.after, "an import differs", unnumbered)
        after = await whole_log(self.table)
        missing = [entry for key, entry in log.items() if after.get(key) != entry]
        assert not missing, f"an import lost {missing[:3]}"


class Erasure(Check):
    """Erasing somebody changes only their names in the log, and leaves nothing of them."""

    def __init__(self, game):
        super().__init__(game)
        # Each character's latest player, and all the characters who have had each name.
        self.players, self.bearers = {}, defaultdict(set)

    async def watch(self, step):
        tx = (await stored(self.table)).tx
        for key, offer in tx.all(OFFER).items():
            if isinstance(offer, Approval) and not offer.replaces:
                self.players[key] = offer.owner
                self.bearers[CHARACTER.decode(offer.character).name].add(key)
        for one in tx.all(CHARACTER).values():
            self.players[one.id] = 0 if one.npc else one.owner
            self.bearers[one.name].add(one.id)

    async def finish(self):
        person = self.game.random.choice(["gm", *PARTY])
        user = self.table.world.users[person].id
        players = {name: {self.players[who] for who in ids} for name, ids in self.bearers.items()}
        names = [name for name, those in players.items() if user in those]
        theirs = re.compile("|".join([*(rf"\b{name}\b" for name in names), f"\x04user:{user}\x05"]))
        before = await whole_log(self.table)
        # Only by DM does it reach their personal macros, and any other server.
        servers = await self.table.bot.store.servers(personal=True)
        with self.game.speaking(person, "dm" if len(servers) > 1 else "table"):
            await self.game.do("/privacy erase", "/privacy erase")
            await self.game.do("press Erase", "erase")
        after = await whole_log(self.table)
        for key, (actor, texts) in before.items():
            assert key in after or actor == user, f"erasure took another's entry: {texts}"
            if key not in after:
                continue
            was, now = (theirs.sub("Someone", "\n".join(each)) for each in (texts, after[key][1]))
            # Their own words, notes and the figures of their files go too.
            own = "(erased)" in now and re.search(
                rf"said{person}|Someone\*\*('s| from a file)", was
            )
            assert was == now or own, f"erasure changed {was!r} to {now!r}"
        left = await everything(self.table)
        for trace in (str(user), f"said{person}", *(n for n in names if players[n] == {user})):
            found = re.search(rf".{{0,150}}{trace}\b.{{0,60}}", left) if trace in left else None
            assert not found, f"erasure left {trace}: {found[0]}"


# The last two end a game in this order, since erasure leaves less to export.
EVERY_CHECK = [
    *(Secrecy, Journalled, Valid, Wording, Conservation, Undone, Told, Awaited),
    *(UndoAndRedo, SameCorrection, MovingOn, Campaign, Erasure),
]
