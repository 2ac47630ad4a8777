"""The dialog for importing an order of battle, at a table or on the campaign's page."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.api import orders
from app.api.access import Server
from app.api.uploads import body_limit, too_large
from app.campaigns.orders import Muster
from app.rules.refusals import Refusal
from app.web.rendering import page
from app.web.table_pages import Key, Seated

router = APIRouter(prefix="/tables/{table}/order-of-battle")


async def muster(server: Server, at: Seated) -> Muster:
    return Muster(server.hub, at.table, at.actor.seat)


Mustering = Annotated[Muster, Depends(muster)]


@router.get("")
async def order_form(muster: Mustering) -> Response:
    limit = {"limit": body_limit(router.prefix), "too_large": too_large(router.prefix)}
    return page("orders/form.html", table=muster.table.heading, game=muster.table.board.ruleset.name, **limit)


@router.post("")
async def post_order(
    request: Request, server: Server, muster: Mustering, preview: bool = False, key: Key = None
) -> Response:
    try:
        report = await muster.take_in(*await orders.sent(request, server), key, preview=preview)
    except Refusal as refusal:
        if not preview:
            raise
        return page("orders/unread.html", refusal=refusal)
    template = "orders/preview.html" if preview or report["errors"] else "orders/added.html"
    return await asyncio.to_thread(page, template, table=muster.table.heading, report=report)


@router.get("/example.csv")
async def example_order(muster: Mustering) -> Response:
    return await orders.download_example_order(muster)
