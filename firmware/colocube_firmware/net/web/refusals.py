"""Every error as a status and `{"error", "reason"}`, with its `words` if translated. A person gets a page."""

from typing import Any

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from colocube_engine import NotNow
from colocube_firmware.common.errors import BadInput, Failure, Mistake, quoted
from colocube_firmware.common.words import ENGLISH, Text, message_of, say, worded
from colocube_firmware.model.commands import UnknownCommand
from colocube_firmware.net.link import Busy
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.notice import notice, opens_page
from colocube_firmware.net.web.reader import language_of
from colocube_firmware.store.history import NoSuchRun

_STATUSES = {UnknownCommand: 404, NoSuchRun: 404, BadInput: 400, Failure: 503}
_REASONS = {
    400: "bad_input", 401: "unauthorized", 403: "forbidden", 404: "not_found", 405: "wrong_method",
    408: "too_slow", 409: "conflict", 411: "bad_input", 413: "too_large", 415: "wrong_type",
    421: "wrong_host", 429: "too_many", 431: "too_large", 503: "unavailable",
}  # fmt: skip
"""For a refusal that names none of its own."""


class Refusal(Exception):
    def __init__(self, status: int, message: str, retry_after: int | None = None, **details: Any) -> None:
        super().__init__(message)
        self.status, self.retry_after, self.details = status, retry_after, details

    def response(self, language: str = ENGLISH) -> web.Response:
        error = message_of(self)
        words = {"words": said} if (said := say(error, language)) != error else {}
        details = {"reason": _REASONS.get(self.status, "failed")} | worded(self.details, language)
        response = web.json_response({"error": error, **words, **details}, status=self.status)
        if self.retry_after:
            response.headers[hdrs.RETRY_AFTER] = str(self.retry_after)
        if self.status == 401:
            response.headers[hdrs.WWW_AUTHENTICATE] = "Bearer"
        return response


def not_now(error: NotNow) -> Text:
    """The engine can't make a Text, so its errors carry the wording and the facts of one."""
    why = error.wording if isinstance(error.wording, Text) else Text(error.wording, **error.facts)
    return Text("Not now: {why}.", why=why)


@web.middleware
async def explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPMethodNotAllowed as error:
        allowed = ", ".join(sorted(error.allowed_methods))
        response = Refusal(405, f"{quoted(request.path)} takes {allowed}, not {request.method}.").response()
        response.headers[hdrs.ALLOW] = allowed
        return response
    except (web.HTTPRedirection, web.HTTPSuccessful, ConnectionError):
        raise
    except Exception as error:
        if request.writer.output_size:  # half an answer must not pass for a whole one
            raise
        refusal = _refusal(request, error)
        if opens_page(request):
            return notice(request, refusal.status, message_of(refusal))
        return refusal.response(language_of(request))


def _refusal(request: web.Request, error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case NotNow():
            return Refusal(409, not_now(error), reason="not_now")
        case Busy():
            return Refusal(429, f"{error}.", retry_after=1)
        case BadInput(mistakes=[Mistake(key=key)]) if key:
            return Refusal(400, message_of(error), key=key)
        case Failure():
            return Refusal(
                next(s for kind, s in _STATUSES.items() if isinstance(error, kind)), message_of(error)
            )
        case web.HTTPNotFound() if error.text == web.HTTPNotFound().text:
            return Refusal(404, Text("There is nothing at {path}.", path=quoted(request.path)))
        case web.HTTPError():
            return Refusal(error.status, error.text or error.reason)
    link = request.app[LINK]
    line = f"The web server failed on {quoted(request.path)}: {error!r}"
    for token in filter(None, (link.config.web.token, link.config.web.owner_token)):
        line = line.replace(token, "...")
    link.log(line)
    return Refusal(500, Text("The prop failed on this request. Its log has the cause."))
