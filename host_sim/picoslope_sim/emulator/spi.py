"""Wires a panel to an emulated SPI block."""

from typing import Any

from rp2040py.gpio_pin import GPIOPinState

from picoslope.board.wiring import NO_PIN, Wiring
from picoslope_sim.emulator.panel import Panel

_FUNCTION_SPI = 1


class SPIWire:
    """With `timed`, each byte takes eight clocks of the bus."""

    def __init__(self, mcu: Any, wiring: Wiring, panel: Panel | None, timed: bool) -> None:  # noqa: ANN401
        self.panel = panel  # None is an unplugged panel
        self.idle = True
        self._gpio = mcu.gpio
        self._wiring = wiring
        self._block = mcu.spi[wiring.block]
        self._timed = timed
        self._byte = 0
        self._alarm = mcu.clock.create_alarm(self._byte_done)
        self._block.on_transmit = self._send

    def reset(self) -> None:
        self._alarm.cancel()
        self.idle = True

    def _send(self, byte: int) -> None:
        self._byte = byte
        self.idle = False
        if self._timed:
            self._alarm.schedule(8e9 / self._block.clock_frequency)
        else:
            self._byte_done()

    def _byte_done(self) -> None:
        wiring, gpio = self._wiring, self._gpio
        wired = all(gpio[pin].function_select == _FUNCTION_SPI for pin in (wiring.sck, wiring.mosi))
        selected = wiring.cs == NO_PIN or gpio[wiring.cs].value == GPIOPinState.LOW
        if self.panel and wired and selected:
            self.panel.take(self._byte, gpio[wiring.dc].value == GPIOPinState.HIGH)
        self.idle = True
        self._block.complete_transmit(0)
