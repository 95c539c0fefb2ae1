"""The simulator's window, keyboard, gamepads and sound."""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # an OLED has no focus
# Or SDL takes SIGTERM, even with no window, and nothing hears of it until the window is polled.
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")

import numpy as np
import pygame
from PIL import Image
from pygame._sdl2 import controller

from picoslope.engine import DOWN, LEFT, RIGHT, UP, A, B
from picoslope.gfx.frame import HEIGHT, WIDTH
from picoslope_sim.desktop.pictures import to_image

KEYS = {
    pygame.K_LEFT: LEFT,
    pygame.K_RIGHT: RIGHT,
    pygame.K_UP: UP,
    pygame.K_DOWN: DOWN,
    pygame.K_SPACE: A,
    pygame.K_RETURN: A,
    pygame.K_z: A,
    pygame.K_a: A,
    pygame.K_x: B,
    pygame.K_b: B,
    pygame.K_LSHIFT: B,
}
TOOL_KEYS = {pygame.K_p: "pause", pygame.K_n: "step", pygame.K_o: "overlay"}
PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: DOWN,
    pygame.CONTROLLER_BUTTON_A: A,
    pygame.CONTROLLER_BUTTON_START: A,
    pygame.CONTROLLER_BUTTON_B: B,
    pygame.CONTROLLER_BUTTON_X: B,
}
PAD_AXES = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
DEAD_ZONE = 16384  # half of the stick's travel
START_SCALE = 7
_SHADES = (115, 165, 220, 255)  # by brightness

RATE = 44100
_LOUDNESS = 2500  # of 32767
_SECONDS = 0.1  # of a loop, roughly


def has_display() -> bool:
    """Whether a window would be seen. With no screen, SDL falls back on an invisible driver."""
    if sys.platform == "linux" and not os.environ.keys() & {"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"}:
        # Trying Wayland would print an error.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("offscreen", "dummy")


class Window:
    def __init__(self, title: str) -> None:
        if not has_display():  # there is still a gamepad, and a clock
            os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        controller.init()
        self.paused = False
        self.brightness = 2
        self._title = title
        self._asked: set[str] = set()
        pygame.display.set_caption(title)
        pygame.display.set_mode((WIDTH * START_SCALE, HEIGHT * START_SCALE), pygame.RESIZABLE)
        self._pads: list[controller.Controller] = []  # SDL reports only on those that are open
        self._down: dict[tuple[str, int, int], int] = {}  # the button that each control holds
        self._tilts: dict[tuple[int, int], int] = {}  # of each gamepad's axes
        self._tapped = 0  # pressed since the last tick, even if let go again

    def poll(self) -> bool:
        """Take in what has happened. Returns False when the player closes the window."""
        for event in pygame.event.get():
            kind = event.type
            if kind == pygame.QUIT or (kind == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
                return False
            if kind == pygame.KEYDOWN and event.key in TOOL_KEYS:
                self._use(TOOL_KEYS[event.key])
            elif kind in (pygame.KEYDOWN, pygame.KEYUP):
                button = KEYS.get(event.key, 0) if kind == pygame.KEYDOWN else 0
                self._set(("key", 0, event.key), button)
            elif kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                down = kind == pygame.CONTROLLERBUTTONDOWN
                button = PAD_BUTTONS.get(event.button, 0) if down else 0
                self._set(("pad", event.instance_id, event.button), button)
            elif kind == pygame.CONTROLLERAXISMOTION and event.axis in PAD_AXES:
                self._tilt(event.instance_id, event.axis, event.value)
            elif kind == pygame.CONTROLLERDEVICEADDED:
                self._pads.append(controller.Controller(event.device_index))
            elif kind == pygame.CONTROLLERDEVICEREMOVED:
                self._down = {key: held for key, held in self._down.items() if key[0] == "key"}
        return True

    def take(self, tool: str) -> bool:
        """Whether one of TOOL_KEYS has been pressed since this was last asked."""
        asked = tool in self._asked
        self._asked.discard(tool)
        return asked

    def buttons(self) -> int:
        buttons, self._tapped = self._tapped, 0
        for button in self._down.values():
            buttons |= button
        return buttons

    def show(self, frame: bytes | bytearray | Image.Image) -> None:
        """Draw at the largest whole scale that fits, so that every pixel is the same size."""
        screen = pygame.display.get_surface()
        assert screen is not None
        scale = max(1, min(screen.get_width() // WIDTH, screen.get_height() // HEIGHT))
        image = to_image(frame, 1).convert("RGB")
        picture = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
        picture.fill([_SHADES[self.brightness]] * 3, special_flags=pygame.BLEND_RGB_MULT)
        picture = pygame.transform.scale(picture, (WIDTH * scale, HEIGHT * scale))
        screen.fill("black")
        screen.blit(picture, picture.get_rect(center=screen.get_rect().center))
        pygame.display.flip()

    def close(self) -> None:
        pygame.quit()

    def _use(self, tool: str) -> None:
        self._asked.add(tool)
        if tool != "overlay":
            self.paused = tool == "step" or not self.paused
            hint = ": paused. N steps a tick, and P goes on" if self.paused else ""
            pygame.display.set_caption(self._title + hint)

    def _tilt(self, pad: int, axis: int, value: int) -> None:
        """Up pauses the game, so it is never part of a diagonal."""
        self._tilts[pad, axis] = value
        x, y = (self._tilts.get((pad, it), 0) for it in PAD_AXES)
        across = 0 if abs(x) <= DEAD_ZONE else RIGHT if x > 0 else LEFT
        is_up = -y > max(DEAD_ZONE, abs(x) * 3 // 2)
        self._set(("stick", pad, 0), UP if is_up else across | (DOWN if y > DEAD_ZONE else 0))

    def _set(self, control: tuple[str, int, int], button: int) -> None:
        self._down[control] = button
        self._tapped |= button


def square_wave(hertz: int) -> bytes:
    """A whole number of waves, so that it loops without a click."""
    waves = round(hertz * _SECONDS)
    samples = round(RATE * waves / hertz)
    halves = np.arange(samples) * 2 * waves // samples
    return np.where(halves % 2, -_LOUDNESS, _LOUDNESS).astype(np.int16).tobytes()


class Speaker:
    """The buzzer, on the computer's own sound. On a computer with none, it is silent."""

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
