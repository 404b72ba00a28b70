"""The character sheet, the gear list, and the note for whoever is up."""

from rules.imperium.system import SYSTEM
from tests.rules.imperium.team import Team, page_text


def test_every_row_and_every_species_sheet_can_be_read():
    game = Team()
    for section in game.book.sections():
        for row in getattr(game.book, section):
            assert page_text(SYSTEM.describe(game.book, row)) or row.about, row.name
    for species in game.book.species:
        who = game.make(species=species.name)
        assert species.armour in page_text(SYSTEM.sheet(game.scene(), game[who]))
