"""The emulated handheld. It runs only when asked to, and all its times are emulated seconds."""

from collections.abc import Callable, Mapping
from typing import Any

from rp2040py.boards import build_rp2040
from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.device.load_flash import load_uf2
from rp2040py.execute_batch import execute_batch
from rp2040py.simulator import Simulator
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from picoslope.board import retro
from picoslope_sim.panel import Panel
from picoslope_sim.pico import flash_memory
from picoslope_sim.pico.i2c import I2CWire
from picoslope_sim.pico.image import find_image
from picoslope_sim.pico.usb import Console

_BUTTON_PINS = (retro.LEFT, retro.RIGHT, retro.UP, retro.DOWN, retro.A, retro.B)
_SLICE = 0.002  # how often `run_until` looks
_BATCH = 64  # instructions between updates of the clock: under a microsecond, and a third quicker


class DeviceError(Exception):
    """Code raised an exception on the emulated Pico. The message is its traceback."""


class EmulatedPico:
    """A Pico with MicroPython and `files` on it, wired as the `retro` board."""

    def __init__(self, files: Mapping[str, bytes] | None = None, bus_time: bool = False) -> None:
        image = find_image()
        self.mcu: Any = build_rp2040("pico")
        self._simulator = Simulator(rp2040=self.mcu)
        self.mcu.logger = ConsoleLogger(LogLevel.ERROR)
        self.mcu.load_bootrom(BOOTROM_B1)
        load_uf2(image, self.mcu)
        if files:
            self.mcu.flash[flash_memory.START : flash_memory.END] = flash_memory.pack(files)
        self.console = Console(self.mcu.usb_ctrl)
        self.panel = Panel()
        self.wire = I2CWire(self.mcu, retro.SDA, retro.SCL, self.panel, bus_time)
        self._buttons = 0
        self._deadline = self.mcu.clock.create_alarm(self._simulator.stop)
        self.mcu.watchdog.on_watchdog_trigger = lambda: self.reset(from_watchdog=True)
        self.mcu.leave_reset()

    @property
    def now(self) -> float:
        return float(self.mcu.clock.nanos) / 1e9

    def reset(self, from_watchdog: bool = False) -> None:
        self.wire.reset()
        self.mcu.enter_reset(from_watchdog=from_watchdog)
        self.mcu.leave_reset()
        self.hold(self._buttons)

    def hold(self, buttons: int) -> None:
        """Close these switches, which pulls their pins to ground, and open the rest."""
        self._buttons = buttons
        for bit, pin in enumerate(_BUTTON_PINS):
            if buttons >> bit & 1:
                self.mcu.gpio[pin].set_input_value(False)
            else:
                self.mcu.gpio[pin].release_input()

    def run(self, seconds: float) -> None:
        # An alarm ends the run, because a sleeping CPU skips straight to the next one.
        self._deadline.schedule(seconds * 1e9)
        self._simulator.stopped = False
        while not self._simulator.stopped:
            execute_batch(self._simulator, _BATCH)

    def run_until(self, done: Callable[[], object], timeout: float) -> None:
        give_up = self.now + timeout
        while not done():
            if self.now > give_up:
                raise TimeoutError(
                    f"not after {timeout} s. Console: {self.console.output[-600:]!r}"
                )
            self.run(_SLICE)

    def execute(self, code: str, timeout: float = 60) -> str:
        """Interrupt whatever is running, run code in the raw REPL, and return what it prints."""
        output = self.console.output
        prompt = b"raw REPL; CTRL-B to exit\r\n>"
        output.clear()
        for _ in range(20):  # the console is deaf until USB is up
            self.console.send(b"\r\x03\x01")
            self.run(0.1)
            if output.endswith(prompt):
                break
        self.run_until(lambda: output.endswith(prompt), 5)
        output.clear()
        self.console.send(code.encode() + b"\x04")
        self.run_until(lambda: output.endswith(b"\x04>"), timeout)
        printed, _, error = self.console.take()[2:-2].rpartition(b"\x04")
        if error:
            raise DeviceError(error.decode())
        return printed.decode().replace("\r\n", "\n")

    def files(self) -> dict[str, bytes]:
        return flash_memory.unpack(bytes(self.mcu.flash[flash_memory.START : flash_memory.END]))
