"""A network namespace with nothing but loopback, so that no address in a manifest can be reached.

The namespace is anonymous: it belongs to a keeper process, which is this file run as a script,
and vanishes with it. Any number can exist at once, and a crash leaves none behind. A socket stays
in the namespace where it was made, so the keeper makes them for us and passes them out.
"""

import fcntl
import os
import socket
import struct
import subprocess
import sys
import threading

SIOCSIFFLAGS = 0x8914
IFF_UP = 0x1


class UnavailableError(Exception):
    """This machine lacks a program or a permission."""


class NetworkNamespace:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._channel, theirs = socket.socketpair()
        self._is_root = os.geteuid() == 0
        as_root = [] if self._is_root else ["--map-root-user"]
        with theirs:
            self._keeper = subprocess.Popen(
                ["unshare", "--net", *as_root, sys.executable, __file__],
                stdin=theirs.fileno(),
                stderr=subprocess.PIPE,
            )
        if not self._channel.recv(1):
            complaint = self._keeper.communicate()[1].decode().strip()
            raise UnavailableError(f"cannot make a network namespace: {complaint}")

    def command(self, argv: list[str]) -> list[str]:
        """A command line that runs `argv` inside, and ends it if the calling thread dies."""
        as_root = [] if self._is_root else ["--user", "--preserve-credentials"]
        enter = ["nsenter", f"--target={self._keeper.pid}", "--net", *as_root]
        return [*enter, "setpriv", "--pdeathsig=KILL", *argv]

    def new_socket(self) -> socket.socket:
        with self._lock:
            self._channel.send(b"?")
            descriptors = socket.recv_fds(self._channel, 1, 1)[1]
        return socket.socket(fileno=descriptors[0])

    def connect(self, port: int) -> socket.socket:
        connection = self.new_socket()
        try:
            connection.connect(("127.0.0.1", port))
        except OSError:
            connection.close()
            raise
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    def close(self) -> None:
        self._channel.close()
        self._keeper.communicate()


def keep() -> None:
    """Brings loopback up, then answers each byte on standard input with a new socket."""
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    with socket.socket(fileno=sys.stdin.fileno()) as channel:
        channel.send(b"!")
        while channel.recv(1):
            with socket.socket() as fresh:
                socket.send_fds(channel, [b"!"], [fresh.fileno()])


if __name__ == "__main__":
    keep()
