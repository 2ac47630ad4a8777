"""The cookie that keeps a browser signed in."""

from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection

from app.api.access import Server
from app.campaigns.tokens import LIFETIMES, Caller, Unauthenticated, holder
from app.web.rendering import go

COOKIE = "sandtable"


async def visitor(connection: HTTPConnection, server: Server) -> Caller | None:
    session = connection.cookies.get(COOKIE)
    return await holder(server.database, "session", session) if session else None


async def person(connection: HTTPConnection, server: Server) -> Caller:
    if found := await visitor(connection, server):
        return found
    raise Unauthenticated("You are not signed in on this browser. Open your invite or personal link, or sign in.")


Visitor = Annotated[Caller | None, Depends(visitor)]
Person = Annotated[Caller, Depends(person)]


def enter(request: Request, session: str | None, path: str) -> Response:
    response = go(request, path)
    if session:
        # Behind a proxy that is not trusted, only the browser's own Origin tells that it came by HTTPS.
        secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
        age = int(LIFETIMES["session"].total_seconds())
        response.set_cookie(COOKIE, session, max_age=age, httponly=True, samesite="lax", secure=secure)
    return response


def own_address(request: Request) -> str:
    """Where this browser finds the server."""
    return request.headers.get("origin") or str(request.base_url).rstrip("/")
