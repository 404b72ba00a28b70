"""Sending a report that holds a GM's prose, of which nothing may be cut."""

from dataclasses import replace

from cogs.runtime.exchange import Exchange
from cogs.ui.messages import width
from cogs.ui.pages import cards
from cogs.ui.reports import deliver
from rules.service.reports import Report

# Past this, a plain message would cut a paragraph short.
LONGEST_PLAIN = 1800


async def deliver_whole(here: Exchange, report: Report) -> None:
    if width(report.text) <= LONGEST_PLAIN:
        await deliver(here, report)
        return
    if report.aside:
        await deliver(here, replace(report, text=""))
    sent = await here.send(*cards("", report.text, private=False))
    here.service.store.link(here.caller.server, report.entry, sent)
