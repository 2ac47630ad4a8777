"""The address at which other people reach this server."""

import ipaddress
from urllib.parse import urlsplit

from pydantic import HttpUrl, ValidationError


def origin(address: str) -> str:
    """`scheme://host[:port]` from an address as people type it. Raises ValueError with a sentence."""
    address = address.strip()
    try:
        url = HttpUrl(address if "://" in address else f"http://{address}")
    except ValidationError:
        raise ValueError("that is not a web address like https://games.example.org or 192.168.1.20:8000") from None
    if url.path not in (None, "/") or url.query or url.fragment or url.username:
        raise ValueError("give the address alone, with nothing after the host and port")
    return str(url).rstrip("/")


def is_local(address: str) -> bool:
    """Whether it leads back to whichever computer opens it."""
    host = urlsplit(address).hostname or ""
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").split(".")[-1] == "localhost"
    return number.is_loopback or number.is_unspecified
