"""Mirrors the simulator to an SSD1306 on the host's own I2C, through Adafruit's driver."""

import sys
import threading
from typing import Any

_ADDRESSES = (0x3C, 0x3D)
_RETRY_SECONDS = 0.5


class OledError(Exception):
    """There is no panel to mirror to. The message says what to do."""


class Oled:
    """A frame takes longer than a tick to send, so a thread sends the newest whenever it can."""

    def __init__(self) -> None:
        self._bus = _open_bus()
        self._driver = self._find()
        if not self._driver:
            raise OledError(
                "--oled: no SSD1306 answers at 0x3C or 0x3D: check its wiring with i2cdetect"
            )
        self._frame = b""
        self._fresh = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._send_frames, daemon=True)
        self._thread.start()

    def show(self, frame: bytes) -> None:
        self._frame = frame
        self._fresh.set()

    def close(self) -> None:
        """Sends the last frame, then switches the panel off so that it does not burn in."""
        self._closing.set()
        self._fresh.set()
        self._thread.join()

    def _find(self) -> Any:  # noqa: ANN401
        import adafruit_ssd1306

        for address in _ADDRESSES:
            try:
                return adafruit_ssd1306.SSD1306_I2C(128, 64, self._bus, addr=address)
            except (OSError, ValueError):
                continue
        return None

    def _send_frames(self) -> None:
        last = False
        while not last:
            self._fresh.wait()
            self._fresh.clear()
            last = self._closing.is_set()
            self._driver = self._driver or self._find()
            if not self._driver:
                self._closing.wait(_RETRY_SECONDS)
                self._fresh.set()
                continue
            try:
                if self._frame:
                    self._driver.buffer[1:] = self._frame
                    self._driver.show()
                if last:
                    self._driver.poweroff()
            except OSError:
                print("picoslope: the OLED stopped answering: check its wires", file=sys.stderr)
                self._driver = None


def _open_bus() -> object:
    try:
        import adafruit_ssd1306  # noqa: F401
        import board

        return board.I2C()
    except ImportError:
        cure = 'its driver is missing: run `pip install -e ".[oled]"` in the project'
    except Exception:  # Blinka raises several kinds on a computer that it does not know
        cure = "this computer has no I2C bus that you may use: on a Pi, enable it in raspi-config"
    raise OledError(f"--oled: {cure}")
