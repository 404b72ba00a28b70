"""Whoever a fight really waits for is the one who is pinged, nudged and told so by /status."""

from rules.core.combat.turns import can_act, is_down, slots_up
from rules.core.options import GO_AHEAD
from rules.service.context import Caller
from rules.service.play.wanted import wanted_of
from rules.service.turns.timing import board_of
from tests.cogs.games import PARTY, stored
from tests.cogs.random_games.steps import Check

NUDGE = "The fight has been waiting since"


def really_awaited(scene):
    """The users who can move the fight on, worked out from its document."""
    fight = scene.fight

    def player_of(who):
        return fight.gm if scene[who].npc else scene[who].owner

    def will_run_when_let(who):
        given = fight.combatants[who].orders
        standing = given and given.round == fight.round and not (given.fresh or given.stuck)
        return standing and fight.released != fight.round

    if asked := fight.question.who if fight.question else fight.paused:
        return {player_of(asked)}
    up = [slot.who for slot in slots_up(scene)]
    needs_no_gm = scene.is_on(GO_AHEAD) and not fight.stopped_by_gm
    if up and needs_no_gm and all(map(will_run_when_let, up)):
        players = {c.owner for c in scene.fighters() if not c.npc and can_act(scene, c)}
        sides = [(fight.combatants[c.id].side, c) for c in scene.fighters() if not c.hidden]
        standing = {side for side, c in sides if not is_down(scene, c)}
        won = len(standing) < 2 <= len(dict(sides))
        return {fight.gm} if won or not players else players
    return {fight.gm if will_run_when_let(who) else player_of(who) for who in up} or {fight.gm}


class Awaited(Check):
    def __init__(self, game):
        super().__init__(game)
        self.before = set()

    async def watch(self, step):
        if step.after == step.before:
            return
        seen, world = await stored(self.table), self.table.world
        before, self.before = self.before, set()
        if not (seen.fight and seen.fight.round):
            return
        scene, gm = seen.scene(), world.name_of(seen.fight.gm)
        self.before = awaited = {world.name_of(user) for user in really_awaited(scene)} - {None}
        told = {person for person in ("gm", *PARTY) if await self.is_told(seen, person)}
        # A GM is also told that a fight is won, or that its deadlines have stopped.
        assert awaited <= told <= awaited | {gm}, f"/status asks {told}, and not {awaited}"

        posts = [p for p in step.out.posts if p.place == "table" and len(p.audience) > 1]
        posts = [p for p in posts if p.change not in ("edited", "deleted")]
        if not posts or board_of(seen).cannot_post or step.name in ("campaign", "race"):
            return
        pinged = {person for post in posts for person in post.pinged}
        new = awaited - before - {step.out.result.person}
        # Undoing or redoing a gift only hands the turn back to someone who was told of it.
        if any("done: " in post.text and "now belongs to" in post.text for post in posts):
            return
        if any("Meanwhile, " in post.text and "can end the fight" in post.text for post in posts):
            # A fight that has just been won needs only its GM.
            new = {gm} - {step.out.result.person, None}
        assert new <= pinged, f"the fight now waits for {new}, but pinged {pinged}"
        if NUDGE in posts[-1].text:
            paused = {
                gm if scene[who].npc else world.name_of(scene[who].owner)
                for who, one in seen.fight.combatants.items()
                if one.orders and one.orders.stuck
            }
            nudged = set(posts[-1].pinged)
            assert told <= nudged <= told | paused, f"{nudged} were nudged, and not {told}"

    async def is_told(self, seen, person):
        user, here = self.table.world.users[person].id, seen.caller
        reader = seen.at(Caller(here.server, here.channel, user, manager=person == "gm"))
        return any(wanted.kind == "prompt" for wanted in await wanted_of(reader))
