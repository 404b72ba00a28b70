"""The result of one check."""

import logging
from collections.abc import Iterable
from typing import Literal, NamedTuple

log = logging.getLogger("bot.doctor")


class Finding(NamedTuple):
    # A fault stops something from working. A warning is worth knowing, and may be meant.
    level: Literal["ok", "warning", "fault"]
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}"


def log_problems(findings: Iterable[Finding]) -> None:
    for finding in findings:
        if finding.level != "ok":
            log.warning("%s", finding)
