"""The difference between two versions of a document, small enough to journal in their place."""

from collections.abc import Iterator, Sequence

# A span of the source, and the bytes that replace it. A span may cut a character in two, so
# they are held as Latin-1, in which any bytes are text.
Patch = Sequence[tuple[int, int, str]]

# Long enough to hold an id, so that it is seldom found in the wrong place.
_ANCHOR = 40


def patch_between(source: bytes, target: bytes) -> Patch:
    return list(_edits(source, target, 0))


def patched(source: bytes, patch: Patch) -> bytes:
    pieces, at = [], 0
    for start, end, text in patch:
        pieces += [source[at:start], text.encode("latin-1")]
        at = end
    return b"".join([*pieces, source[at:]])


def _edits(source: bytes, target: bytes, offset: int) -> Iterator[tuple[int, int, str]]:
    """Trim what the two share at each end, then split them around a run that they share inside.

    difflib would take milliseconds over a large fight, where this takes microseconds.
    """
    if source == target:
        return
    head = _same_at_start(source, target)
    tail = _same_at_start(source[head:][::-1], target[head:][::-1])
    source, target = source[head : len(source) - tail], target[head : len(target) - tail]
    offset += head
    if min(len(source), len(target)) >= _ANCHOR:
        for quarter in (2, 1, 3):
            cut = (len(source) - _ANCHOR) * quarter // 4
            found = _nearest(target, source[cut : cut + _ANCHOR], cut)
            if found >= 0:
                yield from _edits(source[:cut], target[:found], offset)
                yield from _edits(source[cut:], target[found:], offset + cut)
                return
    yield offset, offset + len(source), target.decode("latin-1")


def _same_at_start(one: bytes, other: bytes) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one.startswith(other[low:middle], low):
            low = middle
        else:
            high = middle - 1
    return low


def _nearest(whole: bytes, part: bytes, at: int) -> int:
    found = (whole.find(part, at), whole.rfind(part, 0, at + len(part)))
    return min((one for one in found if one >= 0), key=lambda one: abs(one - at), default=-1)
