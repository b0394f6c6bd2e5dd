"""Let bots, or a folder of students' bots, each play every other, and rank them.

Example: shroomkit tournament shroomopoly handed-in lobbyist --scenario class --games 20
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from shroomkit.cli.simulate import INTERRUPTED, check_writable, switch
from shroomkit.games import GAMES


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=f"{', '.join(GAMES)} or a scenario file")
    add(
        "entries",
        metavar="ENTRY",
        nargs="+",
        help="a shipped bot, a .py file, a notebook or a folder of them",
    )
    add("--scenario", metavar="NAME", help="a shipped one, such as class, or a file; default: the usual one")
    add("--rule", metavar="NAME=VALUE", action="append", default=[], help="change a rule; may be repeated")
    add("--players", metavar="N", type=int, help="seats; default: 5 in Shroomopoly and 2 in Undergrove")
    add("--games", metavar="N", type=int, default=40, help="for each two entries; default: 40")
    add("--seed", metavar="N", type=int, default=0, help="the same seed gives the same table; default: 0")
    add("--seconds", metavar="N", type=float, default=5, help="the time allowed for a move; default: 5")
    add("--jobs", metavar="N", type=int, help="workers; default: one a core, or one under JupyterHub")
    add("--csv", metavar="FILE", type=Path, help="write a row for each game to this file")


def run(arguments: Namespace) -> int:
    from shroomkit.study import tournament
    from shroomkit.study.setups import set_up

    usual = set_up(arguments.game, None, arguments.scenario).scenario.rules
    rules = dict(switch(usual, text) for text in arguments.rule)
    if arguments.csv:
        check_writable(arguments.csv)
    passed_on = ("scenario", "players", "games", "seed", "seconds", "jobs")
    options = {name: getattr(arguments, name) for name in passed_on}
    played = tournament(arguments.game, arguments.entries, rules=rules, **options)
    print(played)
    if arguments.csv and len(played):
        played.to_csv(arguments.csv)
        print(f"A row for each game is in {arguments.csv}.")
    return INTERRUPTED if played.stopped else 0
