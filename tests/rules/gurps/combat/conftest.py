import pytest


@pytest.fixture
def duel(game):
    """Ada is first. Both have Blades 13, Dodge 9, Parry 10, Block 10, DR 2 and PD 1."""
    ada = game.make("Ada", "Guard", {"speed": 5.75, "WT": 20})
    bo = game.make("Bo", "Guard", {"WT": 20})
    game.face_off(ada, bo)
    return ada, bo
