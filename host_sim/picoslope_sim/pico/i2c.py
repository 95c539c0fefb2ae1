"""Wires a panel to an emulated I2C block, and supplies what rp2040py's block lacks."""

from collections.abc import Callable
from functools import partial
from typing import Any

from picoslope_sim.panel import Panel

_TX_EMPTY = 0x10
_TX_ABRT = 0x40
_DREQS = (32, 34)
_FUNCTION_I2C = 3
_NANOS_PER_CYCLE = 8


class I2CWire:
    """With `timed`, each byte takes nine clocks of the bus. Without, it takes no time, which is
    much quicker to emulate when the firmware spins while it waits.
    """

    def __init__(self, mcu: Any, sda: int, scl: int, panel: Panel | None, timed: bool) -> None:  # noqa: ANN401
        self.panel = panel  # None is an unplugged panel
        self._mcu = mcu
        self._pins = (mcu.gpio[sda], mcu.gpio[scl])
        self._block = block = mcu.i2c[sda >> 1 & 1]
        self._dreq = _DREQS[sda >> 1 & 1]
        self._timed = timed
        self._finish: Callable[[], None] = lambda: None
        self._alarm = mcu.clock.create_alarm(self._byte_done)
        block.on_connect = lambda address, mode: self._send(partial(self._address, address))
        block.on_write_byte = lambda byte: self._send(partial(self._data, byte))
        block.on_stop = self._stop
        self._write_register = block.write_uint32
        block.write_uint32 = self._on_register_write

    def reset(self) -> None:
        """The chip has been reset, which cuts off a byte on its way."""
        self._alarm.cancel()

    def _send(self, finish: Callable[[], None]) -> None:
        if not self._timed:
            finish()
            return
        self._finish = finish
        period = self._block.scl_low_period + self._block.scl_high_period
        self._alarm.schedule(9 * period * _NANOS_PER_CYCLE)

    def _byte_done(self) -> None:
        self._finish()
        self._request_dma()

    def _address(self, address: int) -> None:
        wired = all(pin.function_select == _FUNCTION_I2C for pin in self._pins)
        self._block.complete_connect(wired and self.panel is not None and self.panel.start(address))

    def _data(self, byte: int) -> None:
        if self.panel:
            self.panel.write(byte)
        self._block.complete_write(self.panel is not None)

    def _stop(self) -> None:
        # An abort empties the FIFO. Unless the flag says so, the SDK waits for it and times out.
        if self._block.int_raw & _TX_ABRT:
            self._block.int_raw |= _TX_EMPTY
        self._block.complete_stop()

    def _on_register_write(self, offset: int, value: int) -> None:
        self._write_register(offset, value)
        self._request_dma()

    def _request_dma(self) -> None:
        if self._block._tx_fifo.full:
            self._mcu.dma.clear_dreq(self._dreq)
        else:
            self._mcu.dma.set_dreq(self._dreq)
