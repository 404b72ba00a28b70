"""What a fight is waiting for, and how one such wait compares with an earlier one."""

import dataclasses

from rules.core.combat.fight import Fight, Question
from rules.core.combat.turns import held_back, slots_up
from rules.core.orders.orders import await_release, must_choose_again, needing_attention
from rules.core.scene import AnyScene


@dataclasses.dataclass(frozen=True, slots=True)
class FightWait:
    """What a fight is waiting for. Its buttons work for as long as this stays the same."""

    # The fight's id and its Round.
    when: tuple[int, int]
    up: frozenset[tuple[int, tuple[float, ...], bool]]
    held_up_by: Question | int
    # Whether anyone in sight has orders waiting. A hidden NPC's must not bring a new prompt.
    release: bool
    # Those who are up, but whose standing orders wait to be set going.
    held_back: frozenset[int]
    # Whose orders have paused.
    stuck: frozenset[int] = dataclasses.field(compare=False)
    # The players' characters who cannot act as they declared.
    thwarted: frozenset[int] = dataclasses.field(compare=False)
    fight: Fight = dataclasses.field(compare=False)

    @classmethod
    def of(cls, scene: AnyScene) -> "FightWait | None":
        if (fight := scene.fight) is None:
            return None
        up = frozenset((slot.who, slot.rank, slot.held) for slot in slots_up(scene))
        held_up_by = fight.question or fight.paused
        stuck = frozenset(fighter.id for fighter in needing_attention(scene))
        paused = (scene[who] for who, c in fight.combatants.items() if c.orders and c.orders.stuck)
        thwarted = frozenset(c.id for c in paused if not c.npc and must_choose_again(scene, c))
        release = await_release(scene, in_sight=True)
        held = () if held_up_by else [who for who, *_ in up if held_back(fight, who)]
        when = (fight.id, fight.round)
        return cls(when, up, held_up_by, release, frozenset(held), stuck, thwarted, fight)

    @property
    def fighters(self) -> set[int]:
        return {who for who, *_ in self.up}

    def same_wait(self, other: "FightWait") -> bool:
        return (self.when, self.up, self.held_up_by) == (other.when, other.up, other.held_up_by)

    def same_side(self, earlier: "FightWait") -> bool:
        """Whether a side is still taking its turn, perhaps with someone who has just joined it."""
        return (
            self.fight.by_sides
            and self.when == earlier.when
            and (self.fighters <= earlier.fighters or bool(self.up & earlier.up))
            and not (self.held_up_by or earlier.held_up_by)
        )

    def carries_on(self, earlier: "FightWait") -> bool:
        """Whether anybody is still awaited for the same Action, and in the same way."""
        changed = self.held_back ^ earlier.held_back
        return any(who not in changed for who, *_ in self.up & earlier.up)

    def needs_someone_new(self, earlier: "FightWait") -> bool:
        """Whether the wait has passed between fighters and whoever sets their orders going."""
        now, then = (w.fighters - w.held_back for w in (self, earlier))
        return bool(
            now - then or (self.held_back and not (earlier.held_back and (now or not then)))
        )
