"""The builder's pages that choose skills."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.mechanics.builder import name_menu, open_category, typed_names
from rules.core.text.names import fold
from rules.core.text.pages import Blank, Choice, Control, Form, Pick
from rules.core.text.render import Arg, Text, plural
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.common import MANIPULATIONS
from rules.paraspace.catalogue.rows.skills import Skill
from rules.paraspace.character import skills
from rules.paraspace.character.model import skill_key
from rules.paraspace.creation.builder.draft import LONGEST_KEY, BuilderPage, Draft
from rules.paraspace.creation.limits import CHOSEN_BASES, DEAREST_FORMULA
from rules.paraspace.options import SETTING

MOST_BLANKS = 5


def in_setting(book: Book, draft: Draft, name: str) -> Draft:
    setting = book.settings[name]
    common = tuple(
        skill_key(book.skills[each.skill].name, each.type or "") for each in setting.common_skills
    )
    weapons = draft.weapons[: setting.weapon_skills]
    return _without_repeats(replace(draft, setting=setting.name, common=common, weapons=weapons))


def setting_missed(scene: GameScene, draft: Draft) -> str:
    """The setting that the GM has chosen, if the draft was begun in another."""
    chosen = scene.option(SETTING) if SETTING.key in scene.options else ""
    return chosen if chosen in scene.book.settings and chosen != draft.setting else ""


def _without_repeats(draft: Draft) -> Draft:
    free = (*draft.common, *draft.weapons)
    return replace(draft, chosen=tuple("" if key in free else key for key in draft.chosen))


def _open_types(book: Book, keys: Sequence[str]) -> list[str]:
    """The skills whose type is the player's own words, the unnamed first."""
    rows = {key: book.skill_of(key)[0] for key in keys if key}
    free = [key for key, row in rows.items() if row.typed and not skills.types_of(book, row)]
    return sorted(free, key=lambda key: not skills.needs_type(book, key))[:MOST_BLANKS]


def _types_form(book: Book, keys: Sequence[str]) -> list[Control]:
    blanks = []
    for number, key in enumerate(_open_types(book, keys)):
        row, kind = book.skill_of(key)
        hint = ", ".join(row.example_types[:3]) or row.about
        blanks.append(Blank(f"type{number}", row.name[:45], kind, hint[:100]))
    return [Form("types", "Name the types", blanks)] if blanks else []


def _named(book: Book, draft: Draft, keys: Sequence[str], values: Sequence[str]) -> Draft:
    names = {
        key: skills.with_type(book, book.skill_of(key)[0], kind)
        for key, kind in zip(_open_types(book, keys), values, strict=False)
        if fold(kind)
    }
    common, chosen = (tuple(names.get(k, k) for k in old) for old in (draft.common, draft.chosen))
    return _distinct(replace(draft, common=common, chosen=chosen))


def _distinct(draft: Draft) -> Draft:
    keys = [key for key in (*draft.common, *draft.weapons, *draft.chosen) if key]
    folded = list(map(fold, keys))
    if twice := [key for key in keys if folded.count(fold(key)) > 1]:
        raise Refusal(f"{twice[0]} is there twice. Choose another skill, or another type.")
    return draft


def _choice(row: Skill, key: str, chosen: bool = False) -> Choice:
    return Choice(key[:LONGEST_KEY], key, row.about[:100], chosen)


def _line(book: Book, key: str) -> str:
    return f"{key} (type not named)" if skills.needs_type(book, key) else key


def _own_common(book: Book, draft: Draft) -> list[str]:
    """The Common Skills whose type the setting leaves to the player."""
    given = zip(draft.common, book.settings[draft.setting].common_skills, strict=False)
    return [key for key, each in given if each.type is None]


class CommonSkillsPage(BuilderPage):
    title = "Common Skills"

    def show(self, scene: GameScene, draft: Draft) -> tuple[list[Arg], list[Control]]:
        book = scene.book
        lines: list[Arg] = [Text("The **{}** setting gives these at Base 3:", draft.setting)]
        lines += [Text("• {}", _line(book, key)) for key in (*draft.common, *draft.weapons)]
        controls: list[Control] = []
        if count := book.settings[draft.setting].weapon_skills:
            for key, prompt, kinds in (
                ("melee", "Choose a melee weapon skill", ("melee",)),
                ("missile", "Or a missile weapon skill", ("missile", "thrown")),
            ):
                rows = [row for row in book.skills if row.kind in kinds]
                choices = [_choice(row, row.name, row.name in draft.weapons) for row in rows]
                controls.append(Pick(key, prompt, choices, min(count, len(choices))))
        others = [book.settings[name]] if (name := setting_missed(scene, draft)) else []
        open_to_them = others if SETTING.key in scene.options else list(book.settings)
        settings = [Choice(row.name, row.name, row.about[:100]) for row in open_to_them]
        controls.append(Pick("setting", "Playing in another setting?", settings))
        return lines, controls + _types_form(book, _own_common(book, draft))

    def change(self, scene: GameScene, draft: Draft, key: str, values: Sequence[str]) -> Draft:
        book = scene.book
        if key == "setting":
            return in_setting(book, draft, values[0])
        if key == "types":
            return _named(book, draft, _own_common(book, draft), values)
        count = book.settings[draft.setting].weapon_skills
        weapons = tuple(dict.fromkeys((*values, *draft.weapons)))[:count]
        return _without_repeats(replace(draft, weapons=weapons))

    def unfinished(self, book: Book, draft: Draft) -> str:
        left = book.settings[draft.setting].weapon_skills - len(draft.weapons)
        return f"Choose {plural(left, 'weapon skill')} to go on." if left > 0 else ""


def _category_of(row: Skill) -> str:
    if row.kind in ("melee", "shield", "unarmed"):
        return "Melee weapons and shields"
    if row.kind in ("missile", "thrown"):
        return "Missile weapons"
    if row.magic or row.kind == "strike":
        return "Magic"
    if row.passive or row.manipulation not in MANIPULATIONS or row.manipulation == "Q":
        return "Combat techniques"
    if row.manipulation == "INT":
        return "Knowledge and trades, " + ("A to G" if row.name < "H" else "H to Z")
    return {"DEF": "Agility and handiwork", "PER": "Senses", "CHA": "People"}.get(
        row.manipulation or "", "Body and mind"
    )


def _can_buy_a_bolt(book: Book, draft: Draft) -> bool:
    """Whether Supplemental Points could buy them a spell or talent that rolls to strike."""
    picked = draft.picked
    return any(
        row.effect.bolt and row.mep <= DEAREST_FORMULA and picked.get(row.skill, 0) > 0
        for row in (*book.spells, *book.talents)
    )


def _on_offer(book: Book, draft: Draft) -> dict[str, list[str]]:
    categories: dict[str, list[str]] = {}
    bolt = _can_buy_a_bolt(book, draft)
    for key in skills.new_skills(book, draft.picked):
        row = book.skill_of(key)[0]
        if not row.opened_by and (bolt or not row.needs_striking_power):
            categories.setdefault(_category_of(row), []).append(key)
    return dict(sorted(categories.items()))


class ChosenSkillsPage(BuilderPage):
    title = "Six more skills"

    def show(self, scene: GameScene, draft: Draft) -> tuple[list[Arg], list[Control]]:
        book, chosen = scene.book, draft.chosen
        lines: list[Arg] = [
            Text("Base {}: {}", base, Text("**{}**", _line(book, key)) if key else "…")
            for key, base in zip(chosen, CHOSEN_BASES, strict=True)
        ]
        controls: list[Control] = []
        if "" in chosen:
            categories, base = _on_offer(book, draft), CHOSEN_BASES[chosen.index("")]
            category = open_category(draft.category, categories)
            offered = [_choice(book.skill_of(key)[0], key) for key in categories[category]]
            controls += [name_menu("shelf", "Kind of skill", categories, category)]
            controls += [Pick("add", f"Add a skill at Base {base}", offered)]
        taken = [Choice(str(at), key) for at, key in enumerate(chosen) if key]
        blanks = [
            Blank("best", "One at Base 5", chosen[0], "Sword"),
            Blank(
                "good",
                "Four at Base 3, one a line",
                "\n".join(filter(None, chosen[1:5])),
                long=True,
            ),
            Blank("fair", "One at Base 2", chosen[5], "Language (Spanish)"),
        ]
        controls += [Pick("remove", "Take one back", taken), Form("typed", "Type them", blanks)]
        return lines, controls + _types_form(book, chosen)

    def change(self, scene: GameScene, draft: Draft, key: str, values: Sequence[str]) -> Draft:
        book, chosen = scene.book, list(draft.chosen)
        if key == "shelf":
            return replace(draft, category=values[0])
        if key == "types":
            return _named(book, draft, chosen, values)
        if key == "remove":
            chosen[int(values[0])] = ""
        elif key == "add":
            offered = skills.new_skills(book, draft.picked)
            chosen[chosen.index("")] = next(k for k in offered if k[:LONGEST_KEY] == values[0])
        else:
            good = typed_names(book, values[1])
            if len(good) > 4:
                raise Refusal("Only four skills start at Base 3.")
            typed = [values[0], *good, *[""] * (4 - len(good)), values[2]]
            chosen = [skills.find_skill(book, {}, name) if fold(name) else "" for name in typed]
        return _distinct(replace(draft, chosen=tuple(chosen)))

    def unfinished(self, book: Book, draft: Draft) -> str:
        if left := draft.chosen.count(""):
            return f"Choose {plural(left, 'more skill')} to go on."
        picked = draft.picked
        for key in picked:
            later = book.skill_of(key)[0].needs_striking_power and _can_buy_a_bolt(book, draft)
            if not later and (needed := skills.unmet_prerequisite(book, picked, key)):
                return f"{key} needs {needed}. Change one to go on."
            if (
                key in draft.chosen
                and skills.needs_type(book, key)
                and (kinds := skills.types_of(book, book.skill_of(key)[0]))
            ):
                return f"{key} needs a type, such as {skill_key(key, kinds[0])}."
        return ""
