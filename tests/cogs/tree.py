"""Every command in the tree with plausible options, so that a new one is tested unasked."""

from discord import AppCommandOptionType as Kind

from bot.playtest.lines.commands import Command
from tests.table import Out

# Options that name somebody, whether required or not.
PEOPLE = {"character", "target", "against", "to", "teacher", "surprised"}
TEXTS = {"dice": "2d6", "amount": "3", "value": "5", "modifier": "1", "field": "notes"}


def commands(table):
    """Name, description and options by name, as Discord lists them for whoever is speaking."""
    return [
        (name, leaf["description"], {option["name"]: option for option in leaf.get("options", ())})
        for name, leaf in table.commands().items()
    ]


def is_text(option):
    return Kind(option["type"]) is Kind.string and not option.get("choices")


async def suggest(table, name, options, typed):
    """What is offered for the last of the options in `typed`."""
    offered = await table.suggestions(Command(name, options, typed))
    table.collect()
    return offered


async def plausible(table, name, options, actor, target):
    """A value for each required option, and for `character`."""
    values = {}
    for key, option in options.items():
        if key == "character":
            values[key] = actor
        elif not option.get("required"):
            continue
        elif Kind(option["type"]) is Kind.attachment:
            values[key] = ("upload.yaml", b"format: 1")
        elif Kind(option["type"]) is Kind.user:
            values[key] = table.world.actor("dan", table.place)
        elif option.get("choices"):
            values[key] = option["choices"][0]["value"]
        elif not is_text(option):
            values[key] = 1
        elif key in PEOPLE or name in ("init set", "init remove"):
            values[key] = target
        else:
            offered = option.get("autocomplete") and await suggest(table, name, options, {key: ""})
            values[key] = TEXTS.get(key) or (offered[0]["value"] if offered else "Thing")
    return values


async def send(table, name, values):
    actor = table.world.actor(table.person, table.place)
    where = () if table.place == "dm" else (table.world.channels[table.place],)
    await actor.slash(*where, name, **values)
    result = table.collect(save=False)
    print(f"> /{name} {values}\n{result.output}")
    table.guard.check()
    return Out(result)
