"""The builder's page that spreads 41 points over the Manipulations."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.text.pages import Blank, Choice, Control, Form, Pick, figure
from rules.core.text.render import Arg, Text, joined, plural
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.common import MANIPULATIONS
from rules.paraspace.character.sheet import score_lines
from rules.paraspace.character.stats import stats_of
from rules.paraspace.creation import limits
from rules.paraspace.creation.builder.draft import BuilderPage, Draft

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


def _lowest(name: str) -> int:
    return int(name != "LCK")


class ManipulationsPage(BuilderPage):
    title = "Manipulations"

    def show(self, scene: GameScene, draft: Draft) -> tuple[list[Arg], list[Control]]:
        scores, stats = draft.scores, stats_of(scene.book, draft.character(scene.book))
        lines: list[Arg] = [
            Text(
                "**{}** left of 41. An average score is 5.",
                plural(limits.points_left(scores), "point"),
            ),
            *score_lines(scores),
            joined(
                map(
                    figure,
                    ("Wound bracket", "Mps", "Learn Bonus"),
                    (stats.bracket_tops[1], stats.mps, stats.learn_bonus),
                )
            ),
        ]

        def menu(key: str, prompt: str, by: int) -> Pick:
            choices = [
                Choice(name, f"{long} ({name}) to {scores[name] + by}", _USES[name])
                for name, long in MANIPULATIONS.items()
                if _lowest(name) <= scores[name] + by <= limits.HIGHEST_SCORE
            ]
            return Pick(key, prompt, choices, len(choices))

        typed = Blank(
            "scores", " ".join(MANIPULATIONS), " ".join(map(str, scores.values())), required=True
        )
        menus = [menu("raise", "Raise by 1", 1), menu("lower", "Lower by 1", -1)]
        return lines, [*menus, Form("scores", "Type all nine", [typed])]

    def change(self, scene: GameScene, draft: Draft, key: str, values: Sequence[str]) -> Draft:
        if key == "scores":
            numbers = [int(number) for number in re.findall(r"-?[0-9]{1,9}", values[0])]
            if len(numbers) != len(MANIPULATIONS):
                raise Refusal("Give nine numbers in order, such as 5 5 5 5 5 5 5 5 1.")
            scores = dict(zip(MANIPULATIONS, numbers, strict=True))
        else:
            by = 1 if key == "raise" else -1
            scores = {name: score + by * (name in values) for name, score in draft.scores.items()}
        if not all(_lowest(k) <= v <= limits.HIGHEST_SCORE for k, v in scores.items()):
            raise Refusal("Each Manipulation is from 1 to 7, though Luck can be 0.")
        return replace(draft, scores=scores)

    def unfinished(self, book: Book, draft: Draft) -> str:
        left = limits.points_left(draft.scores)
        verb = "Spend" if left > 0 else "Take back"
        return f"{verb} {plural(abs(left), 'point')} to go on." if left else ""
