"""Measure our two engines against Catanatron and OpenSpiel, side by side on one core.

python benchmarks/speed.py [--seconds 30] [PART ...]

The peers come with `pip install -e ".[peers]"`. Every figure is CPU time, and the engines take turns
in short rounds, so that a busy machine slows them all alike.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from itertools import count, cycle
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.reporting import verdict
from shroomkit import shroomopoly, undergrove

try:
    import catanatron
    import pyspiel
    from catanatron.game import TURNS_LIMIT
except ModuleNotFoundError as error:
    sys.exit(f'The engines to compare with are missing ({error}). Install them: pip install -e ".[peers]"')

ROUND = 0.1
"""The CPU seconds that an engine runs before the next has its turn."""

OURS = {"Shroomopoly": partial(shroomopoly.Game, 4), "Undergrove": partial(undergrove.Game, 4)}
TARGETS = {
    ("Shroomopoly", "Catanatron"): 10,
    ("Shroomopoly", "OpenSpiel backgammon"): 4,
    ("Undergrove", "Catanatron"): 2,
}


# Each of these sets up a game, plays it at random to its end, and counts the choices of two or more.


def play_ours(new_game, seed):
    game, choice, decisions = new_game(seed), random.Random(seed).choice, 0
    while moves := game.legal_moves():
        decisions += len(moves) > 1
        game.play(choice(moves))
    return decisions


def play_catanatron(seed):
    """It is spared its check that a move is legal. Ours makes that check."""
    game, choice, decisions = new_catan(seed), random.Random(seed).choice, 0
    while game.winning_color() is None and game.state.num_turns < TURNS_LIMIT:
        moves = game.state.playable_actions
        decisions += len(moves) > 1
        game.execute(choice(moves), validate_action=False)
    return decisions


def play_spiel(rules, seed):
    game, choice, decisions = rules.new_initial_state(), random.Random(seed).choice, 0
    while moves := game.legal_actions():
        decisions += len(moves) > 1
        game.apply_action(choice(moves))
    return decisions


def play_spiel_with_dice(rules, seed):
    """Backgammon's rolls are all as likely, so they are picked as moves are, which is the quickest way."""
    game, choice, decisions = rules.new_initial_state(), random.Random(seed).choice, 0
    while moves := game.legal_actions():
        decisions += len(moves) > 1 and not game.is_chance_node()
        game.apply_action(choice(moves))
    return decisions


def new_catan(seed):
    return catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed)


def in_turns(jobs, seconds):
    """Call each job again and again. Gives two rates a second: the calls, and the sum of what they return."""
    calls, totals, spent = Counter(), Counter(), Counter()
    for job in jobs.values():
        job()
    while spent.total() < seconds:
        for name, job in jobs.items():
            started = time.process_time()
            while (elapsed := time.process_time() - started) < ROUND:
                totals[name] += job()
                calls[name] += 1
            spent[name] += elapsed
    return [{name: tally[name] / spent[name] for name in jobs} for tally in (calls, totals)]


def ratio_in_words(ratio, target):
    return f"{ratio:6.2f} times" + ("" if target is None else f"   {verdict(target, ratio >= target)}")


def playing(seconds):
    peers = {
        "Catanatron": play_catanatron,
        "OpenSpiel backgammon": partial(play_spiel_with_dice, pyspiel.load_game("backgammon")),
        "OpenSpiel hex": partial(play_spiel, pyspiel.load_game("hex")),
    }
    engines = {name: partial(play_ours, new_game) for name, new_game in OURS.items()} | peers
    jobs = {name: map(play, count(1)).__next__ for name, play in engines.items()}
    games, decisions = in_turns(jobs, seconds)
    print("Random legal play from Python, set-up included. A decision has two or more options.")
    print(f"  {'':22}{'decisions a second':>20}{'games a second':>17}{'decisions a game':>19}")
    for name in engines:
        print(
            f"  {name:22}{decisions[name]:20,.0f}{games[name]:17,.1f}{decisions[name] / games[name]:19,.0f}"
        )
    print("\nDecisions a second, ours over theirs. The games differ: this compares engines, not equal work.")
    for name in OURS:
        for peer in peers:
            ratio = decisions[name] / decisions[peer]
            print(f"  {name:12} {peer:22}{ratio_in_words(ratio, TARGETS.get((name, peer)))}")


def halfway_ours(new_game, seed):
    game, choice = new_game(seed), random.Random(seed).choice
    while moves := game.legal_moves():
        game.play(choice(moves))
    return game.at(len(game.history) // 2)


def halfway_catanatron(seed):
    whole = new_catan(seed)
    whole.play()
    game = new_catan(seed)
    for _ in range(len(whole.state.actions) // 2):
        game.play_tick()
    return game


def copy_next(games, times=100):
    game = next(games)
    for _ in range(times):
        game.copy()
    return times


def copying(seconds):
    makers = {name: partial(halfway_ours, new_game) for name, new_game in OURS.items()}
    makers["Catanatron"] = halfway_catanatron
    jobs = {name: partial(copy_next, cycle([*map(make, range(1, 6))])) for name, make in makers.items()}
    _, copies = in_turns(jobs, seconds / 5)
    print("Copying five random games, each at half its length, and how much quicker than Catanatron that is.")
    against_catanatron({name: 1e6 / rate for name, rate in copies.items()}, "microseconds")


def time_afresh(code, cache):
    """`cache` keeps compiled modules, as an installation does, whatever the environment says."""
    timed = f"from time import process_time as now; started = now(); {code}; print(now() - started)"
    environment = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", timed], env=environment))


def starting(seconds):
    first_move = "import shroomkit; game = shroomkit.{}.Game(seed=1); game.play(game.legal_moves()[0])"
    scripts = {name: first_move.format(name.lower()) for name in OURS} | {"Catanatron": "import catanatron"}
    with TemporaryDirectory() as cache:
        rounds = range(1 + max(3, round(seconds / 3)))
        _compiling, *runs = [[time_afresh(script, cache) for script in scripts.values()] for _ in rounds]
    print(f"The import and a first move, against Catanatron's import alone: median of {len(runs)} processes.")
    times = zip(scripts, zip(*runs, strict=True), strict=True)
    against_catanatron({name: 1e3 * median(each) for name, each in times}, "milliseconds")


def against_catanatron(times, unit):
    for name, taken in times.items():
        ratio = ratio_in_words(times["Catanatron"] / taken, 1) if name in OURS else ""
        print(f"  {name:12}{taken:8.1f} {unit}  {ratio}".rstrip())


PARTS = {"play": playing, "copy": copying, "import": starting}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--seconds", type=float, default=30, help="CPU time for play; the rest scale with it")
    options = parser.parse_args()
    if strangers := [part for part in options.parts if part not in PARTS]:
        parser.error(f"there is no part '{strangers[0]}'. Choose from: {', '.join(PARTS)}")
    if not 0 < options.seconds <= 3600:
        parser.error("--seconds must be above 0, and 3600 at most")
    for part in options.parts or PARTS:
        PARTS[part](options.seconds)
        print()
