"""How bodies meet moving ground, and each other. Start at `member.py`."""
