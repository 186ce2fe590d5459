"""Every error as a status and `{"error": "..."}`, with its `words` if translated. A person gets a page."""

from typing import Any

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from colocube_engine import NotNow
from colocube_firmware.common.errors import BadInput, Failure, Mistake, quoted
from colocube_firmware.common.words import Text, in_every_language, message_of
from colocube_firmware.model.commands import UnknownCommand
from colocube_firmware.net.link import Busy
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.notice import notice, opens_page
from colocube_firmware.store.history import NoSuchRun

_STATUSES = {UnknownCommand: 404, NoSuchRun: 404, BadInput: 400, Failure: 503}


class Refusal(Exception):
    def __init__(self, status: int, message: str, retry_after: int | None = None, **details: Any) -> None:
        super().__init__(message)
        self.status, self.retry_after, self.details = status, retry_after, details

    def response(self) -> web.Response:
        message = message_of(self)
        said = in_every_language(message)
        words = {"words": said} if len(set(said.values())) > 1 else {}
        response = web.json_response({"error": message, **words, **self.details}, status=self.status)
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
        return refusal.response()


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
