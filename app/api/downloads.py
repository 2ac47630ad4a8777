"""Files that the server hands out."""

from urllib.parse import quote

from fastapi import Response


def saved_as(name: str) -> dict[str, str]:
    plain = quote(name)
    return {"Content-Disposition": f'attachment; filename="{plain}"' + f"; filename*=utf-8''{plain}" * (plain != name)}


def csv_download(name: str, body: bytes) -> Response:
    return Response(body, media_type="text/csv", headers=saved_as(name))
