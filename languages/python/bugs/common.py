"""What the programs in this folder share: the server's address, a key of their own, and a link
that can refuse a command. Each is run as `python FILE HOST:PORT`."""

import socket
import sys
import uuid
from contextlib import suppress
from threading import Thread
from typing import NoReturn

if len(sys.argv) != 2:
    print(f"usage: python {sys.argv[0]} HOST:PORT", file=sys.stderr)
    sys.exit(2)
HOST, _, PORT = sys.argv[1].rpartition(":")
URL = f"redis://{sys.argv[1]}"
KEY = f"bug:{uuid.uuid4()}"
socket.create_connection((HOST, int(PORT))).close()  # a dead server must not pass for a defect


def conclude(shown: bool, defect: str) -> NoReturn:
    """End the program, with 0 if the defect showed and 3 if it did not."""
    print(f"DEFECT: {defect}" if shown else "The defect did not show.")
    sys.exit(0 if shown else 3)


class Link:
    """A way to the server. It answers the next command that holds `refused` with an error."""

    def __init__(self, refused: bytes) -> None:
        self.refused = refused
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self.listener.getsockname()[1]}"
        Thread(target=self.accept, daemon=True).start()

    def accept(self) -> None:
        while True:
            client, _ = self.listener.accept()
            server = socket.create_connection((HOST, int(PORT)))
            Thread(target=self.copy, args=(client, server), daemon=True).start()
            Thread(target=self.copy, args=(server, client), daemon=True).start()

    def copy(self, source: socket.socket, target: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                if self.refused and self.refused in data:
                    self.refused = b""
                    source.sendall(b"-BUSY Redis is busy running a script.\r\n")
                else:
                    target.sendall(data)
