"""The builder's page that spends Supplemental Points, on magic and on specialisation."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.core.mechanics.builder import name_menu, open_category
from rules.core.text.pages import Choice, Control, Pick, figure
from rules.core.text.render import Arg, Text, joined
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.powers import Formula, Recipe, Spell, Talent
from rules.paraspace.character import skills
from rules.paraspace.character.model import ELEMENTS, Specialisation, skill_key
from rules.paraspace.creation import limits
from rules.paraspace.creation.builder import warnings
from rules.paraspace.creation.builder.draft import LONGEST_KEY, BuilderPage, Draft, Purchase
from rules.paraspace.powers import known

SPECIALISE, ABILITIES = "Specialise", "Special Abilities"
_STYLES: dict[str, type[Formula]] = {"Spells": Spell, "Talents": Talent, "Recipes": Recipe}
_ELEMENT_USES = {"rng": "Range", "init": "Initiative", "par": "Parries", "dmg": "Damage"}
Offer = tuple[Choice, Draft]


def _subjects(book: Book, draft: Draft) -> list[str]:
    picked = draft.picked
    return [
        subject
        for subject in skills.types_of(book, book.skills[skills.SPECIALISE])
        if not skills.unmet_prerequisite(book, picked, skill_key(skills.SPECIALISE, subject))
    ]


def _element_offers(book: Book, draft: Draft, by: int) -> Iterator[Offer]:
    """Each way to raise or lower a specialisation by one level, and the draft that results."""
    for subject in _subjects(book, draft):
        special = draft.specialisations.get(subject, Specialisation())
        for element in skills.elements_of(book, subject) if by > 0 else ELEMENTS:
            level = getattr(special, element) + by
            if not 0 <= level <= limits.HIGHEST_ELEMENT:
                continue
            every = draft.specialisations | {subject: replace(special, **{element: level})}
            kept = {name: each for name, each in every.items() if each != Specialisation()}
            after = replace(draft, specialisations=kept)
            price = abs(draft.supplemental_left - after.supplemental_left)
            note = f"{_ELEMENT_USES[element]}: {price} SP{' back' * (by < 0)}"
            key = f"{element} {subject}"[:LONGEST_KEY]
            yield Choice(key, f"{subject} {element.upper()} {level}", note), after


def _buying(draft: Draft, purchase: Purchase, label: str, note: str) -> Offer:
    key = f"{'+' * purchase.manifested}{purchase.name}"[:LONGEST_KEY]
    choice = Choice(key, f"{label}: {purchase.points} SP", note[:100])
    return choice, replace(draft, powers=(*draft.powers, purchase))


def _power_offers(book: Book, draft: Draft, category: str) -> Iterator[Offer]:
    character = draft.character(book)
    if category in _STYLES:
        for row in getattr(book, known.SECTIONS[_STYLES[category]]):
            if row.mep <= limits.DEAREST_FORMULA and not known.why_cannot_master(
                book, character, row
            ):
                short = f", and you have only {draft.mep}" * (row.mep >= draft.mep)
                note = f"{row.mep} MEP{short}. {row.about}"
                yield _buying(draft, Purchase(row.name, row.base_xp), row.name, note)
        return
    had = [*character.training.abilities, *character.training.latent]
    for row in book.abilities if len(had) < draft.scores["MND"] else ():
        if row.name not in had:
            yield _buying(draft, Purchase(row.name, row.base_xp), f"{row.name}, latent", row.about)
            manifested = Purchase(row.name, 2 * row.base_xp, manifested=True)
            yield _buying(draft, manifested, f"{row.name}, manifested", row.about)


def _offers(book: Book, draft: Draft, category: str) -> list[Offer]:
    specialising = category == SPECIALISE
    candidates = (
        _element_offers(book, draft, 1) if specialising else _power_offers(book, draft, category)
    )
    return [(choice, after) for choice, after in candidates if after.supplemental_left >= 0]


def _legal(book: Book, draft: Draft, wanted: Sequence[Purchase]) -> Draft:
    """The draft with only those wanted purchases that are still allowed, made in order."""
    draft = replace(draft, powers=())
    for purchase in wanted:
        candidates = (
            move for category in (*_STYLES, ABILITIES) for move in _offers(book, draft, category)
        )
        draft = next((after for _, after in candidates if after.powers[-1] == purchase), draft)
    return draft


def _refunds(book: Book, draft: Draft) -> list[Offer]:
    """Each purchase that can be taken back, and the draft without it."""
    candidates = list(_element_offers(book, draft, -1))
    for purchase in draft.powers:
        rest = [other for other in draft.powers if other is not purchase]
        choice = Choice(purchase.name[:LONGEST_KEY], purchase.name, f"{purchase.points} SP back")
        candidates.append((choice, replace(draft, powers=tuple(rest))))
    return candidates


def _offers_by_category(book: Book, draft: Draft) -> dict[str, list[Offer]]:
    categories = {name: _offers(book, draft, name) for name in (*_STYLES, SPECIALISE, ABILITIES)}
    return {name: offers for name, offers in categories.items() if offers}


class SupplementalPage(BuilderPage):
    title = "Supplemental Points"

    def enter(self, scene: GameScene, draft: Draft) -> Draft:
        allowed = _subjects(scene.book, draft)
        kept = {name: each for name, each in draft.specialisations.items() if name in allowed}
        bare = replace(draft, specialisations=kept, powers=())
        bare = bare if bare.supplemental_left >= 0 else replace(bare, specialisations={})
        return _legal(scene.book, bare, draft.powers)

    def show(self, scene: GameScene, draft: Draft) -> tuple[list[Arg], list[Control]]:
        book, left, cost = scene.book, draft.supplemental_left, limits.MEP_COST
        lines: list[Arg] = [
            Text(
                "**{} SP** left of 50. Kept, they become {} XP.", left, limits.XP_PER_POINT * left
            ),
            figure("MEP", draft.mep),
        ]
        latent = draft.character(book).training.latent
        lines += [Text("• {}{}", p.name, " (latent)" * (p.name in latent)) for p in draft.powers]
        for subject, special in draft.specialisations.items():
            levels = (figure(e.upper(), n) for e in ELEMENTS if (n := getattr(special, e)))
            lines.append(Text("{}: {}", subject, joined(levels)))
        lines += warnings.of_powers(book, draft)
        categories = _offers_by_category(book, draft)
        category = open_category(draft.category, categories)
        if category == SPECIALISE and not draft.specialisations:
            lines.append("Specialising costs 10 SP for a weapon skill at Base 3, plus its levels.")
        elif category == ABILITIES:
            lines.append("Ask your GM first. Abilities can be had only now; XP wakes a latent one.")
        most = min(draft.extra_mep + left // cost, limits.MOST_EXTRA_MEP)
        mep = [
            Choice(str(n), f"{n} extra MEP", f"{cost * n} SP, for magic", 0 < n == draft.extra_mep)
            for n in range(most + 1)
        ]
        prompt = category if category == SPECIALISE else f"Buy from {category}"
        return lines, [
            name_menu("shelf", "Spend on", categories if len(categories) > 1 else (), category),
            Pick("buy", prompt, [choice for choice, _ in categories.get(category, [])]),
            Pick("undo", "Take something back", [choice for choice, _ in _refunds(book, draft)]),
            Pick("mep", "Extra Magical Energy Points", mep),
        ]

    def change(self, scene: GameScene, draft: Draft, key: str, values: Sequence[str]) -> Draft:
        book = scene.book
        if key == "shelf":
            return replace(draft, category=values[0])
        if key == "mep":
            return replace(draft, extra_mep=int(values[0]))
        offers = [
            move for candidates in _offers_by_category(book, draft).values() for move in candidates
        ]
        candidates = offers if key == "buy" else _refunds(book, draft)
        after = next((after for choice, after in candidates if choice.key == values[0]), draft)
        return after if key == "buy" else _legal(book, after, after.powers)

    def unfinished(self, book: Book, draft: Draft) -> str:
        training = draft.character(book).training
        for key in draft.picked:
            if needed := skills.unmet_prerequisite(book, training.skills, key, training):
                return f"{key} needs {needed}. Buy one, or go back and change the skill."
        return ""
