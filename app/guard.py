"""Checks that every request passes before any route sees it, and the headers that every answer carries."""

from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.api.problems import problem_response
from app.api.uploads import body_limit, too_large
from app.rules.refusals import Forbidden
from app.web.rendering import error_page

HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    # Links hold secrets, so their addresses go to no other site.
    (b"referrer-policy", b"same-origin"),
]
NO_STORE = (b"cache-control", b"no-store")
REVALIDATE = (b"cache-control", b"no-cache")


async def answer_error(request: Request, error: Exception) -> Response:
    for_programs = request.url.path.startswith(("/api/", "/healthz"))
    return problem_response(error) if for_programs else error_page(request, error)


class Guard:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app = app
        self._public_url = public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = REVALIDATE if scope["path"].startswith("/static/") else NO_STORE
                own = any(name == caching[0] for name, _ in message["headers"])
                message["headers"] = [*message["headers"], *HEADERS, *(() if own else [caching])]
            await send(message)

        error = None if scope["type"] == "lifespan" else self._objection(scope)
        if scope["type"] != "http":
            await (problem_response(error) if error else self._app)(scope, receive, send)
        elif error:
            await (await answer_error(Request(scope), error))(scope, receive, send_with_headers)
        else:
            await RequestBodyLimitMiddleware(self._app, body_limit(scope["path"]))(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> Exception | None:
        headers = Headers(scope=scope)
        # PostgreSQL holds no NUL, so no id has one.
        if "\0" in scope["path"] or b"%00" in scope["query_string"]:
            return HTTPException(404)
        if int(headers.get("content-length", 0)) > body_limit(scope["path"]):
            return too_large(scope["path"])
        rides_on_cookie = not scope["path"].startswith("/api/") and scope.get("method") not in ("GET", "HEAD")
        if rides_on_cookie and self._cross_site(headers):
            return Forbidden("That came from another site's page, so it was refused.")
        return None

    def _cross_site(self, headers: Headers) -> bool:
        if "sec-fetch-site" in headers:
            return headers["sec-fetch-site"] not in ("same-origin", "none")
        # Browsers send that header only to HTTPS and loopback addresses, but send Origin with every post and socket.
        origin = headers.get("origin")
        return origin not in (None, self._public_url) and urlsplit(origin).netloc != headers.get("host")
