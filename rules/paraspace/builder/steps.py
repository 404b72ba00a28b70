"""The builder's stages in order, with Back and Next between them."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.game import Builder
from rules.core.text.pages import BuilderStep, Page, Pick, Press
from rules.core.text.render import Text
from rules.errors import Refusal
from rules.paraspace.book import Book, Table
from rules.paraspace.builder.draft import SETTING, Draft, Stage
from rules.paraspace.builder.points import Manipulations
from rules.paraspace.builder.shop import Shop
from rules.paraspace.builder.supplemental import Supplemental
from rules.paraspace.builder.training import ChosenSkills, CommonSkills, in_setting
from rules.paraspace.character import AVERAGE, Person

STAGES: Sequence[Stage] = (Manipulations(), CommonSkills(), ChosenSkills(), Supplemental(), Shop())


class ParaSpaceBuilder(Builder[Person, Book, Draft]):
    state_type = Draft

    def start(self, scene: Table) -> Draft:
        setting = scene.option(SETTING)
        draft = Draft(setting=setting, scores=AVERAGE | {"LCK": 1})
        return in_setting(scene.book, draft, setting)

    def step(self, scene: Table, state: Draft) -> BuilderStep:
        stage, last = STAGES[state.stage], state.stage == len(STAGES) - 1
        lines, controls = stage.show(scene, state)
        if to_do := stage.unfinished(scene.book, state):
            lines.append(Text("*{}*", to_do))
        controls = [each for each in controls if not isinstance(each, Pick) or each.choices]
        controls += [Press("back", "Back")] if state.stage else []
        controls += [] if last else [Press("next", "Next", enabled=not to_do, primary=True)]
        title = f"{stage.title} ({state.stage + 1} of {len(STAGES)})"
        return BuilderStep(Page(title, lines), controls, ready=last and not to_do)

    def change(self, scene: Table, state: Draft, key: str, values: Sequence[str]) -> Draft:
        stage = STAGES[state.stage]
        if key == "back":
            return replace(state, stage=max(state.stage - 1, 0))
        if key != "next":
            return stage.change(scene, state, key, values) if values else state
        if to_do := stage.unfinished(scene.book, state):
            raise Refusal(to_do)
        number = min(state.stage + 1, len(STAGES) - 1)
        return STAGES[number].enter(scene, replace(state, stage=number))

    def finish(self, scene: Table, state: Draft) -> Person:
        return state.person(scene.book)
