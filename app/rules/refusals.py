"""The ways to say no. Each holds one sentence that a player can act on."""


class Refusal(Exception):
    """Against the rules just now."""


class Forbidden(Refusal):
    """Not the caller's to do."""


class Unknown(Refusal):
    """Unknown, or hidden from the caller: the two must look the same."""


class Malformed(Refusal):
    """Not understood, whatever the state of play."""
