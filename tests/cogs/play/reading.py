"""Reading the story, /status, a post and the last attack back from the table."""

from rules.service.journal import replays
from tests.cogs.games import character, fight, stored


async def last_targets(table):
    now = await fight(table)
    return now.combatants[(await character(table, "Ash")).id].last_attack.targets


async def ids(table, *names):
    return tuple([(await character(table, name)).id for name in names])


async def last_target(table, name):
    seen = await stored(table)
    attack = seen.fight.combatants[(await character(table, name)).id].last_attack
    return attack and seen.characters[attack.targets[0]].name


def card(out):
    [embed] = [embed for post in out.posts for embed in post.message.embeds]
    return embed


def news_in(out):
    return out.text.partition("**Now**")[0]


async def news_and_retractions(table, person="ann"):
    """The news, and what is no longer true."""
    text = (await table.play(f"as {person}\n/status")).text.partition("**Now**")[0]
    return text.partition("You can still spend")[0].partition("no longer true")[::2]


async def story(table):
    (file,) = (await table.play("as ann\n/log export:True")).files.values()
    return file.decode()


async def harm_and_news(table, person):
    """What happened to them, and the rest of what they missed."""
    text = (await table.play(f"as {person}\n/status")).text.partition("**Now**")[0]
    harm, _, rest = text.partition("**Since you last looked**")
    return harm, rest


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


async def gms_story(table):
    return (await table.play("as gm\n/log export:True")).files["table-story.md"].decode()


async def last_request(table):
    return (await replays.recent(await stored(table)))[0][1].play.request
