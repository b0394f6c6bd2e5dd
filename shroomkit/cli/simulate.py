"""Let bots play many games, and say who won.

Example: shroomkit simulate shroomopoly --bots lobbyist,bloc,bloc --games 2000 --rule vote_price=3
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from shroomkit.core.errors import BadFile, BadSetup
from shroomkit.core.rules import Rules
from shroomkit.games import GAMES

INTERRUPTED = 130


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=f"{', '.join(GAMES)} or a scenario file")
    add("--bots", metavar="BOT,BOT", help="one for each seat; default: a full table of the usual bots")
    add("--scenario", metavar="NAME", help="a shipped one, such as class, or a file; default: the usual one")
    add("--rule", metavar="NAME=VALUE", action="append", default=[], help="change a rule; may be repeated")
    add("--games", metavar="N", type=int, default=1000, help="default: 1000")
    add("--seed", metavar="N", type=int, default=0, help="the same seed gives the same table; default: 0")
    add("--jobs", metavar="N", type=int, help="workers; default: one a core, or one under JupyterHub")
    add("--csv", metavar="FILE", type=Path, help="write a row for each game to this file")


def run(arguments: Namespace) -> int:
    from shroomkit.study import simulate
    from shroomkit.study.setups import set_up

    setup = set_up(arguments.game, arguments.bots, arguments.scenario)
    rules = dict(switch(setup.scenario.rules, text) for text in arguments.rule)
    if arguments.csv:
        check_writable(arguments.csv)
    results = simulate(
        setup.scenario,
        setup.bots,
        rules=rules,
        games=arguments.games,
        seed=arguments.seed,
        jobs=arguments.jobs,
    )
    print(results)
    if arguments.csv and len(results):
        results.to_csv(arguments.csv)
        print(f"A row for each game is in {arguments.csv}.")
    return INTERRUPTED if results.stopped else 0


def switch(rules: Rules, text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        known = ", ".join(rules.meanings())
        raise BadSetup(f"Write --rule NAME=VALUE with no spaces, not {text!r}. The rules are: {known}.")
    name = name.strip().casefold().replace("-", "_")
    return name, rules.read_value(name, value)


def check_writable(path: Path) -> None:
    """Refuse before the games are played, and not after."""
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise BadFile(f"{path} cannot be written. Name a file in an existing folder that you may write to.")
