"""Serves an emulated Pico's console on a loopback socket, which mpremote takes as a port."""

import contextlib
import select
import socket
import threading
from collections.abc import Iterator

from picoslope_sim.emulator.pico import EmulatedPico


class SerialPort:
    def __init__(self, pico: EmulatedPico, port: int = 0) -> None:
        self._pico = pico
        self._listener = socket.create_server(("127.0.0.1", port))
        self._client: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def pump(self) -> bytes:
        """Pass on what is waiting in each direction. Returns output that had no one to go to."""
        output = self._pico.console.take()
        if select.select([self._client or self._listener], [], [], 0)[0] and not self._client:
            self._client = self._listener.accept()[0]
            self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if not self._client:
            return output
        try:
            self._client.sendall(output)
            if select.select([self._client], [], [], 0)[0]:
                data = self._client.recv(4096)
                self._pico.console.send(data)
                if not data:
                    self._hang_up()
        except OSError:
            self._hang_up()
        return b""

    def close(self) -> None:
        self._hang_up()
        self._listener.close()

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
        self._client = None


@contextlib.contextmanager
def serving(pico: EmulatedPico) -> Iterator[str]:
    """Run the Pico in the background, and give the name of its port. Leave it alone meanwhile."""
    port = SerialPort(pico)
    stop = threading.Event()

    def serve() -> None:
        while not stop.is_set():
            port.pump()
            pico.run(0.001)

    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    try:
        yield port.name
    finally:
        stop.set()
        thread.join()
        port.close()
