"""The rules without Discord or a database, for tests of one system."""

import itertools

from msgspec.structs import replace

from rules.core import engine
from rules.core import requests as r
from rules.core.combat.fight import Fight, Play
from rules.core.scene import Scene
from rules.core.tape import Tape
from rules.core.text.render import render_lines
from rules.dice.source import ScriptedSource, SeededSource

_BOOKS = {}


class Game:
    """`game.do(Attack(who=a, targets=(b,)), dice=[7, 3])` returns what the players read."""

    def __init__(self, system, seed=0, options=None):
        self.system, self.options = system, options or {}
        if system.key not in _BOOKS:
            _BOOKS[system.key] = system.book_type()
        self.book = _BOOKS[system.key]
        self.source = ScriptedSource(then=SeededSource(seed))
        self.characters, self.fight, self.question = {}, None, None
        self._ids = itertools.count(1)

    def __getitem__(self, who):
        return self.characters[who]

    def scene(self, tape=()):
        return Scene(
            self.system,
            self.book,
            self.characters,
            Tape(self.source, tape),
            new_id=self._ids.__next__,
            fight=self.fight,
            options=self.options,
        )

    def add(self, template, **changes):
        """Add a character, or one from the template of that name, and return its id."""
        if isinstance(template, str):
            npc = changes.get("npc", False)
            template = self.system.from_template(self.scene(), template, npc=npc)
        character = replace(template, **{"id": next(self._ids), "owner": 1, **changes})
        self.characters[character.id] = character
        return character.id

    def start(self, *fighters, dice=(), surprised=()):
        """Begin a fight. Characters marked `npc` are on the other side."""
        self.fight = Fight(next(self._ids), self.system.key, gm=1)
        for who in fighters:
            self.do(r.Join(who=who))
        return self.do(r.Begin(targets=tuple(surprised)), dice=dice, gm=True)

    def do(self, request, dice=(), gm=False):
        return self._play(Play(request, by_gm=gm or request.gm_only), dice)

    def rearm(self):
        """Choose another weapon for whoever's orders have paused, which only a spent one may
        cause. False if none have."""
        stuck = {w: c.orders.stuck for w, c in self.fight.combatants.items() if c.orders}
        who = next((who for who, why in stuck.items() if why), None)
        if who:
            assert stuck[who].startswith("Out of ammunition")
            attack = self.system.last_resort(self.scene(), r.Attack(who=who))
            self.do(r.GiveOrders(targets=(who,), attack=attack, repeat=True), gm=True)
        return bool(who)

    def answer(self, key, dice=()):
        return self._play(engine.answered(self.question, key), dice)

    def spend_luck(self, who, purpose, dice=()):
        """Replay the last request with a point of Luck on the roll of that purpose."""
        nudge = next(n for n, _ in self.outcome.luck if n.by == who and n.label == purpose)
        self.characters, self.fight = self._before
        return self._play(replace(self._last, luck_points=(*self._last.luck_points, nudge)), dice)

    def _play(self, play, dice):
        self.source.faces.clear()
        self.source.faces.extend(dice)
        scene = self.scene(play.tape)
        self.outcome = engine.play(scene, play)
        assert not self.source.faces, f"scripted dice were not rolled: {list(self.source.faces)}"
        self._before = (self.characters, self.fight)
        self._last = replace(play, tape=scene.tape.whole())
        merged = self.characters | scene.changed
        self.characters = {who: c for who, c in merged.items() if c is not None}
        self.fight = scene.fight
        self.question = self.outcome.question or (self.fight and self.fight.question)
        told = scene.events.lines()
        self.facts = [fact for line in told for fact in line.facts]
        lines = [line.text for line in told]
        self.gm_text = render_lines(lines, gm=True)
        return render_lines(lines)
