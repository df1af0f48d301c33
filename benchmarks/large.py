"""Large tables, and another table's answers beside the long requests that those cause."""

import gzip
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.simulator import usual_game

from .common import Client

MANY = 1500


def years_of_sundays(games: int) -> bytes:
    """A table's file: three finished games a week, and a running one."""
    first, records = datetime(2016, 1, 3, 17, tzinfo=UTC), []
    for number in range(games):
        started = first + timedelta(weeks=number // 3, hours=number % 3)
        game = usual_game(12, 301) if number < games - 1 else usual_game(0, 5001)
        records.append(game | {"started": started.isoformat()})
    return json.dumps({"format": "terc-table", "version": 1, "games": records}).encode()


def imported(data: Path, file: bytes) -> str:
    """By the command. Returns the new table's key."""
    command = [sys.executable, "-m", "scorekeeper", "import", "-", "--data", data]
    return re.search(rb"/t/(\w+)", subprocess.check_output(command, input=file))[1].decode()


def csrf_field(client: Client) -> dict[str, str]:
    page = gzip.decompress(client.ask("GET", "/", 200).body).decode()
    return {"csrf_token": re.search(r'name="csrf_token"[^>]* value="(.*?)"', page)[1]}


def beside(measure: Callable[[], float], *long: Callable[[], object]) -> tuple[list[float], float]:
    """What `measure` gives again and again while the `long` jobs last, and how long they last."""
    measure()
    started, times = time.perf_counter(), []
    with ThreadPoolExecutor() as threads:
        jobs = [threads.submit(job) for job in long]
        while not all(job.done() for job in jobs):
            time.sleep(0.05)
            times.append(measure())
    for job in jobs:
        job.result()
    return times, time.perf_counter() - started
