"""The story and /status leave out no fall, and "What happened to you" adds up."""

import re
from collections import Counter

from rules.core.text.render import escape
from rules.gurps.character.stats import stats_of
from rules.imperium.character.stats import at_fatal_level
from rules.service.journal import entries
from rules.service.journal.catching_up import marking
from rules.service.journal.summaries.harm import what_befell
from rules.service.journal.summaries.summary import summarise
from rules.service.storage.documents import CHARACTER
from rules.service.storage.store import EVERYONE
from rules.service.story import chronicle
from tests.cogs.games import stored
from tests.cogs.random_games.steps import Check

# These put characters back, or bring them in, and so are not harm or healing.
NO_HARM = {"/undo", "undo", "/redo", "erase", "campaign", "approve", "update", "update-new", "race"}
NO_HARM |= {"/character import", "/setup"}


def falls_told(text, name):
    """The worst that a text says of someone: `dead`, `down` or nothing."""
    name = re.escape(f"**{name}**")
    if re.search(rf"kills? {name}|{name} (is dead|bleeds to death)", text):
        return "dead"
    return "down" if re.search(rf"brings? down {name}|{name} (is|went) down", text) else ""


def harm_told(text, name):
    """The harm that "What happened to you" gives someone, less their healing, by unit."""
    net, name = Counter(), re.escape(f"**{name}**")
    for row in text.replace("\\", "").split("\n"):
        if hit := re.search(rf"(?:hits?|kills?|down) {name}.*? for (\d[^(,;.]*)", row):
            net.update({unit: int(n) for n, unit in re.findall(r"(\d+) (\w+)", hit[1])})
        elif re.match(name, row):
            for verb, n, unit in re.findall(r"(takes|loses|heals|regains) (\d+) (\w+)", row):
                net[unit] += int(n) if verb in ("takes", "loses") else -int(n)
    return {unit: n for unit, n in net.items() if n}


def at_least(told, harm, *units):
    """What was told in these units, where it is no less than what was lost."""
    return {unit: told[unit] for unit in units if told.get(unit, 0) > max(harm.get(unit, 0), 0)}


def assert_adds_up(text, book, character, harm):
    """A blow is told with the figure that was announced, which may be more than was left to lose.
    In GURPS that leaves out the extra wound of an impaling hit."""
    told = harm_told(text, character.name)
    if character.system == "imperium":
        if told.keys() & {"stun", "mental"}:
            # Each of these runs from one pool into another.
            told, harm = {"all": sum(told.values())}, {"all": sum(harm.values())}
        if at_fatal_level(character, "Con") or at_fatal_level(character, "MS"):
            harm = harm | at_least(told, harm, "damage", "all")
    if character.system == "gurps" and character.fp_lost >= stats_of(book, character.build).fp:
        harm = harm | at_least(told, harm, "FP")
    if character.system == "gurps" and "injury" in told:
        short = harm.get("injury", 0) - told["injury"]
        if "impaled" in text and not character.dead:
            assert short > 0 and short % stats_of(book, character.build).pr == 0, text
        elif character.dead:
            assert short <= 0 or "impaled" in text, text
        elif re.search(r"injury, thanks to .*'s", text):
            # A power announces all that it heals, though some may only count towards a wound.
            assert short >= 0, text
        else:
            assert short == 0, text
        harm = harm | {"injury": told["injury"]}
    assert told == harm, f"{text!r} does not come to {harm}"


class Told(Check):
    """What a step did to each character is worked out from their documents, and not its facts."""

    async def watch(self, step):
        public = [entry for entry in step.entries if entry.audience == EVERYONE]
        if not public or len(public) < len(step.entries) or step.name in NO_HARM:
            return
        if any(replay.replaces for replay in step.replays):
            return
        place = next(at for at, c in self.table.world.channels.items() if c.id == public[0].channel)
        scene = (await stored(self.table, place)).scene()
        system, book = scene.system, scene.book
        for key, body in step.after.items():
            if key[0] != CHARACTER.name or step.before.get(key, body) == body:
                continue
            was, now = CHARACTER.decode(step.before[key]), CHARACTER.decode(body)
            if was.hidden or now.hidden or now.system != system.key or was.name != now.name:
                continue
            old, new = system.condition(book, was), system.condition(book, now)
            fall = "down" * (new.down and not old.down)
            fall = "dead" if new.dead and not old.dead else fall
            harm = {unit: n for unit, n in system.damage_between(book, was, now).items() if n}
            self.compare(public, book, now, fall, harm)

    def compare(self, public, book, character, fall, harm):
        lines = [line for entry in public for line in marking.marked(entries.lines_of(entry))]
        reader = {"gm": False, "action_word": "Action"}
        told = {
            "an ally's /status": summarise(lines, about=(), health=False, **reader),
            "the story": "\n".join(
                passage.text.decode()
                for entry in public
                if chronicle._belongs(entry, its := entries.lines_of(entry))
                for passage in chronicle._passages(entry, its, **reader)
            ),
        }
        if not character.npc:
            own = what_befell(lines, {character.id: escape(character.name)}, **reader)
            assert_adds_up(own, book, character, harm)
            told["their own /status"] = own
        for where, text in told.items() if fall else ():
            found = falls_told(text.replace("\\", ""), character.name)
            assert found == fall, f"{where} does not say that {character.name} is {fall}: {text}"
