"""Reading dice notation, by recursive descent.

roll    = [repeats] sum [comparison sum] [comment] [";" roll]
sum     = product {("+" | "-" | "plus" | "minus") product}
product = factor {("*" | "x" | "/") factor}
factor  = {"+" | "-"} (dice {modifier} | fraction | number | "(" sum ")") {label}
"""

import operator
import re
import string

from rules.dice import limits
from rules.dice.comment import quoted, read_comment
from rules.dice.expression import (
    Comparison,
    Dialect,
    Expression,
    Node,
    Number,
    Operation,
    divide,
    multiply,
)
from rules.dice.modifiers import read_modifiers
from rules.dice.pool import Dice, Pool, Tray
from rules.dice.source import SystemSource
from rules.errors import Refusal
from rules.maths import round_up

# One character for one, so that a place in the tidied text is the same place in the typed text.
_TIDY = {
    **{code: ord(chr(code - 0xFEE0).lower()) for code in range(0xFF01, 0xFF5F)},  # Full width.
    **str.maketrans(string.ascii_uppercase + "−–—‐‑×✕÷⁄", string.ascii_lowercase + "-----**//"),
    **dict.fromkeys([*range(9, 14), 0x85, 0xA0, *range(0x2000, 0x2010), 0x2028, 0x2029], 32),
    **dict.fromkeys([0x202F, 0x205F, 0x2060, 0x3000, 0xFEFF], 32),
}
_OPERAND = r"(?=[ +-]*(?:[0-9(½⅓¼]|d[0-9%]|df?\b|df[a-z]{1,2}[0-9]))"
_REPEATS = re.compile(r" *([0-9]+)(?: *#| +(?=[0-9(½⅓¼]))")
_FACTOR = re.compile(
    r"""
    (?P<signs>[ +-]*)
    (?: (?P<fraction>(?:1\ */\ *(?P<parts>[2-9])|(?P<glyph>[½⅓¼]))\ *d(?P<whole>[0-9]+))
      | (?P<odd_fraction>[0-9]+/[0-9]+\ +d[0-9])
      | (?:(?P<count>[0-9]+)(?P<gap>\ *))?d
        (?: (?P<sides>\ *[0-9]+|%|f)
          | (?![a-z])
          | (?=(?:x|[kd][hl]?|r[ro]?|i?e|t)\ *[0-9<>(])
        )
      | (?P<number>[0-9]+)
      | (?P<bracket>\()
    )
    """,
    re.VERBOSE,
)
_PLUS = re.compile(r" *([+-]|plus|minus)" + _OPERAND)
_TIMES = re.compile(r" *([*x/])" + _OPERAND)
_COMPARISON = re.compile(r" *(>=|<=|=>|=<|==|[<>=≥≤])" + _OPERAND)
_CLOSE = re.compile(r" *\)")
_LABEL = re.compile(r" *\[([^\[\]]*)\]")
_NEXT_ROLL = re.compile(
    r";(?=[ (+-]*(?:[0-9½⅓¼][0-9 #/*+(-]*)?(?:d[0-9%]|df\b|(?<=[0-9])d(?![a-wyz])))"
)
_MARKED_COMMENT = re.compile(r" *#| +!")
_ARMOUR_DIVISOR = re.compile(r" *\((?:[0-9]*\.?[0-9]+|∞)\)")
_ADVANTAGE = re.compile(
    r"""
    [ (]*(?:[0-9]+\ *[#+]\ *|[0-9]+\ +(?=1))?(?P<die>1?d20)(?![0-9])[-+*/)>=≥ 0-9d]*?
    (?P<word>\ *(?:with\ +)?
      (?:(?:adv|dis|disadv)\b(?!-[a-z]) | (?:dis)?advantage(?=\ *(?:$|[-+>=≥!#;])))
    )
    """,
    re.VERBOSE,
)
_SIGNED_DIE = re.compile(r" *(?:\+ *d|- *d20\b)")
_SIGNED_NUMBER = re.compile(r" *[+-] *[0-9]+ *")
_NOT_IN_LABEL = re.compile(r"(?:[^\w'’+,.&%-]|_)+")
_SIGNS = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}
_GLYPHS = {"½": 2, "⅓": 3, "¼": 4}
_FUDGE = range(-1, 2)


class Parser:
    """Reads one roll, and lays out its working on the way."""

    def __init__(self, typed: str, dialect: Dialect) -> None:
        if len(typed) > limits.MOST_CHARACTERS:
            raise Refusal(f"A roll can be at most {limits.MOST_CHARACTERS} characters. Shorten it.")
        self.typed = typed
        self.text = typed.translate(_TIDY)
        self.dialect = dialect
        self.at = 0
        self.layout = ""
        self.dice = 0
        self.depth = 0
        self.spaces_dice = False

    def expression(self) -> Expression:
        if "adv" in self.text or "dis" in self.text:
            self._spell_out_advantage()
        repeated = self._take(_REPEATS)
        repeats = int(repeated[1]) if repeated else 1
        if not 1 <= repeats <= limits.MOST_REPEATS:
            raise Refusal(f"A roll can repeat 1 to {limits.MOST_REPEATS} times, as in 6 4d6k3.")
        start = self.at
        if _SIGNED_DIE.match(self.text, start):
            raise Refusal(
                "A sign before the first die means different things to different bots. Write "
                "d20+5 for one die, 2d20kh1+5 to keep the higher of two, or 2d20kl1+5 the lower."
            )
        root = self._sum()
        layout, end = self.layout, self.at
        if repeated and not self.dice:
            raise Refusal("There are no dice to repeat. Write something like 6 4d6k3.")
        _check_dice(self.dice * repeats)
        comparison = self._comparison()
        written = self.typed[:start], self.typed[start:end], self.typed[end : self.at]
        then = self._next_roll(repeats) if ";" in self.text else None
        comment = self._comment()
        return Expression(root, layout, self.dice, repeats, comparison, comment, written, then)

    def _spell_out_advantage(self) -> None:
        """Turn `d20+5 adv` into `2d20kh1+5`."""
        if found := _ADVANTAGE.match(self.text):
            dice = "2d20kl1" if "dis" in found["word"] else "2d20kh1"
            before, after = self.typed[: found.start("die")], self.typed[found.end() :]
            self.typed = before + dice + self.typed[found.end("die") : found.start("word")] + after
            self.text = self.typed.translate(_TIDY)

    def _next_roll(self, repeats: int) -> Expression | None:
        """Read the rolls after a semicolon, and cut them from this roll's text."""
        found = _NEXT_ROLL.search(self.text, self.at)
        if not found or _MARKED_COMMENT.match(self.text, self.at):
            return None
        then = Parser(self.typed[found.end() :], self.dialect).expression()
        self.typed, self.text = self.typed[: found.start()], self.text[: found.start()]
        if repeats + sum(each.repeats for each in then.rolls()) > limits.MOST_REPEATS:
            raise Refusal(f"One command can make at most {limits.MOST_REPEATS} rolls.")
        _check_dice(self.dice * repeats + sum(each.dice * each.repeats for each in then.rolls()))
        return then

    def _comment(self) -> str:
        """An armour divisor changes no total, so it stays with the words."""
        divisor = self.dialect.armour_divisors and self._take(_ARMOUR_DIVISOR)
        comment = read_comment(self.typed, self.text, self.at)
        return f"{divisor[0]} {comment}".strip() if divisor else comment

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def _comparison(self) -> Comparison | None:
        found = self._take(_COMPARISON)
        if not found:
            return None
        dice = self.dice
        target = self._sum()
        if self.dice > dice:
            raise Refusal("Compare with a number. To pit dice against dice, write d20-d12>=0.")
        sign = _SIGNS.get(found[1], found[1])
        return Comparison(sign, target.value(Tray(SystemSource().face, [])))

    def _sum(self) -> Node:
        node = self._product()
        while found := self._take(_PLUS):
            adds = found[1] in ("+", "plus")
            self.layout += " + " if adds else " - "
            apply = operator.add if adds else operator.sub
            node = Operation(apply, node, self._product())
        return node

    def _product(self) -> Node:
        node = self._factor()
        while found := self._take(_TIMES):
            divides = found[1] == "/"
            self.layout += " / " if divides else " × "
            node = Operation(divide if divides else multiply, node, self._factor())
        return node

    def _factor(self) -> Node:
        found = self._take(_FACTOR)
        if not found:
            rest = self.typed[self.at :].strip()
            problem = f"I can't read {quoted(rest)} as dice." if rest else "The dice are missing."
            raise Refusal(f"{problem} Write something like d20, 3d6+2 or 4d6k3.")
        negative = found["signs"].count("-") % 2
        if negative:
            self.layout += "-"
        node: Node
        if found["number"]:
            node = self._number(int(found["number"]))
        elif found["bracket"]:
            node = self._bracket()
        elif found["fraction"]:
            parts = int(found["parts"] or _GLYPHS[found["glyph"]])
            node = self._fraction(parts, _sides(found["whole"]))
        elif found["odd_fraction"]:
            raise Refusal("To take a share of a roll, put the dice first, as in d6*2/3.")
        else:
            node = self._pool(found)
        while label := self._take(_LABEL):
            if _SIGNED_NUMBER.fullmatch(label[1]):
                raise Refusal(
                    "A label in square brackets adds nothing. Write it like d20+5[magic]."
                )
            words = _NOT_IN_LABEL.sub(" ", self.typed[label.start(1) : label.end(1)]).strip()
            if words:
                self.layout += f" [{words.replace('%', '%%')}]"
        return Operation(operator.sub, Number(0), node) if negative else node

    def _number(self, number: int) -> Node:
        if number > limits.LARGEST_NUMBER:
            raise Refusal(f"A number can be at most {limits.LARGEST_NUMBER:,}. Use a smaller one.")
        self.layout += str(number)
        return Number(number)

    def _bracket(self) -> Node:
        self.depth += 1
        if self.depth > limits.MOST_BRACKETS:
            raise Refusal(f"Brackets can go at most {limits.MOST_BRACKETS} deep. Take some out.")
        self.layout += "("
        node = self._sum()
        if not self._take(_CLOSE):
            rest = self.typed[self.at :].strip()
            place = f"before {quoted(rest)}" if rest else "at the end"
            raise Refusal(f"A bracket is still open. Add a ) {place}, as in (1d8+4)*2.")
        self.layout += ")"
        self.depth -= 1
        return node

    def _fraction(self, parts: int, sides: int) -> Node:
        if not self.dialect.fractions:
            plain = f"d{sides}/{parts}" if sides % parts else f"d{sides // parts}"
            raise Refusal(f"1/{parts} D{sides} is another game's shorthand. Here, write {plain}.")
        self.dice += 1
        self.layout += f"1/{parts} d{sides} (%s)"
        return Operation(round_up, Dice(1, sides), Number(parts))

    def _pool(self, found: re.Match[str]) -> Node:
        count, written = int(found["count"] or 1), found["sides"]
        if count == 0:
            raise Refusal("Roll at least one die, as in 1d6.")
        _check_dice(count)
        # "2 d6 + 1 d4" is a way of typing, but "d20+5 d6" has more likely lost a plus.
        if not self.dice:
            self.spaces_dice = bool(found["gap"])
        elif found["gap"] and not self.spaces_dice:
            raise Refusal(f"Close the gap after {count} to roll that many dice, or put a + in it.")
        if written is None:
            if self.text[self.at : self.at + 1].isnumeric():
                raise Refusal("Write the sides with the digits 0 to 9, as in d20.")
            if self.dialect.default_sides is None:
                raise Refusal(f"Say how many sides the dice have: write {count}d6, not {count}d.")
            written = str(self.dialect.default_sides)
        elif written[0] == " " and self.dialect.default_sides and not found["gap"]:
            raise Refusal(f"Close the gap after {count}d to give the sides, or put a + in it.")
        faces = _FUDGE if written == "f" else range(1, _sides(written) + 1)
        start = self.at
        pool, self.at = read_modifiers(Pool(count, faces), self.text, start)
        modifiers = self.text[start : self.at]
        if "est" not in modifiers:  # Words such as "drop lowest" keep their spaces.
            modifiers = modifiers.replace(" ", "")
        name = {"f": "F", "%": "%%"}.get(written, len(faces))
        self.layout += f"{count}d{name}{modifiers} (%s)"
        self.dice += count
        return pool if modifiers or written == "f" else Dice(count, len(faces))


def _check_dice(count: int) -> None:
    if count > limits.MOST_DICE:
        raise Refusal(f"A roll can have at most {limits.MOST_DICE:,} dice in all. Roll fewer.")


def _sides(written: str) -> int:
    sides = 100 if written == "%" else int(written)
    if not 1 <= sides <= limits.MOST_SIDES:
        raise Refusal(f"A die can have 1 to {limits.MOST_SIDES:,} sides.", "Try d6, d20 or d100.")
    return sides
