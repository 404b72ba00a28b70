"""The guided builder: species, then attributes and career, then skills, then points."""

import re
from collections.abc import Iterator, Sequence

from msgspec import field
from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.mechanics.builder import Builder, step_title, warning
from rules.core.text.names import listed, one_line, shortened
from rules.core.text.pages import (
    Blank,
    BuilderStep,
    Choice,
    Control,
    Form,
    Page,
    Pick,
    Press,
    Section,
    packed,
)
from rules.core.text.render import Arg, Text
from rules.errors import Refusal
from rules.imperium.advancement import costs
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.phrases import modifiers_text, species_lines
from rules.imperium.catalogue.rows.skills import Career
from rules.imperium.catalogue.rows.species import Species
from rules.imperium.catalogue.rows.values import ATTRIBUTES, Attribute
from rules.imperium.character import skills
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.character.sheet import attribute_lines, statistics_line
from rules.imperium.character.stats import base_to_strike, pools_text
from rules.imperium.combat import attack_forms, strike_roll
from rules.imperium.creation import rolling
from rules.imperium.creation.rolling import SWAP_SCORE, best_swap, place_rolls, swapped
from rules.imperium.gear import inventory
from rules.imperium.gear.shop import issued_kit

_DETAILS = ("sex", "age", "height", "weight", "coloration")
_STEPS = 4
_NO_SWAP = "none"
_POOR_STRIKE, _POOR_CON = 10, 30


class Draft(FrozenStruct, frozen=True):
    """The rolls and choices of a character who is still being built."""

    rolls: tuple[int, ...]
    placing: tuple[int, ...]  # Which roll each attribute has.
    swap: int | None = None  # Which roll was given up for 65.
    species: str = ""
    career: str = ""
    # Once the attributes are settled: the character as rolled, and with the choices made since.
    rolled: ImperiumCharacter | None = None
    character: ImperiumCharacter | None = field(default=None, name="trooper")
    skill: str = ""  # The skill that points are being spent on.
    before_career: tuple[int, ...] = ()  # The rolls as placed, if a career has just moved them.

    @property
    def placed(self) -> list[int]:
        values = swapped(self.rolls, self.swap)
        return [values[place] for place in self.placing]


def _able_to_qualify(draft: Draft, species: Species, career: Career) -> Draft | None:
    """The draft, with a swap for 65 under which some placing of the rolls meets the career."""
    for swap in (draft.swap, best_swap(draft.rolls)):
        if place_rolls(swapped(draft.rolls, swap), species, career):
            return replace(draft, swap=swap)
    return None


def _fitted_to_career(draft: Draft, species: Species, career: Career) -> Draft:
    """The draft, with as few rolls moved as the career needs. It is unchanged if nothing fits."""
    if (able := _able_to_qualify(draft, species, career)) is None:
        return draft
    rolls = swapped(able.rolls, able.swap)
    return replace(able, placing=rolling.with_fewest_moves(rolls, able.placing, species, career))


def _without_career_moves(draft: Draft) -> Draft:
    """The draft with its rolls as they were placed before a career just moved them."""
    for swap in (draft.swap, None, *range(len(draft.rolls))):
        rolls = swapped(draft.rolls, swap)
        if sorted(rolls) == sorted(draft.before_career):
            unplaced = list(range(len(rolls)))
            placing = []
            for roll in draft.before_career:
                unplaced.remove(place := next(n for n in unplaced if rolls[n] == roll))
                placing.append(place)
            return replace(draft, swap=swap, placing=tuple(placing))
    return draft


def _minimums_text(career: Career) -> str:
    return ", ".join(f"{name} {least}" for name, least in career.minimums.items())


class ImperiumBuilder(Builder[ImperiumCharacter, GameScene, Draft]):
    state_type = Draft

    def start(self, scene: GameScene) -> Draft:
        rolls = tuple(rolling.roll_attributes(scene))
        return Draft(rolls, tuple(range(len(rolls))), best_swap(rolls))

    def step(self, scene: GameScene, state: Draft) -> BuilderStep:
        if state.character is None:
            return _attributes_step(scene, state) if state.species else _species_step(scene, state)
        if _picks_left(scene.book, state.character):
            return _skills_step(scene.book, state.character)
        return _points_step(scene.book, state, state.character)

    def change(self, scene: GameScene, state: Draft, key: str, values: Sequence[str]) -> Draft:
        if state.character is None:
            if key == "reroll":
                scene.say(
                    "No career fitted the rolls {}, so they were rolled again.", _rolls_text(state)
                )
                return replace(self.start(scene), species=state.species)
            return _change_attributes(scene, state, key, values)
        if key == "skill":
            return replace(state, skill=values[0])
        if key == "again":
            assert state.rolled is not None
            return replace(
                state, character=replace(state.rolled, details=state.character.details), skill=""
            )
        return replace(state, character=_change_skills(scene, state, state.character, key, values))

    def finish(self, scene: GameScene, state: Draft) -> ImperiumCharacter:
        assert state.character is not None
        return state.character


def _rolls_text(draft: Draft) -> str:
    return ", ".join(map(str, draft.rolls))


def _species_step(scene: GameScene, draft: Draft) -> BuilderStep:
    choices = [
        Choice(
            row.name,
            row.name,
            f"{modifiers_text(row.modifiers) or 'No modifiers'} · Speed {row.speed}",
        )
        for row in scene.book.species
        if rolling.may_play(scene, row)
    ]
    lines: list[Arg] = [
        Text("You rolled **{}**.", _rolls_text(draft)),
        "Choose a species. You will place the rolls next, and can come back.",
    ]
    return BuilderStep(
        Page(step_title("Species", 1, _STEPS), lines), [Pick("species", "Species", choices)]
    )


def _attributes_step(scene: GameScene, draft: Draft) -> BuilderStep:
    book = scene.book
    species = book.species[draft.species]
    scores = rolling.scores_of(species, draft.placed)
    careers = [career for career in book.careers if _able_to_qualify(draft, species, career)]
    lines: list[Arg] = [
        _score_line(species, name, roll, scores[name])
        for name, roll in zip(ATTRIBUTES, draft.placed, strict=True)
    ]
    if draft.swap is not None:
        lines.append(f"The roll of {draft.rolls[draft.swap]} is swapped for {SWAP_SCORE}.")
    short: list[str] = []
    if draft.career:
        career = book.careers[draft.career]
        short = skills.unmet_minimums(ImperiumCharacter(species="", attributes=scores), career)
        needs = (
            f"still needs {', '.join(short)}" if short else f"needs {_minimums_text(career)}: met"
        )
        lines.append(Text("**{}** {}.", career.name, needs))
        if draft.before_career:
            lines.append(_moves_text(rolling.scores_of(species, draft.before_career), scores))
    elif careers:
        lines.append("Choose a career, and the rolls are moved to meet it if they need to be.")
    else:
        lines.append("No career fits these rolls. Try another species, or roll again.")
    lines += _what_follows(book, species, scores)
    career_choices = [
        Choice(c.name, c.name, _minimums_text(c), c.name == draft.career and not short)
        for c in careers
    ]
    swaps = [
        Choice(str(place), f"{SWAP_SCORE} in place of {roll}", chosen=place == draft.swap)
        for place, roll in enumerate(draft.rolls)
    ]
    swaps.append(Choice(_NO_SWAP, "Keep every roll", chosen=draft.swap is None))
    trades = [Choice(name, name, f"Now {scores[name]}") for name in ATTRIBUTES]
    controls: list[Control] = [
        *([Pick("career", "Career", career_choices)] if careers else []),
        Pick("trade", "Pick two attributes to trade their rolls", trades, most=2),
        Pick("swap", f"Swap one roll for {SWAP_SCORE}", swaps),
        Press("back", "Change species"),
        Press("settle", "Continue", bool(draft.career) and not short, primary=True)
        if careers
        else Press("reroll", "Roll again", primary=True),
    ]
    about = Section(species.name, species_lines(book, species))
    return BuilderStep(
        Page(step_title("Attributes and career", 2, _STEPS), lines, [about]), controls
    )


def _moves_text(before: dict[Attribute, int], after: dict[Attribute, int]) -> str:
    moved = [name for name in ATTRIBUTES if before[name] != after[name]]
    moves = (f"{name} went from {before[name]} to {after[name]}" for name in moved)
    return f"To meet it, {listed(moves, 'and')}." if moved else ""


def _what_follows(book: Book, species: Species, scores: dict[Attribute, int]) -> list[Arg]:
    """The figures that these attributes give, shown while the rolls can still be moved."""
    character = ImperiumCharacter(species=species.name, attributes=scores, items=issued_kit(book))
    return [statistics_line(book, character), *_warnings(book, character)]


def _score_line(species: Species, name: Attribute, roll: int, score: int) -> Arg:
    working = f" ({roll} {species.modifiers.get(name, 0):+})" if score != roll else ""
    return Text("{} **{}**{}", name, score, working)


def _change_attributes(scene: GameScene, draft: Draft, key: str, values: Sequence[str]) -> Draft:
    if key == "career":
        draft = _without_career_moves(draft)
    book, draft = scene.book, replace(draft, before_career=())
    if key in ("species", "back"):
        return replace(draft, species=values[0] if key == "species" else "", career="")
    species = book.species[draft.species]
    if key == "career":
        fitted = _fitted_to_career(draft, species, book.careers[values[0]])
        return replace(fitted, career=values[0], before_career=tuple(draft.placed))
    if key == "swap":
        return replace(draft, swap=None if values[0] == _NO_SWAP else int(values[0]))
    if key == "trade":
        if len(values) != 2:
            raise Refusal("Pick two attributes at once, and they trade their rolls.")
        placing = list(draft.placing)
        a, b = (place for place, name in enumerate(ATTRIBUTES) if name in values)
        placing[a], placing[b] = placing[b], placing[a]
        return replace(draft, placing=tuple(placing))
    scores = rolling.scores_of(species, draft.placed)
    career = book.careers[draft.career] if draft.career else None
    if career is None or skills.unmet_minimums(
        ImperiumCharacter(species="", attributes=scores), career
    ):
        raise Refusal("Choose a career whose minimums the attributes meet.")
    with scene.events.discarded():
        character = rolling.roll_up(scene, species, career, scores)
    return replace(draft, rolled=character, character=character)


def _picks_left(book: Book, character: ImperiumCharacter) -> bool:
    return bool(
        character.cross_picks
        or (character.elective_picks and any(skills.electives(book, character)))
    )


def _summary(book: Book, character: ImperiumCharacter) -> list[Arg]:
    talents = f"No psionic talents (the roll for them has a {rolling.ESPER_CHANCE}% chance)"
    if character.talents:
        talents = f"Esper: {', '.join(character.talents)} (rolled)"
    return [
        Text("**{} {}**", character.species, character.career),
        *attribute_lines(book, character),
        pools_text(character),
        statistics_line(book, character),
        "Ambidextrous · " * character.ambidextrous + talents,
        Text("Left to spend: **{}**", costs.unspent_text(character)),
    ]


def _chosen_skills(book: Book, character: ImperiumCharacter) -> Section:
    lines = [f"{key} {skills.own_value(book, character, key)}" for key in character.skills]
    return Section("Chosen", packed(lines))


def _skills_step(book: Book, character: ImperiumCharacter) -> BuilderStep:
    controls: list[Control] = []
    if left := character.cross_picks:
        choices = []
        for key, by in skills.cross_training(book, character).items():
            ability = skills.rolled_instead(book, character, key)
            choices.append(Choice(key, key, f"You roll {ability} instead" if ability else by))
        controls.append(Pick("cross", f"Cross-training: choose {left}", choices, min(left, 25)))
    if left := character.elective_picks:
        keys = sorted(
            skills.electives(book, character), key=lambda key: skills.SPECIALITY_SEPARATOR in key
        )
        choices = [Choice(key, key, skills.row_of(book, key).about[:100]) for key in keys]
        controls.append(Pick("elective", f"Electives: choose {left}", choices, min(left, 25)))
        blank = Blank("skill", "Skill and type", hint="Art: Pottery", required=True)
        controls.append(Form("own", "Other art, sport or language", [blank]))
    controls += [
        Press("random", "Pick the rest for me"),
        Press("again", "Clear", bool(character.skills)),
    ]
    page = Page(
        step_title("Skills", 3, _STEPS),
        _summary(book, character),
        [_chosen_skills(book, character)],
    )
    return BuilderStep(page, controls)


def _warnings(book: Book, character: ImperiumCharacter) -> Iterator[Arg]:
    """What would make them poor in a fight: low Dex or Con, or too little Str for a weapon."""
    if (to_strike := base_to_strike(character)) < _POOR_STRIKE:
        yield warning(f"Low Dex gives a Base to Strike of only {to_strike}, for every attack.")
    if (con := character.attributes["Con"]) < _POOR_CON:
        yield warning(f"Low Con means that once Body is gone, only {con} damage knocks you out.")
    for at, _, _ in inventory.weapons(book, character):
        form = attack_forms.item_form(book, character, at)
        if penalty := strike_roll.str_shortfall(book, character, form):
            yield warning(f"{form.name} needs more Strength than you have: {penalty} to strike.")


def _points_step(book: Book, draft: Draft, character: ImperiumCharacter) -> BuilderStep:
    values = costs.raisable_skills(book, character)
    career = book.careers[character.career].training
    # Weapons and the career's own skills are the likeliest, so they go on the first page.
    keys = sorted(
        values, key=lambda k: not (k in career or (k in book.skills and book.skills[k].martial))
    )
    choices = [Choice(key, key, f"Now {values[key]}", key == draft.skill) for key in keys]
    room = min(character.skill_points, skills.CAP - values.get(draft.skill, skills.CAP))
    short = shortened(draft.skill, 24)
    blanks = [Blank(name, name.title(), character.details.get(name, "")) for name in _DETAILS]
    controls: list[Control] = [
        Pick("skill", "Skill to raise", choices),
        Press("1", f"+1 {short}".strip(), room >= 1, selection=draft.skill),
        Press("5", f"+5 {short}".strip(), room >= 5, selection=draft.skill),
        Press("all", "All that fit", room >= 1, selection=draft.skill),
        Press("again", "Choose skills again"),
        Form("details", "Describe", blanks),
    ]
    lines = [
        *_summary(book, character),
        *_warnings(book, character),
        "Points that you keep can be spent later, with /xp attempt.",
    ]
    page = Page(step_title("Skill points", 4, _STEPS), lines, [_chosen_skills(book, character)])
    return BuilderStep(page, controls, ready=True)


def _change_skills(
    scene: GameScene, draft: Draft, character: ImperiumCharacter, key: str, values: Sequence[str]
) -> ImperiumCharacter:
    book = scene.book
    if key == "random":
        return rolling.pick_skills(scene, character)
    if key == "details":
        typed = zip(_DETAILS, map(one_line, values), strict=False)
        return replace(character, details={name: text[:60] for name, text in typed if text})
    if key in ("cross", "elective", "own"):
        for name in values:
            stem, _ = skills.parted(book, re.split("[:(]", name)[0])
            if key == "own" and not book.skills.matches(stem):
                kinds = listed(row.name for row in book.skills if row.specialised)
                raise Refusal(
                    f"Start with {kinds}. Then add a colon and the type, as in Art: Pottery."
                )
            skill = skills.read_learnable(book, name)
            character = costs.learn(book, character, skill, as_elective=key != "cross")
        return character
    if not draft.skill:
        raise Refusal("Choose a skill from the menu first.")
    room = min(character.skill_points, skills.CAP - skills.own_value(book, character, draft.skill))
    return costs.improve(book, character, draft.skill, room if key == "all" else int(key))
