"""No player is shown anything that is not theirs to see."""

import json
import re
from collections import defaultdict

from rules.service.storage.documents import CHARACTER, FIGHT
from rules.systems import SYSTEMS
from tests.cogs.games import PARTY, stored
from tests.cogs.random_games.players import HIDDEN, NPC, PRIVATE
from tests.cogs.random_games.steps import Check

OUTSIDER = "ann"
PICTURES = (".jpg", ".png")
MARKED = re.compile(
    rf"(?:{HIDDEN}|{NPC}|Note)[a-z]{{3}}|{PRIVATE}\w+|#private|(?<![\w,.])787(?![\w,])"
)


class Secrecy(Check):
    """Hidden NPCs, NPCs' figures, notes and the private channel all carry words that mark them."""

    def __init__(self, game):
        super().__init__(game)
        # Less anyone who has been a GM, and so may know anything.
        self.players = set(PARTY)
        # The players who have come to know each marked word fairly.
        self.readers = defaultdict(set)
        # What each person has put in forms, which keep it when they are reopened.
        self.filled = defaultdict(str)
        # NPCs whom the GM has named in the private channel, and so has made known there.
        self.met_inside = set()
        # What each person has read as the result of their own commands in the private channel.
        self.read_inside = defaultdict(set)

    async def watch(self, step):
        await self.note_what_is_known(step)
        speaker = step.out.result.person
        if sent := step.typed.startswith("fill"):
            self.filled[speaker] += step.typed
            # A form that was refused keeps its words, which their writer may then post elsewhere.
            if (
                own := f"{PRIVATE}said{speaker}"
            ) in step.out.public and self.table.place == "table":
                self.readers[own] = set(PARTY)
        if uploaded := re.search(r"file:(\S+\.yaml)", step.typed):
            path = self.table.folder.path / uploaded[1]
            for word in re.findall(r"Note[a-z]{3}", path.read_text() if path.exists() else ""):
                self.readers[word].add(speaker)
        typed = step.typed + (self.filled[speaker] if sent or step.out.form else "")
        if "**Deputies** is now a GM" in step.out:
            self.players.discard("dan")
        for person in sorted(self.players):
            for word in MARKED.findall(shown_to(person, step.out)):
                if person == speaker and word in typed:
                    continue
                # A person's export has their own words and commands, wherever they gave them.
                own = {f"{PRIVATE}said{person}", *self.read_inside[person]}
                if step.name == "/privacy export" and word in own:
                    continue
                is_private = word.startswith((PRIVATE, "#")) or word in self.met_inside
                inside = is_private and person in self.game.insiders()
                if inside and person == speaker and step.entries:
                    self.read_inside[person].add(word)
                # To share a sheet is to give away its name and figures, but never its notes.
                shared = step.name == "share" and not word.startswith("Note")
                assert inside or shared or person in self.readers[word], (
                    f"{person} was shown {word}"
                )

    async def finish(self):
        """Chance seldom has an outsider come up against something in the private channel."""
        game, npc = self.game, f"{PRIVATE}met"
        with game.speaking("gm", "private"):
            await game.type("/character create name:{new} template:?", OUTSIDER, "table")
            theirs = await game.filled("{last}")
            self.table.person, self.table.place = "gm", "private"
            for line in (
                f"/character create name:{npc} npc:true template:{SYSTEMS[game.system].plain_npc}",
                f"/character introduce character:{npc}",
                "/init start",
                f"/init join character:{theirs}",
            ):
                await game.do(line, game.command_in(line))
            for line in ("/character list", "/status", f"/gear stow character:{theirs}"):
                await game.type(line, OUTSIDER, "table")
            await game.do("suggest /sheet character:", "suggest")

    async def note_what_is_known(self, step):
        tx = (await stored(self.table)).tx
        everyone = tx.all(CHARACTER).values()
        fighting = {who for fight in tx.all(FIGHT).values() for who in fight.combatants}
        hidden = {word for one in everyone if one.hidden for word in MARKED.findall(one.name)}
        # An NPC is known once it is seen in a fight, or a GM's command names it in the open.
        named = MARKED.findall(step.out.public) if step.out.result.person == "gm" else []
        known = [word for word in named if word.startswith(NPC) and word not in hidden]
        if step.out.result.person == "gm" and self.table.place == "private":
            said = (post.text for post in step.out.posts if not post.message.is_ephemeral)
            self.met_inside |= {w for w in MARKED.findall("\n".join(said)) if w.startswith(NPC)}
        for one in everyone:
            if one.id in fighting and not one.hidden:
                known += MARKED.findall(one.name)
            if not one.npc:
                self.readers[one.notes].add(self.table.world.name_of(one.owner))
        for word in known:
            if word.startswith((NPC, HIDDEN)):
                self.readers[word] = set(PARTY)


def shown_to(person, out):
    """Messages, files, pictures' descriptions, forms and suggestions, as one text."""
    posts = [post for post in out.posts if person in post.audience and post.change != "deleted"]
    parts = [post.text for post in posts]
    for post in posts:
        parts += [one.get("description") or "" for one in post.message.attachments]
        parts += [data.decode() for name, data in post.files.items() if not name.endswith(PICTURES)]
    if out.result.person == person:
        parts += [out.form, json.dumps(out.result.suggestions, ensure_ascii=False)]
    return "\n".join(parts).replace("\\n", "\n").replace("\\", "")
