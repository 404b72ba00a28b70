"""Judging what Discord says of the application. Nothing here makes a request."""

import math
from collections.abc import Sequence
from functools import partial

import discord

from bot.doctor.finding import Finding
from cogs.runtime.permissions import lacking
from rules.core.text.render import plural

BAD_TOKEN = (
    "Discord rejected DISCORD_TOKEN. Reset the token on your application's Bot page, "
    "and copy the new one whole."
)
_DEFAULTS = "Installation › Default Install Settings"
MOST_NAMED = 5


def settings_of(application: discord.AppInfo) -> list[Finding]:
    return [_endpoint(application), *_server_install(application), _personal_install(application)]


def _endpoint(application: discord.AppInfo) -> Finding:
    found = partial(Finding, subject="Interactions endpoint")
    if application.interactions_endpoint_url:
        return found(
            "fault",
            text="One is set, so commands go there and never reach the bot. "
            "Empty Interactions Endpoint URL on the General Information page.",
        )
    return found("ok", text="None is set, so commands reach the bot.")


def _server_install(application: discord.AppInfo) -> list[Finding]:
    found = partial(Finding, subject="Server install")
    config = application.guild_integration_config
    # An application that lists no kind of install at all has Discord's default, which is this one.
    if config is None and application.user_integration_config:
        return [found("fault", text="It is off. Tick Guild Install on the Installation page.")]
    findings = []
    if application.bot_require_code_grant:
        text = "No invite link can add the bot. On the Bot page, untick Requires OAuth2 Code Grant."
        findings.append(found("fault", text=text))
    defaults = (config and config.oauth2_install_params) or application.install_params
    if application.custom_install_url or defaults is None:
        text = "Discord's own install link is not in use. Use the link that the bot logs at start."
        return findings or [found("ok", text=text)]
    # The bot scope brings applications.commands with it.
    if "bot" not in defaults.scopes:
        text = f"It adds the commands without the bot. Add the scope bot under {_DEFAULTS}."
        findings.append(found("fault", text=text))
    findings = findings or [found("ok", text="It adds the bot and its commands.")]
    return [*findings, _permissions(defaults.permissions)]


def _permissions(asked: discord.Permissions) -> Finding:
    found = partial(Finding, subject="Permissions")
    if asked.administrator:
        text = f"The install asks for Administrator, which the bot does not need. See {_DEFAULTS}."
        return found("warning", text=text)
    if names := lacking(asked):
        return found("fault", text=f"Add {', '.join(names)} under {_DEFAULTS}.")
    optional = "" if asked.pin_messages else " Pin Messages, which is optional, is left out."
    return found("ok", text=f"The install asks for all that the bot needs.{optional}")


def _personal_install(application: discord.AppInfo) -> Finding:
    found = partial(Finding, subject="Personal install")
    if (config := application.user_integration_config) is None:
        text = (
            "It is off, which is allowed. To let people take /roll anywhere, tick User Install on "
            "the Installation page and restart the bot."
        )
        return found("ok", text=text)
    defaults = config.oauth2_install_params
    if defaults and "applications.commands" not in defaults.scopes:
        text = f"Add the scope applications.commands for User Install under {_DEFAULTS}."
        return found("fault", text=text)
    return found("ok", text="It is on.")


def commands(registered: int, differing: Sequence[str]) -> Finding:
    found = partial(Finding, subject="Commands")
    if not differing:
        return found("ok", text=f"Discord has all {registered}, as they are in this version.")
    if not registered:
        return found("warning", text="Discord has none yet. The bot sends them when it starts.")
    names = ", ".join(f"/{name}" for name in differing[:MOST_NAMED])
    if len(differing) > MOST_NAMED:
        names += f" and {len(differing) - MOST_NAMED} more"
    text = f"Discord's copy differs from this version's in {names}. Restart the bot to send them."
    return found("fault", text=text)


def logins(limits: discord.SessionStartLimits, shards: int) -> Finding:
    found = partial(Finding, subject="Logins")
    left = f"{limits.remaining} of today's {limits.total} are left."
    if limits.remaining >= shards and limits.remaining * 2 >= limits.total:
        return found("ok", text=left)
    hours = plural(math.ceil(limits.reset_after / 3_600_000), "hour")
    return found(
        "fault" if limits.remaining < shards else "warning",
        text=f"{left} The count starts again within {hours}. The bot has been restarting a lot, "
        "and now waits before each start: look in its log for the cause.",
    )
