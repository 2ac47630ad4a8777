"""Files that are sent to the server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import Request
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.api.access import Parts
from app.campaigns.pictures import PICTURE_BYTES, VTT_BYTES
from app.play.limits import CAMPAIGN_BYTES, COMMAND_BYTES, SHEETS_BYTES, UPLOAD_HEADROOM, TooLarge, in_units
from app.rules.refusals import Malformed

MOST_FILES = 500
FORM_BYTES = 64 * 1024
"""What a form adds to its file."""
_LIMITS = {
    "/maps": VTT_BYTES + FORM_BYTES,
    "/scenarios/import": VTT_BYTES,
    "/campaigns/import": CAMPAIGN_BYTES + UPLOAD_HEADROOM,
    "/characters/import": SHEETS_BYTES,
    "/order-of-battle": SHEETS_BYTES,
    "/notes/save": PICTURE_BYTES + 2 * FORM_BYTES,
    "/picture": PICTURE_BYTES + FORM_BYTES,
}


def body_limit(path: str) -> int:
    return next((limit for ending, limit in _LIMITS.items() if path.endswith(ending)), COMMAND_BYTES)


def too_large(path: str) -> TooLarge:
    return TooLarge(f"That is too large: the limit is {in_units(body_limit(path))}.")


def described(**fields: Any) -> dict[str, Any]:
    """For OpenAPI, which cannot see a form that is read by hand."""
    schema = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}, **fields}}
    return {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}}


@asynccontextmanager
async def received(request: Request, server: Parts) -> AsyncIterator[FormData]:
    """Call it once the sender is known. FastAPI would take in a declared form first, from anyone."""
    server.disk.require_room(int(request.headers.get("content-length", 0)))
    try:
        form = await request.form(max_files=MOST_FILES, max_fields=10 * MOST_FILES, max_part_size=SHEETS_BYTES)
    except HTTPException as error:
        unread = Malformed(f"The upload could not be read. {error.detail}")
        raise too_large(request.url.path) if error.status_code == 413 else unread from None
    except ClientDisconnect:
        raise Malformed("The upload broke off.") from None
    try:
        yield form
    finally:
        await form.close()


def the_file(form: FormData) -> UploadFile:
    files = form.getlist("file")
    if len(files) != 1 or not isinstance(files[0], UploadFile):
        raise Malformed("Send one file, as the multipart field `file`.")
    return files[0]
