"""Each kind of thing, and the table that holds those that are awake."""
