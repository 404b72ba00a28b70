"""`/xp attempt`: learning or raising a skill, alone or from a teacher."""

from rules.core.combat.turns import can_act, condition
from rules.core.requests import Advance
from rules.core.text.pages import Choice
from rules.core.text.render import Arg, Text, joined, plural, secret_if
from rules.errors import Refusal
from rules.imperium.advancement.costs import convert_spare_picks, improve, learn, unspent_text
from rules.imperium.character import skills
from rules.imperium.character.model import GameScene
from rules.imperium.character.skills import read_skill_or_ability, with_skill
from rules.imperium.checks.check import check_terms, find_trait, roll_check
from rules.imperium.checks.roll import chance, sum_terms

TEACHES_ABOVE = 70


def advance(scene: GameScene, request: Advance) -> None:
    """Learn a skill with a pick, or raise one with skill points, once the player confirms."""
    book, character = scene.book, scene[request.who]
    if condition(scene, character).dead:
        raise Refusal(f"{character.name} is dead.")
    if book.traits.get(request.name) in tuple(character.attributes):
        raise Refusal("Attributes do not rise with experience. Choose a skill.")
    key = read_skill_or_ability(book, character, _as_known(scene, request))
    if request.targets:
        _instruct(scene, request, key)
        return
    if (
        key in skills.abilities(book, character)
        or skills.training(book, character, key) is not None
    ):
        value = skills.own_value(book, character, key)
        points = 1 if request.to is None else request.to - value
        if points < 1:
            raise Refusal(f"{key} is at {value} already. Give a higher figure.")
        after = improve(book, character, key, points)
        change, cost = f"{value} → {value + points}", plural(points, "skill point")
    else:
        after = learn(book, character, key)
        cost = (
            "1 elective"
            if after.elective_picks < character.elective_picks
            else "1 cross-training skill"
        )
        points = 0 if request.to is None else request.to - skills.own_value(book, after, key)
        if points < 0:
            starts = skills.own_value(book, after, key)
            raise Refusal(f"{key} would start at {starts}. Give a higher figure, or none.")
        if points:
            after = improve(book, after, key, points)
            cost += f" and {plural(points, 'skill point')}"
        change = f"new, at {skills.own_value(book, after, key)}"
    offer = secret_if(character.npc, Text(" ({}) costs {}", change, cost))
    prompt = Text(
        "{}: {}{}. There is no roll.{}", character, key, offer, _unused(scene, request, key)
    )
    scene.ask(character, f"{key} {change} {cost}", prompt, [Choice("attempt", "Attempt")])
    scene.put(after)
    figures = secret_if(
        character.npc, Text(": **{}**. Left to spend: {}", change, unspent_text(after))
    )
    scene.say("{} trains {}{}.", character, key, figures)


def _unused(scene: GameScene, request: Advance, key: str) -> Arg:
    """A warning if they have a natural ability that is rolled in place of this skill."""
    character = scene[request.who]
    if not (ability := skills.rolled_instead(scene.book, character, key)):
        return ""
    warning = Text(" **Checks of it roll {} instead**, however high it is.", ability)
    return secret_if(character.npc, warning)


def _as_known(scene: GameScene, request: Advance) -> str:
    """Of several skills that part of a name fits, the only one that they know, if there is one."""
    fitting = {row.name for _, row in scene.book.skills.matches(request.name)}
    own = fitting.intersection(skills.known(scene.book, scene[request.who]))
    return own.pop() if len(fitting) > 1 and len(own) == 1 else request.name


def _instruct(scene: GameScene, request: Advance, key: str) -> None:
    """Learn from a teacher: roll their Instruction and the pupil's Int, then a week a point."""
    book, pupil, teacher = scene.book, scene[request.who], scene[request.targets[0]]
    if len(request.targets) > 1:
        raise Refusal("Name one other character as the teacher.")
    scene.require_trust("allow the months that Instruction takes")
    if not can_act(scene, teacher):
        raise Refusal(f"{teacher.name} is in no state to teach.")
    if not can_act(scene, pupil):
        raise Refusal(f"{pupil.name} is in no state to learn.")
    taught = skills.training(book, teacher, key)
    if (
        teacher.id == pupil.id
        or taught is None
        or skills.own_value(book, teacher, key) <= TEACHES_ABOVE
    ):
        raise Refusal(f"It takes another character with {key} above {TEACHES_ABOVE} to teach it.")
    if key not in book.skills and skills.SPECIALITY_SEPARATOR not in key:
        raise Refusal("A natural ability cannot be taught.")
    has = skills.training(book, pupil, key) or 0
    goal = skills.CAP if request.to is None else min(request.to, skills.CAP)
    weeks = min(taught // 2 - has, goal - skills.own_value(book, pupil, key))
    if weeks < 1:
        raise Refusal(f"{teacher.name} has no more of {key} to teach {pupil.name}.")
    time, unused = plural(weeks, "week"), _unused(scene, request, key)
    rolls = [
        (who, name, check_terms(book, who, find_trait(book, who, name)))
        for who, name in ((teacher, book.skill_for("instruction").name), (pupil, "Int"))
    ]
    odds = [
        Text("{}'s {}{}", who, name, secret_if(who.npc, f" ({chance(sum_terms(terms)[0])}%)"))
        for who, name, terms in rolls
    ]
    needs = Text("It takes a roll of {}.", joined(odds, " and one of "))
    prompt = Text("{} would teach {} {}: {}. {}{}", teacher, pupil, key, time, needs, unused)
    scene.ask(pupil, f"{key} {weeks}", prompt, [Choice("attempt", "Attempt")])
    for who, name, terms in rolls:
        if not roll_check(scene, who, name, terms).success:
            scene.say("Nothing is learned. They can try again in six months.")
            return
    scene.put(convert_spare_picks(book, with_skill(pupil, key, pupil.skills.get(key, 0) + weeks)))
    scene.say("{} gains **{}** in {}.", pupil, weeks, key)
