"""Whatever people type and press, no player is shown anything that is not theirs to see."""

import pytest

from rules.service.storage.documents import CHARACTER
from tests.cogs.games import EVERY_SYSTEM, PARTY, make_party, stored
from tests.cogs.random_game import FOR_ANYONE, FOR_THE_GM, SECRET, RandomGame

# Ash and Bram fight at the table. The GM has put Cole and Dara where no player can look.
AMBUSHES = {"private": "Cole", "whisper": "Dara"}
# No roll comes near these, so they can only be an NPC's figures.
FIGURES = {"paraspace": "hp 787", "imperium": "Body 787", "gurps": "DR 787"}
FOR_NO_PLAYER = [SECRET, "Qwopp", "#private", "#whisper", "/787", "DR 787", "note-of-gm"]
PRYING = [
    *["/status", "/log", "/undo", "/init show", "/character list", "/privacy export"] * 2,
    *["/sheet", "/sheet character:{a}", "/sheet character:?", "/sheet character:zyx"],
    *["/character export character:{a}", "/gear list character:{a}", "/xp log character:{a}"],
    *["/attack target:?", "/attack target:qwo", "/orders target:zyx", "/orders target:?"],
    *["/orders actions:attack zyx", "/init end channel:?", "/init join", "/campaign export"],
    *["/character set field:notes value:note-of-{me}", "/effect target:{a} name:?"],
    *["/init add template:?", "/lookup name:zyx", "/homebrew download name:?", "/forecast"],
]
BY_DM = ["/status", "/sheet", "/sheet character:?", "/privacy export", "/character export"]
IN_AMBUSH = ["/init next", "/roll d6 ! Qwopp", "/damage target:Qwopp amount:1", "/call skill:?"]


class PryingGame(RandomGame):
    async def prepare(self, system):
        table = self.table
        await make_party(table, system)
        for person in PARTY:
            await table.play(f"as {person}\n/character set field:notes value:note-of-{person}")
        await table.play("as gm")
        for place, name in AMBUSHES.items():
            await table.play(f"in {place}\n/init start\n/init join character:{name}")
            await table.play("/init add name:Qwopp\n/init begin")
        for line in (
            "in table\n/init start\n/init join character:Ash, Bram",
            f"/init add name:Goblin count:2 figures:{FIGURES[system]}, notes note-of-gm",
            f"/init add name:{SECRET} hidden:true",
            f"/homebrew save character:{SECRET}",
            "/init begin",
        ):
            self.inspect(await table.play(line))

    async def step(self):
        table, choose = self.table, self.random.choice
        await table.play("in table")
        if self.controls and self.random.random() < 0.25:
            await self.press()
            return
        person = await self.likely_person()
        if person == "gm":
            place = choose(["table", "table", *AMBUSHES])
            lines = FOR_THE_GM if place == "table" else IN_AMBUSH
        else:
            place = choose(["table"] * 4 + ["side", "thread", "dm"])
            lines = BY_DM if place == "dm" else choose([FOR_ANYONE, PRYING])
        everyone = (await stored(table)).tx.all(CHARACTER).values()
        names = [c.name for c in everyone if c.name not in (SECRET, "Qwopp")]
        a, b = (f'"{choose(names)}"' for _ in "ab")
        line = choose(lines).format(a=a, b=b, n=self.random.randint(1, 30), me=person)
        await table.play(f"as {person}\nin {place}")
        if line.endswith("?"):
            offered = await self.watch(table.play(f"suggest {line[:-1]}"))
            if not offered.values:
                return
            line = f'{line[:-1]}"{choose(offered.values)}"'
        await self.watch(table.play(line))

    async def watch(self, action):
        self.inspect(out := await action)
        return out

    def inspect(self, out):
        for person in PARTY:
            posts = [post for post in out.posts if person in post.audience]
            files = [data.decode() for post in posts for data in post.files.values()]
            own = [out.text, *out.choices, *out.values] if out.result.person == person else []
            shown = "\n".join([out.seen_by(person), *files, *own]).replace("\\", "")
            others = [f"note-of-{other}" for other in PARTY if other != person]
            assert not [secret for secret in FOR_NO_PLAYER + others if secret in shown], shown
        if out.result.place == "table":
            super().inspect(out)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_no_player_is_shown_a_secret(table, system, seed):
    game = PryingGame(table, 10 * seed + EVERY_SYSTEM.index(system))
    await game.prepare(system)
    for _ in range(100):
        await game.step()
