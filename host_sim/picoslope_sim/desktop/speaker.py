"""The buzzer, on the computer's own sound."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import numpy as np
import pygame

RATE = 44100
_LOUDNESS = 2500  # of 32767
_SECONDS = 0.1  # of a loop, roughly


def square_wave(hertz: int) -> bytes:
    """A whole number of waves, so that it loops without a click."""
    waves = round(hertz * _SECONDS)
    samples = round(RATE * waves / hertz)
    halves = np.arange(samples) * 2 * waves // samples
    return np.where(halves % 2, -_LOUDNESS, _LOUDNESS).astype(np.int16).tobytes()


class Speaker:
    """On a computer with no sound, it is silent."""

    def __init__(self) -> None:
        self._sounds: dict[int, pygame.mixer.Sound] = {}
        self._channel: pygame.mixer.Channel | None = None
        try:
            pygame.mixer.init(RATE, -16, 1, 256, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
        except (pygame.error, NotImplementedError):
            pass

    def tone(self, hertz: int) -> None:
        if self._channel is None:
            return
        if not hertz:
            self._channel.stop()
            return
        if hertz not in self._sounds:
            self._sounds[hertz] = pygame.mixer.Sound(buffer=square_wave(hertz))
        self._channel.play(self._sounds[hertz], loops=-1)
