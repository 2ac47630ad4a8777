"""Playing whatever is offered."""

LONGEST_GAME = 20_000


def choose(random, actions_by_player):
    """A player and one of their commands, or None when nobody has any.

    A group first, so that a hundred ways to move do not crowd out the one way to go on.
    """
    able = [(player, actions) for player, actions in actions_by_player if actions]
    if not able:
        return None
    player, actions = random.choice(able)
    group = random.choice(sorted({action["group"] for action in actions}))
    return player, random.choice([action for action in actions if action["group"] == group])["command"]


def moves(random, players, actions_of, most=LONGEST_GAME):
    """Each next player and command, to the end of the game. The caller carries them out."""
    for _ in range(most):
        chosen = choose(random, [(player, actions_of(player)) for player in players])
        if chosen is None:
            return
        yield chosen
