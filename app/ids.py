"""Ids tell nothing: not what they name, nor when it was made."""

import secrets


def new_id() -> str:
    return secrets.token_hex(8)
