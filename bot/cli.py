"""The `roundkeeper` command. Each subcommand imports only what it needs."""

import gc
import sys
from pathlib import Path

import click

from bot.settings import BadSetting, Settings, load_settings

NO_TOKEN = """\
DISCORD_TOKEN is not set. To put Roundkeeper on Discord:
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=that-token in a file called .env in this folder.
  4. Start Roundkeeper again, and open the invite link that it prints."""
_FILE = click.Path(dir_okay=False, path_type=Path)
_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_ID = click.IntRange(1, (1 << 63) - 1)
# Erasing looks for the id's digits everywhere, so a short number must never pass for one.
_USER = click.IntRange(10**15, (1 << 63) - 1)


def settings() -> Settings:
    try:
        return load_settings()
    except BadSetting as error:
        raise click.ClickException(str(error)) from None


@click.group(invoke_without_command=True)
@click.version_option(package_name="roundkeeper")
@click.pass_context
def main(context: click.Context) -> None:
    """A Discord bot that runs tabletop games.

    With no command it runs on Discord if DISCORD_TOKEN is set, and otherwise opens a local table.
    """
    if context.invoked_subcommand is not None:
        return
    if settings().token:
        context.invoke(run)
    else:
        click.echo(f"{NO_TOKEN}\n\nFor now, here is a local table that needs no Discord.\n")
        context.invoke(play)


@main.command()
def run() -> None:
    """Connect to Discord and serve games."""
    chosen = settings()
    if not chosen.token:
        raise click.ClickException(NO_TOKEN)
    # Imports make many objects and little garbage, so collecting would only slow the start.
    gc.disable()
    from bot.serve import serve

    gc.freeze()
    gc.enable()
    serve(chosen)


@main.command()
def doctor() -> None:
    """Check the Discord application, the database and the backups. It changes nothing."""
    import asyncio

    from bot.doctor.main import examine

    sys.exit(asyncio.run(examine(settings())))


@main.command()
@click.option(
    "--db",
    type=_FILE,
    help="Keep the game in this SQLite file. Otherwise it lasts until you leave.",
)
@click.option("--web", is_flag=True, help="Play in a browser.")
def play(db: Path | None, web: bool) -> None:
    """Play at a local table, with no Discord account or token."""
    from bot.playtest.main import play as open_table

    sys.exit(open_table(db, web))


def _maintain(name: str, *args: object) -> None:
    """Run the function of that name in `bot.maintenance`, which is slow to import."""
    from bot import maintenance

    maintenance.carry_out(getattr(maintenance, name), settings(), *args)


@main.command()
@click.argument("file", type=_FILE)
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
def backup(file: Path, replace: bool) -> None:
    """Copy the database to FILE. The bot can keep running."""
    _maintain("backup", file, replace)


@main.command()
@click.argument("file", type=_EXISTING_FILE)
@click.option("--replace", is_flag=True, help="Replace what the database holds, keeping a copy.")
def restore(file: Path, replace: bool) -> None:
    """Fill the database from a backup, or from another SQLite database."""
    _maintain("restore", file, replace)


@main.command()
@click.argument("file", type=_EXISTING_FILE, required=False)
def check(file: Path | None) -> None:
    """Read every document, fight and log entry in the database, or in the backup FILE."""
    _maintain("check", file)


@main.group()
def campaign() -> None:
    """Move one server's game, whatever its size."""


@campaign.command(name="list")
def list_campaigns() -> None:
    """Show each server's id and name."""
    _maintain("list_campaigns")


@campaign.command(name="export")
@click.argument("server", type=_ID)
@click.argument("file", type=_FILE)
@click.option(
    "--private",
    is_flag=True,
    help="Include everyone's macros and own secret rolls. Do not give that file to a GM.",
)
def export_campaign(server: int, file: Path, private: bool) -> None:
    """Write the game of the server whose id is SERVER to FILE."""
    _maintain("export_campaign", server, file, private)


@campaign.command(name="import")
@click.argument("file", type=_EXISTING_FILE)
@click.option("--server", type=_ID, help="The server's id, if not the one that it came from.")
@click.option(
    "--channel",
    "channels",
    type=(_ID, _ID),
    multiple=True,
    metavar="OLD NEW",
    help="Move a channel's fight, settings and log to another. Give it once for each.",
)
@click.option("--yes", is_flag=True, help="Do not ask first.")
def import_campaign(
    file: Path, server: int | None, channels: tuple[tuple[int, int], ...], yes: bool
) -> None:
    """Replace a server's game with the one in FILE."""
    _maintain("import_campaign", file, server, dict(channels), yes)


@main.group()
def privacy() -> None:
    """Answer a request from someone who cannot reach the bot."""


@privacy.command(name="export")
@click.argument("user", type=_USER)
@click.argument("file", type=_FILE)
def export_person(user: int, file: Path) -> None:
    """Write what is held about the person whose id is USER to FILE, as JSON."""
    _maintain("export_person", user, file)


@privacy.command(name="erase")
@click.argument("user", type=_USER)
@click.confirmation_option(prompt="Erase this person from every server, for good?")
def erase_person(user: int) -> None:
    """Erase the person whose id is USER from every server."""
    _maintain("erase_person", user)
