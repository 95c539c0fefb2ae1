"""The ground that moves, and what keeps it asleep while no body is near."""
