"""delay_proxy.py PORT SERVER_PORT SECONDS: relays TCP on loopback, adding to each round trip."""

import asyncio
import sys
import time
from contextlib import suppress

READ_SIZE = 1 << 18


async def relay(source: asyncio.StreamReader, sink: asyncio.StreamWriter, delay: float) -> None:
    """Each piece is late by `delay`, and holds up none behind it."""
    pieces: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    async def receive() -> None:
        with suppress(ConnectionError):
            while piece := await source.read(READ_SIZE):
                pieces.put_nowait((time.monotonic() + delay, piece))
        pieces.put_nowait((time.monotonic() + delay, b""))

    receiving = asyncio.create_task(receive())
    while not sink.is_closing():
        due, piece = await pieces.get()
        await asyncio.sleep(due - time.monotonic())
        if piece:
            sink.write(piece)
        else:
            sink.close()
    await receiving


async def serve(port: int, server_port: int, seconds: float) -> None:
    async def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, requests = await asyncio.open_connection("127.0.0.1", server_port)
        await asyncio.gather(
            relay(reader, requests, seconds / 2), relay(answers, writer, seconds / 2)
        )

    await (await asyncio.start_server(accept, "127.0.0.1", port)).serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3])))
