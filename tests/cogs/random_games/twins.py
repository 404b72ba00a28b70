"""One random game played twice, the second time with an NPC that stays hidden and idle.

Every choice is made from what players can see, so one seed gives both games the same commands for
as long as players receive the same things.
"""

import difflib
import json
import re
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from unittest.mock import patch

from rules.core.combat import turns
from rules.core.combat.fight import Orders
from rules.core.forecast import trials
from rules.core.requests import Hold, Next
from rules.core.steps import _SHARED
from rules.core.tape import Tape
from rules.dice.source import SeededSource
from rules.imperium.combat import rounds as imperium_rounds
from rules.paraspace.combat import rounds as paraspace_rounds
from rules.service.storage.documents import CHARACTER
from tests.cogs.games import PARTY, make_party, set_option, stored
from tests.cogs.random_games import lines
from tests.cogs.random_games.game import RandomGame
from tests.cogs.random_games.players import HIDDEN
from tests.cogs.random_games.secrecy import PICTURES
from tests.cogs.random_games.steps import controls_in

# Ids and times follow the real clock.
CLOCKWORK = re.compile(r"(?<=stamp: ).*|\d{9,}|\d\d:\d\d(:\d\d)?")
# A GURPS tie lasts the whole fight, so one with the hidden NPC would give others different dice.
NO_TIE = {"gurps": "DX 19"}
# Everyone has met Marta, who is in no fight unless she is the hidden one.
MET = "Marta"
PRYING = [
    *(line for line in lines.PRYING if "qwo" not in line),
    *[f"/attack target:{MET}", f"/move to:{MET}", f"/orders target:{MET}", "/attack target:Mar"],
    *[f"/sheet character:{MET}", f"/gear list character:{MET}", f"/gear loot target:{MET}"],
    *[f"/odds dice:attack target:{MET}", f"/odds against:{MET} dice:?", f"/log character:{MET}"],
    *["/attack target:Goblin 3", "/attack target:Goblins", "/attack target:Wolves", "/undo"],
    *["suggest /check skill:x against:", "suggest /gear give item:x to:", "suggest /move to:"],
    *[
        "suggest /odds dice:attack target:",
        "suggest /cast power:x target:",
        "suggest /action name:",
    ],
]
# A GM's suggestions and orders take in the hidden NPC, which would then not be idle. Prepared
# spoils are rightly kept back while it stands.
FOR_THE_GM = [
    *(
        line
        for line in (*lines.RUNNING_A_FIGHT, *lines.FIGHTING)
        if not re.search(r"hidden|spoils|target:\?|^/orders(?! character)", line)
    ),
    *["/init add name:Goblin", "/init add name:{npc} side:Wolves", "/xp award amount:300"],
]
READ_AT_THE_END = ["/status", "/party", "/log", "/log export:true", "/privacy export"]


@dataclass(frozen=True)
class Lurker:
    """The GM's commands that bring in the hidden NPC. `{it}` is its name, once it has one."""

    arrival: str
    then: tuple[str, ...] = ()
    # Whether it comes before everyone else, or else once the fight is under way.
    first: bool = False


QUICK = "/effect target:{it} name:Haste modifier:+20 applies:initiative"
FALLEN = ("/gear add item:4 Idol how:custom character:{it}", "/damage target:{it} amount:500")
LURKERS = {
    "foe": Lurker(f"/init add name:{HIDDEN} hidden:true", (QUICK,), first=True),
    "one of a group": Lurker("/init add name:Goblin hidden:true"),
    "friend": Lurker(f"/init add name:{HIDDEN} side:Players hidden:true", (QUICK,), first=True),
    "third side": Lurker(f"/init add name:{HIDDEN} side:Wolves hidden:true", (QUICK,), first=True),
    "met": Lurker(f"/init join character:{MET} hidden:true"),
    "fallen": Lurker(f"/init add name:{HIDDEN} template:? hidden:true", FALLEN),
    "in fog": Lurker(f"/init add name:{HIDDEN} at:L6"),
}


class FoundOut(Exception):
    """Someone has walked into the hidden NPC or hurt it, so the games may now differ."""


class TwinGame(RandomGame):
    """Pass the first game as `twin` to the second, which fails as soon as it differs."""

    def __init__(self, table, system, seed, lurker, *, on_map, twin=None):
        super().__init__(table, system, seed, (), on_map=on_map)
        self.seed, self.lurker, self.twin = seed, lurker, twin
        self.received = []
        self.hidden, self.arriving = None, False
        self.names, self.strangers, self.thrown = {}, {}, Counter()

    async def run(self, steps):
        with self.same_dice(), self.idle_lurker():
            await self.set_up()
            await self.play(4)
            if not self.lurker.first:
                await self.bring_in_lurker()
            await self.play(steps)
            await self.finish()

    async def set_up(self):
        table, chance = self.table, self.random
        await make_party(table, self.system)
        await set_option(table, "deadline", "1 hour")
        own = ["imperium.group_initiative"] * (self.system == "imperium")
        for option in ("sides", "ahead", *own):
            if chance.random() < 0.4:
                await set_option(table, option, "on")
        for line in (
            f"/character create name:{MET} npc:true template:?",
            f"/character introduce character:{MET}",
            "/init start",
        ):
            await self.type(line, "gm", "table")
        if self.system in NO_TIE:
            field, value = NO_TIE[self.system].split()
            await table.play(f"/character set character:{MET} field:{field} value:{value}")
        if self.on_map:
            (table.folder.path / "plan.txt").write_text(lines.PLAN)
            await self.type("/map new file:plan.txt", "gm", "table")
            await self.type("/map draw what:fog at:K5:L6", "gm", "table")
        if self.lurker.first:
            await self.bring_in_lurker()
        # On any other side it would be an ambusher, whom everyone must wait for.
        surprised = chance.random() < 0.3 and "side:" not in self.lurker.arrival
        for line in (
            "/init join character:party",
            "/init add name:Goblin count:2",
            "/init add name:{npc} template:?",
            "/gear add item:4 Idol how:custom character:Goblin 1",
            "/init begin" + " surprised:NPCs" * surprised,
        ):
            await self.type(line, "gm", "table")

    async def bring_in_lurker(self):
        if not self.twin:
            return
        self.arriving, state = True, self.random.getstate()
        with self.speaking("gm", "table"):
            arrival = self.lurker.arrival
            if self.system in NO_TIE and MET not in arrival:
                arrival += f" figures:{NO_TIE[self.system]}"
            await self.type(arrival, "gm", "table")
            (self.hidden,) = (c for c in (await stored(self.table)).scene().fighters() if c.hidden)
            for line in self.lurker.then:
                await self.type(line.format(it=self.hidden.name), "gm", "table")
        self.hidden = (await stored(self.table)).characters[self.hidden.id]
        self.arriving = False
        self.random.setstate(state)

    async def act(self):
        chance, seen = self.random.random(), await stored(self.table)
        if not seen.fight:
            return None
        if chance < 0.02:
            return await self.do("wait 61m", "wait")
        if chance < 0.2 and self.controls:
            control = self.least_used(self.controls[-12:])
            # A GM's orders would be for the hidden NPC too.
            return await self.use(control, person=self.player() * ("orders" in control.name))
        if chance < 0.45:
            return await self.type(self.random.choice(PRYING), self.player(), "table")
        person = await self.likely_person("table", up=0.8)
        mapping = [line for line in lines.ON_A_MAP if "reveal" not in line] * self.on_map
        line = self.random.choice(FOR_THE_GM + mapping if person == "gm" else lines.FIGHTING)
        return await self.type(line, person, "table")

    async def probe(self, step):
        if step.entries and step.entries[-1].state == "live" and self.random.random() < 0.1:
            for line in ("/undo", "/redo") if step.replays and not step.out.form else ():
                await self.type(line, step.out.result.person, "table")

    async def finish(self):
        for line in READ_AT_THE_END[:2]:
            await self.type(line, self.player(), "table")
        for name in ("Goblin 1", "Goblin 2"):
            await self.type(f"/damage target:{name} amount:500", "gm", "table")
        await self.type("/init end", "gm", "table")
        for line in READ_AT_THE_END:
            await self.type(line, self.player(), "table")

    def player(self):
        return self.random.choice(list(PARTY))

    def may_name(self, character):
        return not character.hidden and character.name != MET

    def may_say(self, text):
        return super().may_say(text) and HIDDEN not in text and MET not in text

    async def record(self, name, out, typed=""):
        known, used = self.controls, self.used.copy()
        step = await super().record(name, out, typed)
        # What only the GM can see may differ, so nobody presses it.
        self.controls = known + [c for c in controls_in(out) if c.audience != {"gm"}]
        seen = await stored(self.table)
        self.names = {who: one.name for who, one in seen.tx.all(CHARACTER).items()}
        self.strangers, self.thrown = {}, Counter()
        got = received(out)
        if self.arriving:
            self.used = used
            assert_alike("", got, typed)
            return step
        if self.hidden and (scene := seen.scene()).fight:
            now = scene[self.hidden.id]
            if not now.hidden or turns.condition(scene, now) != turns.condition(scene, self.hidden):
                raise FoundOut
        if self.twin:
            assert_alike(self.twin.received[len(self.received)], got, typed or name)
        self.received.append(got)
        return step

    async def follow(self, step):
        return None if step.out.result.person == "gm" else await super().follow(step)

    @contextmanager
    def same_dice(self):
        """A face depends only on the step, who rolls it and what for."""
        face, source = Tape.face, self.table.dice

        def keyed(tape, roller, purpose, sides):
            who = self.names.get(roller) or self.strangers.setdefault(roller, len(self.strangers))
            key = HIDDEN if self.is_lurker(roller) else who, purpose, sides
            if tape._source is source:
                self.thrown[key] += 1
                step = len(self.received)
                source.then = SeededSource(f"{self.seed} {step} {key} {self.thrown[key]}")
            return face(tape, roller, purpose, sides)

        # Odds take a short sample, so that they do not depend on how much time there is.
        short = patch.multiple(trials, MOST_THROWS=0, SAMPLE=trials.FIRST_LOOK)
        with patch.object(Tape, "face", keyed), short:
            yield

    def is_lurker(self, who):
        return self.hidden is not None and who == self.hidden.id

    @contextmanager
    def idle_lurker(self):
        """Take away the differences that `docs/secrets.md` states: a wait for its turn or for its
        orders to be set going, and what its initiative does to Combat Reflexes. It still takes
        each turn, on orders to pass, so that anything which counts turns will show it."""
        start_turn, anyone_can_act = turns._start_turn, turns._anyone_can_act

        def on_orders(scene, fighter, slot):
            if self.is_lurker(fighter.id):
                scene.update_combatant(fighter, orders=Orders(scene.fight.round, (), Next()))
            return start_turn(scene, fighter, slot)

        def anyone_else(scene):
            others = (c for c in scene.fighters() if not self.is_lurker(c.id))
            return anyone_can_act(scene) and any(turns.can_act(scene, c) for c in others)

        def not_waiting(rule):
            def without_its_slots(scene, *more):
                scene.set_slots(s for s in scene.current_fight.slots if not self.is_lurker(s.who))
                return rule(scene, *more)

            return without_its_slots

        def unopposed(rule):
            def without_it(scene, fighter):
                foes = [foe for foe in scene.foes(fighter) if not self.is_lurker(foe.id)]
                with patch.object(scene, "foes", lambda _: foes):
                    return rule(scene, fighter)

            return without_it

        with ExitStack() as stack:
            stack.enter_context(patch.dict(_SHARED, {Hold: not_waiting(turns.hold)}))
            for module, name, rule in (
                (turns, "_start_turn", on_orders),
                (turns, "_anyone_can_act", anyone_else),
                (imperium_rounds, "must_wait", not_waiting(imperium_rounds.must_wait)),
                (paraspace_rounds, "_roll_reflexes", unopposed(paraspace_rounds._roll_reflexes)),
            ):
                stack.enter_context(patch.object(module, name, rule))
            yield


def received(out):
    """Every message, control, ping, file, form and suggestion that reached a player."""
    parts = []
    for post in out.posts:
        if readers := sorted(post.audience & PARTY.keys()):
            parts += [f"{post.change} in {post.place} for {readers}, pinging {post.pinged}"]
            parts += [post.text, *map(str, post.message.components)]
            parts += [one.get("description") or "" for one in post.message.attachments]
            for name, data in post.files.items():
                digest = f"{name} {sha256(data).hexdigest()[:8]}"
                parts.append(digest if name.endswith(PICTURES) else data.decode())
    if out.result.person in PARTY:
        parts += [out.form, *(json.dumps(one) for one in out.result.suggestions)]
    return CLOCKWORK.sub("#", "\n".join(parts))


def assert_alike(without, with_it, cause):
    __tracebackhide__ = True
    changes = difflib.unified_diff(without.splitlines(), with_it.splitlines(), lineterm="", n=2)
    assert without == with_it, "\n".join([f"A hidden NPC changed {cause}:", *changes])


async def play_twins(new_table, system, seed, lurker, steps, *, on_map):
    """Returns the share of the game that was compared, which is less if the NPC was found."""
    game = None
    for _ in range(2):
        async with new_table() as table:
            game = TwinGame(table, system, seed, LURKERS[lurker], on_map=on_map, twin=game)
            with suppress(FoundOut):
                await game.run(steps)
    return len(game.received) / len(game.twin.received)
