"""What every route needs: the server's parts, and who is calling."""

import hmac
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.campaigns.people import the_host
from app.campaigns.tokens import Caller, Unauthenticated, hashed, holder
from app.play.hub import Hub
from app.play.limits import Throttle
from app.settings import Settings
from app.store.database import Database
from app.store.disk import Disk
from app.store.rotation import Rotation


@dataclass(frozen=True)
class Parts:
    settings: Settings
    database: Database
    hub: Hub
    guesses: Throttle
    backups: Rotation | None
    """Only the private database has them."""

    @property
    def disk(self) -> Disk:
        return Disk(self.backups.data_dir if self.backups else None)


async def parts(connection: HTTPConnection) -> Parts:
    found: Parts = connection.app.state.parts
    return found


Server = Annotated[Parts, Depends(parts)]

_bearer = HTTPBearer(auto_error=False, description="A seat's token, or SANDTABLE_HOST_TOKEN.")


async def identify(server: Parts, token: str) -> Caller:
    host_token = server.settings.host_token
    if host_token and hmac.compare_digest(hashed(token), hashed(host_token.get_secret_value())):
        return await the_host(server.database)
    if caller := await holder(server.database, "api", token):
        return caller
    raise Unauthenticated("Send a valid token as `Authorization: Bearer TOKEN`. A GM can reissue a lost one.")


async def bearer(server: Server, sent: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> Caller:
    return await identify(server, sent.credentials if sent else "")


Bearer = Annotated[Caller, Depends(bearer)]
