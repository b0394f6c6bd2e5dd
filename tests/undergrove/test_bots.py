"""Small seeded samples of what `benchmarks/undergrove_games.py` measures."""

import pytest

from shroomkit.core.bots import Random, play_out
from shroomkit.undergrove import Game
from shroomkit.undergrove.bots import Greedy
from tests.undergrove.test_conformance import check_pieces


def finished(bots, seed):
    game = Game(len(bots), seed)
    play_out(game, bots)
    check_pieces(game)
    return game.summary()


def test_random_games_end_by_the_track():
    assert not any(finished([Random()] * (2 + seed % 3), seed)["time_called"] for seed in range(45))


@pytest.mark.parametrize("seat", [0, 1])
def test_greedy_grows_trees_tops_the_track_and_beats_random(seat):
    rows = [finished([Greedy() if s == seat else Random() for s in (0, 1)], seed) for seed in range(30)]
    assert sum(row["winner"] == str(seat) for row in rows) >= 29
    assert sum(row[f"track_{seat}"] == 9 for row in rows) >= 29
    assert sum(row[f"trees_{seat}"] for row in rows) >= 2 * 30


def test_a_summary_starts_with_the_promised_columns():
    columns = ["seed", "winner", "rounds", "decisions", "time_called", "score_0", "score_1", "score_2"]
    assert list(finished([Greedy()] * 3, 1))[:8] == columns


def test_greedy_gives_every_legal_move_a_worth_and_plays_one_of_the_best():
    game, bot = Game(2, 1), Greedy()
    while not game.is_over:
        view = game.view(game.to_move)
        worths, move = bot.worths(view), bot.choose(view)
        assert tuple(worths) == game.legal_moves()
        assert worths[move] == max(worths.values())
        assert bot.worths(game.view(1 - game.to_move)) == {}
        game.play(move)
    assert bot.worths(game.view(0)) == {}


def test_a_bot_that_scribbles_on_its_board_changes_nothing():
    game = Game(2, 1)
    game.view(0).board(0).stock["N"] = 99
    assert game.view(0).board(0).stock["N"] == 2
