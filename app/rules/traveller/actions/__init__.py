"""What a crew member can do, one family of actions to a file."""
