"""An authoritative Bubble King server on loopback: `python examples/server.py` (needs `websockets`).

It prints one address a seat. Whoever has the address has the seat, and may reconnect with it. A client
sends actions as JSON. It receives {"view", "events"} after each change, and {"refusal"} when it errs.
"""

import argparse
import asyncio
import secrets
import time
from contextlib import suppress

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from bubblegames import InvalidInput, Refusal, Tick, dumps, king, loads

TICK_SECONDS = 0.25
DAY_MS = 86_400_000
NOT_YOUR_SEAT = Refusal("not_your_seat", None, "You can only act for yourself.")


class Table:
    """One game. No method awaits between reading the state and replacing it, so races have one winner."""

    def __init__(self, config: king.Config) -> None:
        # Whoever knows the seed knows every card, so it is unguessable and goes nowhere.
        self.state = king.new(config, seed=secrets.randbits(128))
        self.tokens = [secrets.token_urlsafe(16) for _ in range(config.players)]
        self.connections: dict[ServerConnection, int] = {}
        self.clock_ms: int | None = None  # It starts when everyone has come.

    def play(self, given: king.Action | Tick) -> None:
        self.state, events = king.step(self.state, given)
        for connection, seat in self.connections.items() if events else ():
            self.tell(connection, view=king.view(self.state, seat), events=king.redact(events, seat))

    def tell(self, connection: ServerConnection, **message: object) -> None:
        broadcast([connection], dumps(message))  # This never waits, so a slow client holds nobody up.

    def catch_up(self) -> None:
        """The server owns the clock: `Tick` is not an `Action`, so no message can carry one."""
        if self.clock_ms is not None and king.outcome(self.state) is None:
            before, self.clock_ms = self.clock_ms, now_ms()
            self.play(Tick(min(self.clock_ms - before, DAY_MS)))

    def receive(self, seat: int, message: str | bytes) -> Refusal | None:
        try:
            action = loads(message, king.Action)
        except InvalidInput as error:
            return Refusal("malformed", None, str(error))
        if action.player != seat:
            return NOT_YOUR_SEAT
        if self.clock_ms is None:
            return Refusal("not_started", None, "Wait until everyone is here.")
        self.catch_up()
        if (refusal := king.check(self.state, action)) is None:
            self.play(action)
        return refusal

    async def welcome(self, connection: ServerConnection) -> None:
        offered = connection.request.path[1:].encode(errors="replace") if connection.request else b""
        seats = [
            seat for seat, token in enumerate(self.tokens) if secrets.compare_digest(token.encode(), offered)
        ]
        if not seats:
            await connection.close(1008, "no such seat")
            return
        self.connections[connection] = seat = seats[0]
        if self.clock_ms is None and len(set(self.connections.values())) == len(self.tokens):
            self.clock_ms = now_ms()
        self.tell(connection, view=king.view(self.state, seat), events=())
        try:
            with suppress(ConnectionClosed):
                async for message in connection:
                    if refusal := self.receive(seat, message):
                        self.tell(connection, refusal=refusal)
        finally:
            del self.connections[connection]

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self.catch_up()

    async def listen(self, port: int) -> Server:
        return await serve(self.welcome, "127.0.0.1", port, max_size=1024)


def now_ms() -> int:
    return time.monotonic_ns() // 1_000_000


async def main(players: int, port: int) -> None:
    table = Table(king.Config(players=players, time_limit_ms=600_000))
    async with await table.listen(port):
        for seat, token in enumerate(table.tokens):
            print(f"Player {seat}: ws://127.0.0.1:{port}/{token}", flush=True)
        await table.keep_time()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2, choices=range(1, 7))
    parser.add_argument("--port", type=int, default=8765)
    options = parser.parse_args()
    with suppress(KeyboardInterrupt):
        asyncio.run(main(options.players, options.port))
