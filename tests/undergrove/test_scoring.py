"""Final scoring and the 16 goals. The Earthlover is worth 2, and the other starters 3."""

import pytest

from tests.undergrove.positions import (
    AGARIC,
    ALL_TOKENS,
    CHANTERELLE,
    DECEIVER,
    GOALS,
    SUILLUS,
    TREE,
    on,
    plant,
    play,
    position,
    refreshed,
    rest,
)

FOUR_ROOTS = ["Earthlover", "Candy Cap", AGARIC, CHANTERELLE]


def counted(game):
    return game.view().goal_counts[0][0]


def ended(game):
    game.state.last_round = 1
    while not game.is_over:
        rest(game)
    return game


@pytest.mark.parametrize(
    ("carbon", "points"), [(0, 0), (1, 3), (2, 3 + 3), (3, 3 + 3 + 2), (5, 9), (TREE, 3 + 3 + 2 + 1)]
)
def test_a_seedling_scores_its_best_root_for_each_carbon_and_a_tree_scores_all(carbon, points):
    game = position({"N1E1": (carbon, FOUR_ROOTS)}, tiles={"N1E1": "Candy Cap"})
    assert game.view().score(0).by_source["roots"] == points


def test_a_whole_score_line_by_line():
    plants = {"N1E1": (TREE, ["Earthlover", AGARIC]), "N2E1": (1, ["Scaly Vase", CHANTERELLE])}
    game = position(
        plants, tiles={"N2": "Scaly Vase"}, goals=["3A", "4B"], bonus=["2 points", "N"], stock=(0, 2, 2, 1)
    )
    game.state.players[0].track_points = 2
    score = ended(game).result.scores[0]
    assert [(line.words, line.points) for line in score.lines] == [
        ("Tree at N1E1: Fly Agaric 3 + Earthlover 2", 5),
        ("Seedling at N2E1 with 1 carbon: Scaly Vase 4", 4),
        ("Goal Tall timber: a count of 1", 1),
        ("Goal Deep roots: a count of 4", 9),
        ("Bonus tile from stone 2", 2),
        ("7 unused resources", 3),
        ("Carbon track", 2),
    ]
    assert score.total == game.summary()["score_0"] == game.view(1).score(0).total == 26


@pytest.mark.parametrize(
    ("mine", "theirs", "winner", "words"),
    [
        ((2, ["Earthlover"]), (TREE, ["Earthlover"]), "1", "Birch wins with 8 points, on most trees."),
        (
            (2, ["Earthlover"]),
            (1, ["Earthlover"]),
            "0",
            "Alder wins with 8 points, on most carbon on seedlings.",
        ),
        ((1, ["Earthlover"]), (1, ["Earthlover"]), "0+1", "Alder and Birch share the win with 8 points."),
        ((1, [AGARIC]), (TREE, ["Earthlover"]), "0", "Alder wins with 9 points."),
    ],
)
def test_ties_go_to_most_trees_then_most_carbon_on_seedlings_then_are_shared(mine, theirs, winner, words):
    game = position({"N1E1": mine})
    plant(game, 1, {"S1W1": theirs})
    assert (ended(game).summary()["winner"], game.view().status) == (winner, words)


# The tables


@pytest.mark.parametrize(
    ("code", "points"),
    [
        ("1A", [0, 3, 5, 9, 9, 9, 9, 9]),
        ("2A", [0, 0, 0, 1, 3, 6, 10, 10]),
        ("3A", [0, 1, 2, 4, 4, 4, 4, 4]),
        ("3B", [0, 0, 0, 0, 1, 5, 10, 10]),
        ("8B", [0, 2, 5, 9, 9, 9, 9, 9]),
        ("4A", [0, 2, 4, 6, 8, 10, 12, 14]),
        ("8A", [0, 2, 4, 6, 8, 10, 12, 14]),
        ("7A", [0, 3, 6, 9, 12, 15, 18, 21]),
    ],
)
def test_counter_and_multiplier_tables_pay_every_player(code, points):
    assert list(GOALS[code].award(range(8))) == points


@pytest.mark.parametrize("code", ["1B", "2B", "4B", "5A", "5B", "6A", "6B", "7B"])
@pytest.mark.parametrize(
    ("counts", "points"),
    [
        ((2, 13, 0, 11), (3, 9, 1, 5)),
        ((0, 1), (5, 9)),
        ((4, 4, 1), (7, 7, 3)),
        ((4, 4, 4, 1), (17 // 3, 17 // 3, 17 // 3, 1)),
        ((5, 2, 2, 0), (9, 4, 4, 1)),
        ((0, 0, 0, 0), (18 // 4,) * 4),
    ],
)
def test_competitive_tables_pay_by_rank_and_ties_share_rounding_down(code, counts, points):
    assert GOALS[code].award(counts) == points


# What each goal counts


@pytest.mark.parametrize(("nitrogen", "count"), [(3, 0), (4, 1), (10, 1)])
def test_1a_counts_turns_that_make_six_carbon(nitrogen, count):
    game = position(goals=["1A"], stock=(0, 10, 0, 0))
    assert counted(play(game, "photosynthesize", f"convert {nitrogen}")) == count


def test_1a_counts_bonus_tiles_and_ongoing_abilities_but_not_an_earlier_turn():
    game = on("Brown Roll-rim", goals=["1A"], bonus=["carbon"])
    assert counted(play(game.copy(), "spend carbon", "photosynthesize", "convert 2")) == 1
    assert counted(play(rest(rest(play(game, "spend carbon"))), "photosynthesize", "convert 2", "done")) == 0


@pytest.mark.parametrize(("end", "count"), [("end 3", 1), ("end 5", 0)])
def test_1a_counts_carbon_from_the_track(end, count):
    game = position({"N1E1": (0, [AGARIC])}, goals=["1A"], track=8, bonus=["carbon"] * 3)
    play(game, *["spend carbon"] * 3, "absorb", "pay N", f"carbon {AGARIC}", f"into N1E1 {AGARIC}", end)
    assert counted(game) == count


def test_1b_counts_each_n_paid_for_carbon_and_goes_above_ten():
    game = rest(play(position(goals=["1B"], stock=(0, 13, 0, 0)), "photosynthesize", "convert 8"))
    assert counted(play(game, "photosynthesize", "convert 4")) == 12


def test_2a_counts_vertical_lines():
    plants = {"N1E1": (TREE, []), "S2E1": (0, []), "N1E2": (0, []), "N1W2": (0, []), "S1W2": (0, [])}
    assert counted(position(plants, goals=["2A"])) == 3
    assert counted(position({"N1E1": (0, []), "N1E2": (0, []), "N1W2": (0, [])}, goals=["2A"])) == 3
    assert counted(position({"N1E1": (0, []), "N2E1": (0, []), "S2E1": (0, [])}, goals=["2A"])) == 1


def test_2b_counts_each_touched_mushroom_once_with_or_without_a_root():
    assert counted(position({"N1E1": (0, []), "S1E1": (TREE, []), "N1E2": (0, [])}, goals=["2B"])) == 4


def test_3a_counts_trees():
    assert counted(position({"N1E1": (TREE, []), "N1E2": (TREE, []), "N2E1": (2, [])}, goals=["3A"])) == 2


SPREAD = {
    "N1E1": (0, ["Earthlover", AGARIC, CHANTERELLE]),
    "S1E1": (TREE, [AGARIC, DECEIVER]),
    "N1W2": (0, [SUILLUS]),
    "N2E1": (0, [CHANTERELLE]),
    "S1E2": (0, [AGARIC]),
}


@pytest.mark.parametrize(
    ("code", "count"), [("3B", 2), ("4B", 8), ("5A", 1), ("5B", 7), ("6A", 2), ("6B", 3)]
)
def test_goals_that_count_roots_count_each_root_whether_or_not_it_scores(code, count):
    assert counted(position(SPREAD, goals=[code])) == count


def test_5a_takes_zero_as_even_and_variable_points_as_they_stand():
    game = on("Peppery Bolete", goals=["5A", "5B"])
    assert [counts[0] for counts in game.view().goal_counts] == [1, 0]
    play(game, "activate", "use Peppery Bolete", "store 3")
    assert [counts[0] for counts in game.view().goal_counts] == [0, 1]


TWO_SEEDLINGS = {"N1E1": (0, []), "N1E2": (0, []), "S1E1": (0, [])}


@pytest.mark.parametrize(
    ("roots", "count"),
    [
        ([f"N1E1 {AGARIC}", f"N1E2 {AGARIC}"], 1),
        ([f"N1E1 {AGARIC}", "N1E1 Gassy Webcap"], 1),
        ([f"N1E1 {AGARIC}", f"N1E1 {CHANTERELLE}"], 0),
        (["N1E1 Earthlover", "S1E1 Earthlover"], 0),
    ],
)
def test_4a_counts_two_roots_on_one_type_and_the_earthlover_has_none(roots, count):
    game = position(TWO_SEEDLINGS, tiles={"N1E1": "Gassy Webcap"}, goals=["4A"])
    assert counted(play(game, "partner", *(f"root {root}" for root in roots))) == count


def test_4a_counts_once_an_action_and_reproduce_can_do_it_too():
    game = position({**TWO_SEEDLINGS, "N1E1": (0, ["Earthfan"])}, tiles={"N1E1": "Earthfan"}, goals=["4A"])
    assert counted(play(game, "partner", *(f"root {corner} {AGARIC}" for corner in TWO_SEEDLINGS))) == 1
    game = on("Candy Cap", tiles={"N2E1": "Mouse Trich"}, goals=["4A"])
    assert (
        counted(play(game, "reproduce", "seedling N2E2", "root N2E2 Candy Cap", "root N2E2 Mouse Trich")) == 1
    )


def test_4a_ignores_a_root_from_the_track_and_roots_from_other_turns():
    game = position({**TWO_SEEDLINGS, "N1E1": (0, [AGARIC])}, goals=["4A"], track=2)
    play(game, "absorb", "pay N", f"carbon {AGARIC}", f"into N1E1 {AGARIC}", f"root N1E2 {AGARIC}")
    assert counted(play(rest(game), "partner", "done", f"root S1E1 {AGARIC}", "root S1E1 Earthlover")) == 0


def test_7a_uses_each_root_in_one_set_and_variable_points_as_they_stand():
    # Violet Webcap is worth 4, with Fly Agaric and Gassy Webcap beside it.
    tiles = {"N1E1": "Violet Webcap", "N1E2": "Gassy Webcap"}
    plants = {
        "N1E1": (0, ["Earthlover", AGARIC, CHANTERELLE, "Violet Webcap"]),
        "N2E2": (0, ["Violet Webcap"]),
    }
    assert counted(position(plants, tiles=tiles, goals=["7A"])) == 1
    plants["S1E1"] = (0, ["Earthlover"])
    assert counted(position(plants, tiles=tiles, goals=["7A"])) == 2
    assert counted(position(plants, tiles={"N1E1": "Violet Webcap"}, goals=["7A"])) == 0


def test_7b_counts_plants_on_the_rim_of_the_three_by_three_block():
    plants = {"N1E1": (0, []), "N2E2": (TREE, []), "S1W2": (0, []), "S2E1": (0, []), "N1E3": (0, [])}
    assert counted(position(plants, tiles={"N1E1": "Fat Jack", "E2": "Earthfan"}, goals=["7B"])) == 3


@pytest.mark.parametrize(
    ("source", "moves", "count"), [(AGARIC, 0, 0), ("Earthlover", 1, 0), (SUILLUS, 2, 1)]
)
def test_8a_counts_carbon_moved_two_spaces(source, moves, count):
    game = position({"N1E1": (0, [AGARIC])}, carbon={source: 2}, goals=["8A"])
    assert (
        counted(play(game, "absorb", "pay N", f"carbon {source}", f"into N1E1 {AGARIC}", *["pay K"] * moves))
        == count
    )


def test_8a_counts_each_carbon_that_a_mushroom_moves_and_free_moves_too():
    name = "Admirable Bolete"
    game = play(on(name, goals=["8A"], stock=(2, 9, 0, 0)), "activate", f"use {name}", "pay N")
    for source in (SUILLUS, DECEIVER):
        play(game, f"carbon {source}", f"into N1E1 {name}", *["pay N"] * 3)
    assert counted(game) == 2
    name = "Scarletina Bolete"
    game = play(on(name, goals=["8A"], carbon={"Earthlover": 2}), "activate", f"use {name}", "pay N")
    assert counted(play(game, "carbon Earthlover", f"into N1E1 {name}")) == 1


def test_8b_counts_readying_all_four_tokens_in_one_turn_by_any_method():
    assert counted(rest(position(goals=["8B"], used=ALL_TOKENS))) == 1
    assert counted(rest(position(goals=["8B"], used=ALL_TOKENS[:3]))) == 0
    assert counted(play(position(goals=["8B"], used=ALL_TOKENS, bonus=["ready"]), "spend ready")) == 1
    game = on("Gassy Webcap", goals=["8B"], used=["green", "pink", "yellow"])
    assert counted(rest(play(game, "activate", "use Gassy Webcap"))) == 1


def test_8b_does_not_add_up_over_turns():
    game = rest(rest(position(goals=["8B"], used=["blue", "green"])))
    game.state.players[0].used = frozenset(["pink", "yellow"])
    assert counted(rest(refreshed(game))) == 0


@pytest.mark.parametrize(("left", "points"), [((1, 1, 1, 1), 2), ((3, 1, 0, 1), 2), ((0, 0, 1, 0), 0)])
def test_unused_resources_of_different_kinds_pair_up(left, points):
    assert position(stock=left).view(0).score(0).by_source["resources"] == points
