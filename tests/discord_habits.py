"""What real Discord does and simcord does not, checked after every line of every test."""

import re
from fnmatch import fnmatch

import discord

# The name of each request's schema, as `tests/wire/faults.py` knows them.
_SCHEMAS = [
    ("POST /interactions/*/callback", "callback"),
    ("POST /webhooks/*", "followup"),
    ("PATCH /webhooks/*", "edit_reply"),
    ("POST /channels/*/messages", "send"),
    ("PATCH /channels/*/messages/*", "edit"),
    ("PUT /applications/*/commands", "commands"),
]
_MENTION = re.compile(r"(?<!\\)<@\d+>")
_CODE = re.compile(r"(?<!\\)`[^`]*`")


def bodies(requests):
    for request in requests:
        for route, schema in _SCHEMAS:
            if fnmatch(f"{request.method} {request.path}", route):
                yield schema, request.json


def slow_first_answers(requests):
    for request in requests:
        if request.path.endswith("/callback") and (request.json.get("data") or {}).get(
            "attachments"
        ):
            yield "A first answer carries a file. Discord's three seconds include the upload."


def mentions_in_embeds(result):
    for post in result.posts:
        for embed in post.message.embeds:
            texts = [embed.get("description", ""), *(f["value"] for f in embed.get("fields", ()))]
            if any(_MENTION.search(_CODE.sub("", text)) for text in texts):
                yield f"Most readers would see a bare id for a mention in an embed: {texts}"


def broken_headers(result, requests, world):
    """Public answers that would show as a reply to a private message, or to a board, which moves.

    They are allowed only where the bot could not post instead.
    """
    if any(fnmatch(f"{r.method} {r.path}", "POST /channels/*/messages") for r in requests):
        return
    for interaction in result.interactions:
        if not _may_post(interaction, world):
            continue
        messages = world.backend.messages[interaction.channel_id]
        first, source = interaction.message_id, interaction.source_message_id
        replies = dict.fromkeys(interaction.followup_ids, first or source)
        if first != source:
            replies[first] = source
        for answer, original in replies.items():
            public = answer in messages and not messages[answer].is_ephemeral
            if public and original and not _lasts(messages.get(original)):
                yield f"A reply's header would be broken: {messages[answer].content!r}"


def _lasts(message):
    return message and not message.is_ephemeral and not (message.embeds and message.components)


def _may_post(interaction, world):
    server, bot = interaction.guild_id, world.backend.bot_user.id
    if server is None:
        return False
    allowed = world.backend.compute_permissions(server, bot, interaction.channel_id)
    needed = discord.Permissions(
        send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
    )
    needed.view_channel = True
    return discord.Permissions(allowed) >= needed
