"""Changes to simcord's browser page, where it does not behave or look as Discord does.

They rest on its private parts, and `tests/bot/playtest/test_web.py` fails if one of those changes.
"""

# ruff: noqa: SLF001

import re
from pathlib import Path
from typing import Any

import simcord
from simcord.backend.access import can_access_channel
from simcord.preview import _markdown, _messages
from simcord.preview._server import PreviewServer

# A menu shows what its message says is chosen, not what was last chosen from it.
_FORGET_CHOICES = """
if (snapshot.publishedRevision !== state.publishedRevision) {
  for (const key of [...state.drafts.keys()]) {
    if (key !== state.dropdown?.key) { state.drafts.delete(key); state.selectDrafts.delete(key); }
  }
}
"""
_KEEP_COUNTING = """
if (token.style === "R") setTimeout(() => {
  if (!time.isConnected) return;
  const later = document.createDocumentFragment();
  const presentationTime = new Date(Date.parse(options.presentationTime) + 5000).toISOString();
  renderTimestamp(later, token, { ...options, presentationTime });
  time.replaceWith(later);
}, 5000);
"""
# Each row is a file of the page, some text in it, and what to serve there. `{}` is that text.
EDITS = (
    (
        "/preview.css",
        ".embed-card .markdown-paragraph { margin: 0; }",
        "{} .markdown-paragraph + .markdown-paragraph { margin-top: 1.3em !important; }",
    ),
    ("/select-drafts.js", "function observe(snapshot, validatedControl) {", "{}" + _FORGET_CHOICES),
    (
        "/timeline.js",
        'message.poll ? state.profile.presentationTime : ""',
        "state.publishedRevision",
    ),
    (
        "/text.js",
        'const time = node("time", "discord-timestamp", rendered);',
        "{}" + _KEEP_COUNTING,
    ),
    (
        "/app.js",
        "state.viewerId = nextViewer;",
        '{} if (nextViewer) sessionStorage.setItem("viewer", nextViewer);',
    ),
    (
        "/app.js",
        '"/api/pages", "POST", {}',
        '"/api/pages", "POST", { viewer_id: sessionStorage.getItem("viewer") }',
    ),
)
LIGHT_THEME = Path(__file__).with_name("light.css")
_AFTER_A_QUOTE = re.compile(r"^(> .*\n)(?=[^>\n])", re.MULTILINE)
_expand_quotes = _markdown._discord_multiline_quotes
_markdown_context = _messages._markdown_context


def act_like_discord(page: simcord.Preview) -> None:
    """Apply every change to a page that has not been opened yet."""
    for field in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[field].update(mentions=True, commands=True, subtext=True)
    _markdown._discord_multiline_quotes = _end_quotes
    vars(_messages)["_markdown_context"] = _with_channels_named
    publish = page._publish

    def publish_as_of_now(tab: Any, **options: Any) -> None:
        page._advance_presentation_time()
        publish(tab, **options)

    vars(page)["_publish"] = publish_as_of_now
    _edit_files(page._server)


def _end_quotes(text: str) -> str:
    """On Discord a quotation ends with its line. In ordinary markdown it runs on to a blank one."""
    return _AFTER_A_QUOTE.sub(r"\1\n", _expand_quotes(text))


def _with_channels_named(
    preview: Any, page: Any, message: Any, channel: Any, *, content: str = ""
) -> dict[str, Any]:
    """Discord names a server's channel in a DM too, for someone who can view it."""
    context = _markdown_context(preview, page, message, channel, content=content)
    if channel.guild_id is None:
        text = " ".join(_messages._message_texts(message, content))
        for key in re.findall(r"<#([0-9]{1,20})>", text):
            if can_access_channel(preview.env, int(key), page.viewer):
                context["channels"][key] = preview.env.backend.get_channel(int(key)).name
        context["channel_ids"] = list(context["channels"])
    return context


def _edit_files(server: PreviewServer) -> None:
    serve = server._static

    async def serve_edited(request: Any) -> Any:
        response = await serve(request)
        for path, old, new in EDITS:
            if path == request.path:
                response.text = response.text.replace(old, new.replace("{}", old))
        if request.path == "/preview.css":
            response.text += LIGHT_THEME.read_text(encoding="utf-8")
        return response

    vars(server)["_static"] = serve_edited
