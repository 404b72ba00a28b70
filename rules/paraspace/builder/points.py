"""The stages that spend points: Manipulations, and Supplemental Points."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.core.pages import Blank, Choice, Control, Form, Pick
from rules.core.text import Arg, Text, joined, plural
from rules.errors import Refusal
from rules.paraspace import creation, skills
from rules.paraspace.book import Book, Table
from rules.paraspace.builder.draft import LONGEST_KEY, Draft, Stage
from rules.paraspace.character import ELEMENTS, MANIPULATIONS, Specialisation
from rules.paraspace.figures import figures
from rules.paraspace.sheet import figure, score_lines

_USES = {
    "PH": "Damage and toughness, but slows you",
    "DEF": "Strikes, parries and handiwork",
    "Q": "Initiative and dodging",
    "FIT": "Wounds and healing",
    "PER": "Noticing things, and learning",
    "MND": "Willpower, magic and learning",
    "INT": "Knowledge and learning",
    "CHA": "Dealing with people",
    "LCK": "Each point moves one roll by 5",
}
_ELEMENT_USES = {"rng": "Range", "init": "Initiative", "par": "Parries", "dmg": "Damage"}


def _lowest(name: str) -> int:
    return int(name != "LCK")


class Manipulations(Stage):
    title = "Manipulations"

    def show(self, scene: Table, draft: Draft) -> tuple[list[Arg], list[Control]]:
        scores, stats = draft.scores, figures(scene.book, draft.person(scene.book))
        lines: list[Arg] = [
            Text(
                "**{}** left of 41. An average score is 5.",
                plural(creation.points_left(scores), "point"),
            ),
            *score_lines(scores),
            joined(
                map(
                    figure,
                    ("Wound bracket", "Mps", "Learn Bonus"),
                    (stats.tops[1], stats.mps, stats.learn_bonus),
                )
            ),
        ]

        def menu(key: str, prompt: str, by: int) -> Pick:
            choices = [
                Choice(name, f"{long} ({name}) to {scores[name] + by}", _USES[name])
                for name, long in MANIPULATIONS.items()
                if _lowest(name) <= scores[name] + by <= creation.HIGHEST_SCORE
            ]
            return Pick(key, prompt, choices, len(choices))

        typed = Blank(
            "scores", " ".join(MANIPULATIONS), " ".join(map(str, scores.values())), required=True
        )
        menus = [menu("raise", "Raise by 1", 1), menu("lower", "Lower by 1", -1)]
        return lines, [*menus, Form("scores", "Type all nine", [typed])]

    def change(self, scene: Table, draft: Draft, key: str, values: Sequence[str]) -> Draft:
        if key == "scores":
            numbers = [int(number) for number in re.findall(r"-?[0-9]{1,9}", values[0])]
            if len(numbers) != len(MANIPULATIONS):
                raise Refusal("Give nine numbers in order, such as 5 5 5 5 5 5 5 5 1.")
            scores = dict(zip(MANIPULATIONS, numbers, strict=True))
        else:
            by = 1 if key == "raise" else -1
            scores = {name: score + by * (name in values) for name, score in draft.scores.items()}
        if not all(_lowest(k) <= v <= creation.HIGHEST_SCORE for k, v in scores.items()):
            raise Refusal("Each Manipulation is from 1 to 7, though Luck can be 0.")
        return replace(draft, scores=scores)

    def unfinished(self, book: Book, draft: Draft) -> str:
        left = creation.points_left(draft.scores)
        verb = "Spend" if left > 0 else "Take back"
        return f"{verb} {plural(abs(left), 'point')} to go on." if left else ""


def _subjects(book: Book, draft: Draft) -> list[str]:
    picked = draft.picked
    return [
        subject
        for subject in skills.types_of(book, book.skills[skills.SPECIALISE])
        if not skills.unmet(book, picked, skills.skill_key(skills.SPECIALISE, subject))
    ]


def _moves(book: Book, draft: Draft, by: int) -> Iterator[tuple[Choice, Draft]]:
    """Each affordable change of one level, and the draft that it makes."""
    for subject in _subjects(book, draft):
        special = draft.specialisations.get(subject, Specialisation())
        for element in ELEMENTS:
            level = getattr(special, element) + by
            if not 0 <= level <= creation.HIGHEST_ELEMENT:
                continue
            every = draft.specialisations | {subject: replace(special, **{element: level})}
            kept = {name: each for name, each in every.items() if each != Specialisation()}
            after = replace(draft, specialisations=kept)
            if after.supplemental_left >= 0:
                price = abs(draft.supplemental_left - after.supplemental_left)
                note = f"{_ELEMENT_USES[element]}: {price} SP{' back' * (by < 0)}"
                key = f"{element} {subject}"[:LONGEST_KEY]
                yield Choice(key, f"{subject} {element.upper()} {level}", note), after


class Supplemental(Stage):
    title = "Supplemental Points"

    def enter(self, scene: Table, draft: Draft) -> Draft:
        allowed = _subjects(scene.book, draft)
        kept = {name: each for name, each in draft.specialisations.items() if name in allowed}
        draft = replace(draft, specialisations=kept)
        return draft if draft.supplemental_left >= 0 else replace(draft, specialisations={})

    def show(self, scene: Table, draft: Draft) -> tuple[list[Arg], list[Control]]:
        left, cost = draft.supplemental_left, creation.MEP_COST
        lines: list[Arg] = [
            Text(
                "**{} SP** left of 50. Kept, they become {} XP.", left, creation.XP_PER_POINT * left
            ),
            figure("MEP", draft.scores["MND"] + draft.extra_mep),
        ]
        for subject, special in draft.specialisations.items():
            levels = (figure(e.upper(), n) for e in ELEMENTS if (n := getattr(special, e)))
            lines.append(Text("{}: {}", subject, joined(levels)))
        if not draft.specialisations:
            lines.append("Specialising costs 10 SP for a weapon skill at Base 3, plus its levels.")
        most = min(draft.extra_mep + left // cost, creation.MOST_EXTRA_MEP)
        mep = [
            Choice(str(n), f"{n} extra MEP", f"{cost * n} SP, for magic", 0 < n == draft.extra_mep)
            for n in range(most + 1)
        ]
        return lines, [
            Pick("buy", "Specialise", [choice for choice, _ in _moves(scene.book, draft, 1)]),
            Pick(
                "undo", "Take a level back", [choice for choice, _ in _moves(scene.book, draft, -1)]
            ),
            Pick("mep", "Extra Magical Energy Points", mep),
        ]

    def change(self, scene: Table, draft: Draft, key: str, values: Sequence[str]) -> Draft:
        if key == "mep":
            return replace(draft, extra_mep=int(values[0]))
        moves = _moves(scene.book, draft, 1 if key == "buy" else -1)
        return next((after for choice, after in moves if choice.key == values[0]), draft)
