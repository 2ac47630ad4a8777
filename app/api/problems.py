"""Errors as RFC 9457 problem details, whose `detail` a player can act on."""

import logging
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

import orjson
from fastapi import Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from app.campaigns.tokens import Unauthenticated
from app.play.commands import Unconfirmed
from app.play.limits import COMMAND_BYTES, TooFast, TooLarge, in_units
from app.rules.refusals import Forbidden, Malformed, Refusal, Unknown
from app.store.database import FAULTS
from app.store.disk import DiskFull

MEDIA_TYPE = "application/problem+json"
TOO_LARGE = f"That is too large: the limit is {in_units(COMMAND_BYTES)}."
EXPECTED = (Refusal, HTTPException, RequestValidationError, ValidationError, Unconfirmed, *FAULTS)

_STATUSES: dict[type[Exception], int] = {
    Unauthenticated: 401,
    Forbidden: 403,
    Unknown: 404,
    TooLarge: 413,
    Malformed: 422,
    TooFast: 429,
    DiskFull: 507,
}
_HTTP_DETAILS = {404: "There is nothing at this address.", 413: TOO_LARGE}

logger = logging.getLogger(__name__)


class Problem(TypedDict):
    type: str
    title: str
    status: int
    detail: str


def problem(status: int, detail: str) -> Problem:
    return Problem(type="about:blank", title=HTTPStatus(status).phrase, status=status, detail=detail)


def explain(error: Exception) -> Problem:
    if isinstance(error, Refusal):
        return problem(_STATUSES.get(type(error), 409), str(error))
    if isinstance(error, RequestValidationError | ValidationError):
        return problem(422, sentences(error.errors()))
    if isinstance(error, HTTPException):
        if error.status_code == 400:
            return problem(422, "The body could not be read: send UTF-8.")
        return problem(error.status_code, _HTTP_DETAILS.get(error.status_code, error.detail))
    if isinstance(error, (Unconfirmed, *FAULTS)):
        logger.error("The database did not answer: %r", error.__cause__ or error)
        return problem(503, "The database did not answer. Try again; with the same key, a command is never done twice.")
    return problem(500, "Something went wrong on the server. The host's console has the details.")


def sentences(errors: Sequence[Any]) -> str:
    return " ".join(map(_sentence, errors[:3]))


def _sentence(error: Any) -> str:
    if error["type"] == "json_invalid":
        return "That is not JSON."
    if error["type"] == "union_tag_not_found":
        return 'A command needs a "type".'
    if error["type"] == "union_tag_invalid":
        return f"This game has no such command. It takes: {error['ctx']['expected_tags']}."
    place = ".".join(str(part)[:40] for part in error["loc"] if part not in ("body", "query", "path", "header"))
    if not place:
        return "Send a JSON object, with `Content-Type: application/json`."
    message = error["msg"].removeprefix("Value error, ")
    return f"{place}: {message}."


def read_json(text: str | bytes) -> object:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise Malformed(f"That is not JSON: {error}.") from None


def headers_for(error: Exception) -> dict[str, str]:
    if isinstance(error, TooFast):
        return {"Retry-After": str(error.seconds)}
    if isinstance(error, Unauthenticated):
        return {"WWW-Authenticate": "Bearer"}
    return dict(error.headers or {}) if isinstance(error, HTTPException) else {}


def problem_response(error: Exception) -> Response:
    body = explain(error)
    return Response(orjson.dumps(body), body["status"], headers_for(error), MEDIA_TYPE)
