"""What commands need to run a level or a game here: recording, reloading and tracing."""
