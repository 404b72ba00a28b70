"""The `roundkeeper` command. Each subcommand imports only what it needs."""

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
    from bot.serve import serve

    serve(chosen)


@main.command()
@click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep the game in this SQLite file. Otherwise it lasts until you leave.",
)
@click.option("--web", is_flag=True, help="Play in a browser.")
def play(db: Path | None, web: bool) -> None:
    """Play at a local table, with no Discord account or token."""
    from bot.playtest.main import play as open_table

    sys.exit(open_table(db, web))
