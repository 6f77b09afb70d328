"""`roughcut serve` on 1,000 rules, loaded over loopback.

The rule base is that of the engine's suite: 50 inputs and 33 goals. The server is a process of its own. A client keeps
its connection open and plays whole consultations with new random cases. A round trip runs from sending an answer to
having read the reply, which holds every goal's candidates and the next question: as the whole page, or as JSON.

Then 20 clients, half of them on the page and half on the API, do the same for 30 s. The server's resident memory is
read before and after. They first run for 15 s, so that each has been through a whole consultation. The target is no
growth, with a tolerance: Python takes memory from the system 1 MB at a time, so growth of up to 2 MB counts as none.
"""

import itertools
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import quantiles

import psutil

from ..harness import ROUGHCUT, Figure
from .engine import kb_text, layered_rules, random_cases

RULES = 1000
ROUND_TRIPS = 300
TARGET_MILLISECONDS = 50
CLIENTS = 20
WARMING_SECONDS = 15
NOISE_MEGABYTES = 2
LOAD_SECONDS = 30
PATHS = {"the page": "/", "the JSON API": "/api/consult"}


@contextmanager
def server() -> Iterator[tuple[int, psutil.Process]]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "layers.kb")
        path.write_text(kb_text(layered_rules(RULES)))
        with subprocess.Popen([ROUGHCUT, "serve", path, "--port", "0", "--json"], stdout=subprocess.PIPE) as process:
            try:
                yield json.loads(process.stdout.readline())["port"], psutil.Process(process.pid)
            finally:
                process.terminate()


def asked(path: str, reply: str) -> str | None:
    if path != "/":
        return (json.loads(reply)["question"] or {}).get("name")
    found = re.search(r'data-name="(\w+)"', reply)
    return found and found[1]


def round_trips(port: int, path: str, seed: int) -> Iterator[float | None]:
    """The milliseconds that each answer takes, or `None` for an error."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        for case in random_cases(500, seed):
            answers: dict[str, str] = {}
            while True:
                started = time.perf_counter()
                try:
                    connection.request("POST", path, json.dumps({"answers": answers}).encode())
                    response = connection.getresponse()
                    reply = response.read().decode() if response.status == 200 else None
                except (OSError, HTTPException):
                    reply = None
                if reply is None:
                    connection.close()
                    yield None
                    break
                yield 1000 * (time.perf_counter() - started)
                if (name := asked(path, reply)) is None:
                    break
                answers[name] = case[name]


def crowd(port: int, duration: float, first_seed: int) -> list[float | None]:
    deadline = time.monotonic() + duration

    def client(seed: int, path: str) -> list[float | None]:
        return list(itertools.takewhile(lambda _: time.monotonic() < deadline, round_trips(port, path, seed)))

    with ThreadPoolExecutor(CLIENTS) as pool:
        trips = pool.map(client, range(first_seed, first_seed + CLIENTS), itertools.cycle(PATHS.values()))
        return list(itertools.chain.from_iterable(trips))


def figures() -> Iterator[Figure]:
    with server() as (port, process):
        for seed, (name, path) in enumerate(PATHS.items()):
            times = list(itertools.islice(round_trips(port, path, seed), ROUND_TRIPS))
            if None in times:
                raise RuntimeError(f"the server failed to answer on {name}")
            steps = quantiles(times, n=20)
            yield Figure(
                f"An answer's round trip on {name}, {RULES:,} rules, 95th percentile",
                steps[-1],
                unit="ms",
                target=f"under {TARGET_MILLISECONDS} ms",
                met=steps[-1] < TARGET_MILLISECONDS,
                note=f"median {steps[9]:.1f} ms",
            )

        warming = crowd(port, WARMING_SECONDS, 100)
        before = process.memory_info().rss / 1e6
        trips = crowd(port, LOAD_SECONDS, 200)
        growth = process.memory_info().rss / 1e6 - before
    errors, work = [*warming, *trips].count(None), f"{CLIENTS} clients at once for {LOAD_SECONDS} s"
    yield Figure(f"{work}: errors", errors, unit="", target="none", met=not errors, note=f"{len(trips):,} answers")
    yield Figure(
        f"{work}: growth in memory",
        growth,
        unit="MB",
        target=f"none, to within {NOISE_MEGABYTES} MB",
        met=growth <= NOISE_MEGABYTES,
        note=f"from {before:.0f} MB",
    )
