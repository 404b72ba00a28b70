from rules.core.combat.fight import Fight, Slot
from rules.service.storage.documents import FIGHT, MACROS, Macros, encode
from rules.service.storage.store import Snapshot
from rules.service.storage.transaction import Transaction


def test_a_restored_document_keeps_its_bytes():
    # A default that was written out is left out when the document is next encoded.
    body = encode(Fight(1, "gurps", 1, slots=(Slot(1, (0, -5)),)))[:-1] + b',"paused":0}'
    assert encode(FIGHT.decode(body)) != body
    tx = Transaction(Snapshot(1), 0)
    tx.restore(FIGHT.name, 7, body)
    assert tx.body(FIGHT.name, 7) == body and tx.get(FIGHT, 7).slots[0].rank == (0, -5)


def test_only_journalled_kinds_are_recorded():
    tx = Transaction(Snapshot(1), 0)
    assert tx.commit() is None
    tx.put(MACROS, 1, Macros(1))
    tx.put(FIGHT, 7, Fight(1, "gurps", 1))
    tx.put(FIGHT, 7, Fight(1, "gurps", 2))
    assert tx.take_changes() == {(FIGHT.name, 7): None} and not tx.take_changes()


def test_ids_rise_even_when_the_clock_runs_back():
    tx = Transaction(Snapshot(1), 100)
    tx.put(MACROS, first := tx.new_id(), Macros(1))
    assert Transaction(Snapshot(1, tx.commit().revision), 50).new_id() > first
