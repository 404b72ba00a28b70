"""The earlier names of the file reader."""

from rules.core.files.reader import Reader as Fields
from rules.core.text.values import bounded_number, number_within

__all__ = ["Fields", "bounded_number", "number_within"]
