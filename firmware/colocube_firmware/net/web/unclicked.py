"""Requests that say nobody clicked: a browser's guess at the next page, or a chat app's link preview."""

import re

from aiohttp import hdrs, web

from colocube_firmware.net.web.refusals import Refusal

_PURPOSE_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")
_PURPOSES = re.compile("prefetch|prerender|preview|instant", re.IGNORECASE)
# Previewers only. A bot that a person commands is "DiscordBot (...)" or "Slackbot 1.0", and may pass.
_PREVIEWERS = re.compile(
    "Slackbot-LinkExpanding|Slack-ImgProxy|Discordbot/|TelegramBot|WhatsApp/|facebookexternalhit|Facebot"
    "|Twitterbot|LinkedInBot|line-poker|kakaotalk-scrap|SkypeUriPreview|MicrosoftPreview|BingPreview"
    r"|Google-PageRenderer|GoogleMessages|Googlebot|Applebot|Synapse \(bot|Iframely|Embedly"
)


def refuse_unclicked(request: web.Request) -> None:
    """A browser throws an error away, and asks again if the person does go there."""
    purposes = " ".join(value for name in _PURPOSE_HEADERS for value in request.headers.getall(name, ()))
    if _PURPOSES.search(purposes) or _PREVIEWERS.search(request.headers.get(hdrs.USER_AGENT, "")):
        raise Refusal(403, "This request is a prefetch or a link preview, so nothing was done.")
