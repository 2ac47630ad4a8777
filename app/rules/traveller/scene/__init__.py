"""Between fights: a table with no map, which keeps the campaign's roster."""
