"""The USB console, with a host that keeps quiet when it has nothing to say."""

from typing import Any

from rp2040py.usb.cdc import USBCDC


class Console:
    """rp2040py answers every read of the console at once, with an empty packet if need be. That
    interrupts the CPU every 10 µs and makes bytecode three times too slow, so reads wait here.
    """

    def __init__(self, usb: Any) -> None:  # noqa: ANN401
        self.output = bytearray()
        self._input = bytearray()
        self._usb = usb
        self._cdc: Any = USBCDC(usb)
        self._cdc.on_serial_data = self.output.extend
        self._held: tuple[int, int] | None = None  # the endpoint and size of a waiting read
        self._other_reads = usb.on_endpoint_read
        self._forget_device = usb.on_reset
        usb.on_endpoint_read = self._on_read
        usb.on_reset = self._on_reset

    def send(self, data: bytes) -> None:
        self._input += data
        self._deliver()

    def take(self) -> bytes:
        """What the Pico has printed since the last call."""
        data = bytes(self.output)
        self.output.clear()
        return data

    def _on_read(self, endpoint: int, size: int) -> None:
        if endpoint == self._cdc._out_endpoint:
            self._held = (endpoint, size)
            self._deliver()
        else:
            self._other_reads(endpoint, size)

    def _on_reset(self) -> None:
        self._held = None
        self._input.clear()
        self._forget_device()

    def _deliver(self) -> None:
        if self._held and self._input:
            (endpoint, size), self._held = self._held, None
            packet = self._input[:size]
            del self._input[:size]
            self._usb.endpoint_read_done(endpoint, packet)
