"""The builder's pages in order, with Back and Next between them."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.mechanics.builder import Builder, step_title, warning
from rules.core.text.pages import BuilderStep, Page, Pick, Press
from rules.core.text.render import Text
from rules.errors import Refusal
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import AVERAGE, ParaSpaceCharacter
from rules.paraspace.creation.builder.draft import BuilderPage, Draft
from rules.paraspace.creation.builder.equipment import EquipmentPage
from rules.paraspace.creation.builder.manipulations import ManipulationsPage
from rules.paraspace.creation.builder.skills import (
    ChosenSkillsPage,
    CommonSkillsPage,
    in_setting,
    setting_missed,
)
from rules.paraspace.creation.builder.supplemental import SupplementalPage
from rules.paraspace.options import SETTING

PAGES: Sequence[BuilderPage] = (
    ManipulationsPage(),
    CommonSkillsPage(),
    ChosenSkillsPage(),
    SupplementalPage(),
    EquipmentPage(),
)


class ParaSpaceBuilder(Builder[ParaSpaceCharacter, GameScene, Draft]):
    state_type = Draft

    def start(self, scene: GameScene) -> Draft:
        setting = scene.option(SETTING)
        draft = Draft(setting=setting, scores=AVERAGE | {"LCK": 1})
        return in_setting(scene.book, draft, setting)

    def step(self, scene: GameScene, state: Draft) -> BuilderStep:
        page, last = PAGES[state.page], state.page == len(PAGES) - 1
        lines, controls = page.show(scene, state)
        if setting := setting_missed(scene, state):
            lines.append(
                warning(f"Your GM has chosen the {setting} setting. Change to it at Common Skills.")
            )
        if to_do := page.unfinished(scene.book, state):
            lines.append(Text("*{}*", to_do))
        controls = [each for each in controls if not isinstance(each, Pick) or each.choices]
        controls += [Press("back", "Back")] if state.page else []
        controls += [] if last else [Press("next", "Next", enabled=not to_do, primary=True)]
        title = step_title(page.title, state.page + 1, len(PAGES))
        return BuilderStep(Page(title, lines), controls, ready=last and not to_do)

    def change(self, scene: GameScene, state: Draft, key: str, values: Sequence[str]) -> Draft:
        page = PAGES[state.page]
        if key == "back":
            return replace(state, page=max(state.page - 1, 0))
        if key != "next":
            return page.change(scene, state, key, values) if values else state
        if to_do := page.unfinished(scene.book, state):
            raise Refusal(to_do)
        number = min(state.page + 1, len(PAGES) - 1)
        return PAGES[number].enter(scene, replace(state, page=number))

    def finish(self, scene: GameScene, state: Draft) -> ParaSpaceCharacter:
        return state.character(scene.book)
