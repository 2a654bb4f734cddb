"""The example server under load, on a loopback port of its own. It takes a minute, and needs Linux."""

import argparse
import asyncio
import gc
import json
import os
import random
import resource
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from websockets.asyncio import client

SERVER = Path(__file__).parents[2] / "examples" / "server.py"
GAMES = ("king", "fly", "dropper", "versus")
THINK_SECONDS = (0.5, 2.5)
WARM_UP_SECONDS = 10

# A slow server should show in the figures. Each row has a time limit of its own.
connect = partial(client.connect, proxy=None, max_queue=None, open_timeout=None, close_timeout=1)


class Visitor:
    def __init__(self, connection):
        self.connection, self.legal, self.answers = connection, [], asyncio.Queue()
        self.may_act = asyncio.Event()

    async def listen(self):
        """Until the game is over."""
        async for text in self.connection:
            message = json.loads(text)
            if "update" not in message:
                self.answers.put_nowait(message["accepted"])
            elif message["update"]["outcome"]:
                return
            else:
                self.legal = message["update"]["legal"] if message["started"] else []
                (self.may_act.set if self.legal else self.may_act.clear)()
        raise ConnectionError("the server hung up")

    async def play(self, rng, replies):
        while await self.may_act.wait():
            await asyncio.sleep(rng.uniform(*THINK_SECONDS))
            if self.legal:
                sent = time.perf_counter()
                await self.connection.send(json.dumps(rng.choice(self.legal)))
                accepted = await self.answers.get()
                replies.append((time.perf_counter() - sent, accepted))


async def visit(url, rng, replies):
    async with connect(url) as connection, asyncio.TaskGroup() as tasks:
        visitor = Visitor(connection)
        playing = tasks.create_task(visitor.play(rng, replies))
        await visitor.listen()
        playing.cancel()


async def keep_table(url, number, replies):
    """One game after another, with a spectator: two people, or at every other table a person and a bot."""
    rng, names = random.Random(number), ["Ann", "Ben"][: 1 + number // len(GAMES) % 2]
    await asyncio.sleep(rng.uniform(0, WARM_UP_SECONDS / 2))
    for _ in range(100):
        async with connect(f"{url}/new") as connection:
            await connection.send(json.dumps({"game": GAMES[number % len(GAMES)], "names": names}))
            table = json.loads(await connection.recv())
        async with asyncio.TaskGroup() as tasks:
            for path in [table["watch"], *table["seats"]]:
                tasks.create_task(visit(url + path, rng, replies))


def usage(pid):
    """A process's CPU seconds, and its megabytes in memory."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    ticks, pages = int(fields[11]) + int(fields[12]), int(fields[21])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1e6


async def row(tables, seconds, folder):
    command = [sys.executable, SERVER, "--port", "0", "--database", f"{folder}/{tables}.sqlite"]
    server, replies = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE), []
    try:
        url = (await server.stdout.readline()).decode().split()[-1]
        async with asyncio.timeout(seconds + 60), asyncio.TaskGroup() as tasks:
            games = [tasks.create_task(keep_table(url, number, replies)) for number in range(tables)]
            await asyncio.sleep(WARM_UP_SECONDS)
            replies.clear()
            before, _ = usage(server.pid)
            await asyncio.sleep(seconds)
            (after, megabytes), measured = usage(server.pid), replies[:]
            for game in games:
                game.cancel()
    finally:
        with suppress(ProcessLookupError):
            server.kill()
        await server.wait()
    waits, moves = [1000 * wait for wait, _ in measured], sum(accepted for _, accepted in measured)
    cuts, cpu = statistics.quantiles(waits, n=100, method="inclusive"), after - before
    times = " | ".join(f"{ms:.1f} ms" for ms in (cuts[49], cuts[98], max(waits), 1000 * cpu / moves))
    return f"| {tables} | {len(waits):,} | {times} | {cpu / seconds:.0%} | {megabytes:.0f} MB |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[20, 400])
    parser.add_argument("--seconds", type=int, default=25, help="how long each row is measured")
    parser.add_argument("--folder", help="where the database goes, which should be on a real disk")
    options = parser.parse_args()
    gc.disable()  # The clients' own pauses would count as the server's.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("| tables | replies | median | 99th percentile | slowest | CPU a move | of one core | memory |")
    print("|---|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        for tables in options.tables:
            print(asyncio.run(row(tables, options.seconds, folder)), flush=True)


if __name__ == "__main__":
    main()
