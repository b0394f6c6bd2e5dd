"""Time whole studies: class games of Shroomopoly, `lobbyist` against `selfish`, through `study.simulate`.

python benchmarks/many_games.py [--games 2000] [--many 10000] [--repeats 3]

It times `--games` on two warm workers and on one, then `--many` and ten times as many on two, and
watches the memory of every process. These are wall-clock times, so it needs two idle cores.
"""

import argparse
import os
from contextlib import contextmanager, suppress
from statistics import median
from threading import Event, Thread
from time import perf_counter

import psutil

from benchmarks.reporting import verdict
from shroomkit import study

BOTS = ["lobbyist", *["selfish"] * 4]
LESSON_GAMES, LESSON_SECONDS = 2000, 5
LEAST_SPEED_UP, MOST_GROWTH, MOST_MEGABYTES = 1.7, 11, 300


def seconds_for(games, jobs, seed):
    began = perf_counter()
    results = study.simulate(
        "shroomopoly", BOTS, scenario="class", games=games, seed=seed, jobs=jobs, progress=False
    )
    repr(results)  # A student waits for the summary too.
    if results.stopped:
        raise SystemExit("Interrupted.")
    return perf_counter() - began


@contextmanager
def watching_memory():
    """Gives each process's highest resident megabytes, by id, looking five times a second."""
    peaks, done, me = {}, Event(), psutil.Process()

    def look():
        for process in (me, *me.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                peaks[process.pid] = max(peaks.get(process.pid, 0), process.memory_info().rss / 1e6)

    def watch():
        while not done.wait(0.2):
            look()

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield peaks
    finally:
        done.set()
        watcher.join()
    look()


def report(measure, figure, target=None, met=None):
    print(f"{measure:40}{figure:>12}   {verdict(target, met) if target else ''}".rstrip(), flush=True)


def workers(games, repeats):
    runs = [(seconds_for(games, 2, seed), seconds_for(games, 1, seed)) for seed in range(1, repeats + 1)]
    two, one = map(median, zip(*runs, strict=True))
    allowed = LESSON_SECONDS * games / LESSON_GAMES
    report(f"{games:,} games, two warm workers", f"{two:.2f} s", f"{allowed:g} s", two <= allowed)
    report(f"{games:,} games, one worker", f"{one:.2f} s")
    report("two workers against one", f"{one / two:.2f} times", LEAST_SPEED_UP, one / two >= LEAST_SPEED_UP)


def growth(games):
    with watching_memory() as peaks:
        short, long = seconds_for(games, 2, seed=101), seconds_for(10 * games, 2, seed=102)
    report(f"{games:,} games, two workers", f"{short:.1f} s")
    report(f"{10 * games:,} games, two workers", f"{long:.1f} s")
    report("ten times the games", f"{long / short:.2f} times", MOST_GROWTH, long / short <= MOST_GROWTH)
    for who, peak in (("the caller", peaks.pop(os.getpid())), ("the largest worker", max(peaks.values()))):
        report(f"memory of {who}", f"{peak:.0f} MB", f"{MOST_MEGABYTES} MB", peak < MOST_MEGABYTES)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=LESSON_GAMES, help="games for two workers against one")
    parser.add_argument("--many", type=int, default=10_000, help="the shorter of the two long studies")
    parser.add_argument("--repeats", type=int, default=3, help="runs of --games, of which the median counts")
    options = parser.parse_args()
    if min(vars(options).values()) < 1:
        parser.error("--games, --many and --repeats must each be 1 or more")
    print(f"{os.cpu_count()} cores, with a load of {psutil.getloadavg()[0]:.1f} before the start.")
    report("400 games, starting two workers", f"{seconds_for(400, 2, seed=0):.2f} s")
    workers(options.games, options.repeats)
    growth(options.many)
