import pytest

from rules.core import requests as r
from rules.errors import Refusal
from tests.rules.paraspace.party import Party


@pytest.fixture
def party():
    return Party()


def test_buying_and_selling_keep_exact_funds(party):
    scout = party.add("Scout")
    assert "438.97 un" in party.gear(scout, "buy", "stones", quantity=3)
    party.gear(scout, "sell", "short sword")
    assert (party[scout].belongings.funds, party[scout].belongings.main) == (45397, "")
    party.gear(scout, "buy", "katana", how="50%", gm=True)
    assert party[scout].belongings.funds == 41397


def test_armour_counts_only_when_worn_and_up_to_its_limit(party):
    barry = party.hero()
    party.gear(barry, "add", "arm plate", quantity=5, gm=True)
    assert party.stats(barry).layers == ()
    assert "AC 8, TOU 70" in party.gear(barry, "wear", "arm plate")
    with pytest.raises(Refusal, match="at most 4"):
        party.gear(barry, "wear", "arm plate", quantity=1)
    party.gear(barry, "drop", "arm plate", quantity=4)
    assert party.stats(barry).layers[0].ac == 2


def test_giving_and_looting_lose_nothing(party):
    barry, ann = party.hero(gear={"Revolver": 1, "Bullet, FMJ": 8}), party.add("Scout", name="Ann")
    party.gear(barry, "give", "revolver", target=ann)
    party.gear(ann, "give", "un", target=barry, quantity=39)
    assert (
        party[barry].belongings.items == {"Bullet, FMJ": 8}
        and party[barry].belongings.funds == 3900
    )
    foe = party.npc("Cleric")
    with pytest.raises(Refusal, match="still standing"):
        party.gear(barry, "loot", target=foe)
    party.hurt(foe, 500)
    party.gear(barry, "loot", target=foe)
    assert (len(party[barry].belongings.items), party[barry].belongings.funds) == (5, 45900)
    assert party[foe].belongings == type(party[foe].belongings)()


def test_a_swap_takes_two_actions(party):
    barry, thug = party.hero(gear=["Dagger, Combat", "Laser Pistol"]), party.dummy()
    party.start(barry, thug, dice=[7, 3])
    party.gear(barry, "equip", "pistol")
    assert party[barry].belongings.main == ""
    party.skip()
    assert party[barry].belongings.main == "Laser Pistol" and party.order().count(barry) == 2


@pytest.mark.parametrize(
    ("weapon", "fired", "actions"),
    [
        ("Revolver", 2, 3),
        ("Pistol, Automatic", 1, 3),
        ("Bow, Short, Basic", 1, 1),
        ("Musket", 1, 4),
    ],
)
def test_reloading_takes_its_actions(party, weapon, fired, actions):
    barry, thug = party.hero(gear={weapon: 1, "Bullet, FMJ": 30, "Arrow": 5}, Q=20), party.dummy()
    party.start(barry, dice=[10])
    party.attack(barry, thug, mode=str(fired))
    before = len(party.order())
    party.gear(barry, "reload")
    assert before - len(party.order()) == actions
    assert party[barry].belongings.loaded[weapon].rounds == party.book.items[weapon].cap


def test_a_matched_pair_hold_their_own_rounds(party):
    barry, thug = party.hero(gear={"Revolver": 2, "Bullet, FMJ": 12}), party.dummy()
    party.gear(barry, "equip", "revolver", how="left")
    party.attack(barry, thug, mode="off hand")
    assert sorted(load.rounds for load in party[barry].belongings.loaded.values()) == [5, 6]
    party.gear(barry, "drop", "revolver")
    assert party[barry].belongings.items == {"Revolver": 1, "Bullet, FMJ": 5}


def test_an_archers_orders_reload_and_then_offer_a_blade(party):
    barry, thug = (
        party.hero(gear={"Bow, Short, Basic": 1, "Arrow": 2, "Machete": 1}, Q=30),
        party.dummy(),
    )
    party.start(barry, thug, dice=[10, 1])
    party.do(r.GiveOrders(targets=(thug,), actions="pass"))
    out = party.do(r.GiveOrders(targets=(barry,), attack=r.Attack(targets=(thug,)), only=True))
    assert out.count("with Short Bow") == 2 and "with Machete" not in out
    assert "Out of ammunition" in out and "/gear equip item:Machete" in out


@pytest.mark.parametrize(
    ("verb", "item", "options", "reason"),
    [
        ("buy", "laser sword", {}, "has 439 un"),
        ("buy", "potion of truth", {}, "no price"),
        ("buy", "spear", {"how": "10%"}, "Only a GM"),
        ("buy", "spear", {"quantity": 0}, "quantity"),
        ("add", "spear", {}, "Only a GM"),
        ("sell", "sword", {"quantity": 2}, "only 1"),
        ("give", "sword", {}, "one other character"),
        ("reload", "", {}, "has nothing to reload"),
        ("use", "", {}, "Name the item"),
        ("wear", "", {}, "nothing more to wear"),
    ],
)
def test_refusals(party, verb, item, options, reason):
    with pytest.raises(Refusal, match=reason):
        party.gear(party.add("Scout"), verb, item, **options)


def test_asking_to_buy_what_the_book_does_not_sell_says_how_to_get_it(party):
    with pytest.raises(Refusal, match="/gear add"):
        party.gear(party.hero(), "buy", "rope")


@pytest.mark.parametrize("typed", ["20 arrows", "20x arrow", "Arrow ×20", "arrows x 20"])
def test_a_count_can_be_typed_with_the_name(party, typed):
    barry = party.hero()
    party.gear(barry, "add", "funds", gm=True, quantity=25)
    assert "buys Arrow ×20 for 20 un, and has 5 un" in party.gear(barry, "buy", typed)
