"""Turns, Activate, Absorb and Photosynthesize."""

import pytest

from shroomkit import IllegalMove
from tests.undergrove.positions import (
    AGARIC,
    ALL_TOKENS,
    CHANTERELLE,
    CORNERS,
    DECEIVER,
    SUILLUS,
    TREE,
    carbon_on,
    me,
    offered,
    play,
    position,
    refreshed,
    rest,
    stock,
    why_not,
)

ON_AGARIC = {"N1E1": (0, [AGARIC])}
HAND = ("King Bolete", "Fat Jack", "Earthfan")
FOUR_TREES = {
    "N2E1": (TREE, [CHANTERELLE]),
    "N2W1": (TREE, [CHANTERELLE]),
    "S2E1": (TREE, [DECEIVER]),
    "S2W1": (TREE, [DECEIVER]),
}


def test_a_turn_is_one_of_five_actions_with_no_passing():
    game = position(ON_AGARIC)
    assert game.legal_moves() == ("activate", "absorb", "reproduce", "partner", "photosynthesize")
    play(game, "activate", f"use {AGARIC}")
    assert game.to_move == 1


def test_a_turn_ends_by_drawing_back_up_to_three_tiles():
    game = play(position(ON_AGARIC, hand=HAND[:1]), "activate", f"use {AGARIC}")
    assert len(game.view(0).hand) == 3 and game.view(0).hand[0].name == HAND[0]


def test_resources_have_no_cap():
    assert stock(rest(position(stock=(500, 0, 0, 0)))) == (502, 0, 0, 0)


# Activate


def test_activating_flips_the_token_and_pays_carbon_onto_the_tile():
    game = play(position(ON_AGARIC), "activate", f"use {AGARIC}")
    assert (stock(game), me(game).used, carbon_on(game, AGARIC)) == ((3, 3, 3, 2), {"blue"}, 2)


def test_activating_needs_a_root_on_the_tile_and_a_trees_will_do():
    game = play(position({"N1E1": (TREE, [AGARIC])}), "activate")
    assert offered(game, "use") == {AGARIC}
    with pytest.raises(IllegalMove, match="need a root"):
        game.play(f"use {CHANTERELLE}")


def test_only_a_ready_token_can_be_used():
    assert why_not(position(ON_AGARIC, used=["blue"]), "activate") == "needs your blue token, which is used"


def test_activating_needs_the_carbon():
    assert why_not(position(ON_AGARIC, stock=(0, 2, 2, 2)), "activate") == "needs 1 carbon, you have 0"


# Absorb


@pytest.mark.parametrize(("payment", "left", "used"), [("flip pink", 2, {"pink"}), ("pay K", 1, set())])
def test_absorb_costs_any_ready_token_or_any_cube(payment, left, used):
    game = play(position(ON_AGARIC), "absorb")
    assert (offered(game, "flip"), offered(game, "pay")) == (set(ALL_TOKENS), {"N", "P", "K"})
    play(game, payment, f"carbon {AGARIC}", f"into N1E1 {AGARIC}")
    assert (me(game).stock["K"], me(game).used, game.to_move) == (left, used, 1)
    assert (carbon_on(game, AGARIC), carbon_on(game, "N1E1")) == (0, 1)


def test_carbon_is_not_a_cube():
    game = position(ON_AGARIC, stock=(9, 0, 0, 0), used=ALL_TOKENS)
    assert why_not(game, "absorb") == "needs a ready token or a cube, you have neither"


def test_the_switch_charges_both():
    game = play(position(ON_AGARIC, absorb_costs_both=True), "absorb")
    assert not offered(game, "pay")
    game.play("flip pink")
    assert not offered(game, "flip")
    play(game, "pay P", f"carbon {AGARIC}", f"into N1E1 {AGARIC}")
    assert (me(game).stock["P"], me(game).used) == (1, {"pink"})
    assert "a cube" in why_not(position(ON_AGARIC, absorb_costs_both=True, stock=(4, 0, 0, 0)), "absorb")
    assert "token" in why_not(position(ON_AGARIC, absorb_costs_both=True, used=ALL_TOKENS), "absorb")


def test_each_space_moved_costs_a_token_or_cube_and_moves_are_never_diagonal():
    game = play(position(ON_AGARIC), "absorb", "pay N", f"carbon {CHANTERELLE}", f"into N1E1 {AGARIC}")
    game.play("flip green")
    assert game.to_move == 0
    game.play("pay K")
    assert (game.to_move, me(game).used, me(game).stock["K"]) == (1, {"green"}, 1)
    assert (carbon_on(game, CHANTERELLE), carbon_on(game, AGARIC), carbon_on(game, "N1E1")) == (0, 1, 1)


def test_carbon_may_come_from_any_tile_but_must_go_to_ones_own_root():
    game = play(position({"N1E1": (0, [AGARIC]), "N2W1": (0, [CHANTERELLE])}), "absorb", "pay N")
    assert offered(game, "carbon") == {AGARIC, CHANTERELLE, SUILLUS, DECEIVER}
    game.play(f"carbon {SUILLUS}")
    assert offered(game, "into") == {f"N1E1 {AGARIC}", f"N2W1 {CHANTERELLE}"}


def test_carbon_that_one_cannot_afford_to_move_is_not_offered():
    game = play(position(ON_AGARIC, stock=(0, 2, 0, 0), used=ALL_TOKENS), "absorb", "pay N")
    assert offered(game, "carbon") == {AGARIC}
    assert why_not(game, f"carbon {SUILLUS}") == "moving it costs 2 tokens or cubes, you have 1"
    game = position(ON_AGARIC, stock=(0, 2, 0, 0), used=ALL_TOKENS, carbon={SUILLUS: 1})
    assert why_not(game, "absorb") == "the nearest carbon costs 2 more to move, you would have 1"


def test_carbon_cannot_cross_an_empty_square():
    # Across the gap at N1E1 it would be 2 moves. Round by E2, E1 and C it is 4.
    tiles = {"E2": "King Bolete", "N1E2": "Fat Jack"}
    game = position({"N1E1": (0, [CHANTERELLE])}, tiles=tiles, carbon={"Fat Jack": 1})
    assert list(game.view().carbon_prices.values()) == [4]
    play(game, "absorb", "pay N", "carbon Fat Jack", f"into N1E1 {CHANTERELLE}")
    play(game, "flip blue", "flip green", "flip pink")
    assert game.to_move == 0
    assert play(game, "flip yellow").to_move == 1


def test_only_one_carbon_can_be_absorbed():
    game = position(ON_AGARIC, carbon={AGARIC: 5})
    play(game, "absorb", "pay N", f"carbon {AGARIC}", f"into N1E1 {AGARIC}")
    assert (game.to_move, carbon_on(game, AGARIC)) == (1, 4)


def test_the_seedling_whose_root_is_on_the_tile_gets_the_carbon():
    game = position({"N1E1": (0, [AGARIC]), "N1E2": (0, [AGARIC])})
    play(game, "absorb", "pay N", f"carbon {AGARIC}", f"into N1E2 {AGARIC}")
    assert (carbon_on(game, "N1E1"), carbon_on(game, "N1E2")) == (0, 1)


def test_three_carbon_go_to_the_supply_and_make_a_tree_which_absorbs_no_more():
    game = play(
        position({"N1E1": (2, [AGARIC])}), "absorb", "pay N", f"carbon {AGARIC}", f"into N1E1 {AGARIC}"
    )
    assert (game.graph.nodes["N1E1"]["plant"], carbon_on(game, "N1E1"), stock(game)[0]) == ("tree", 0, 4)
    assert why_not(rest(game), "absorb") == "needs a seedling; trees do not absorb"


def test_with_four_trees_out_a_seedling_absorbs_past_three():
    game = position({**FOUR_TREES, "N1E1": (3, [AGARIC])})
    play(game, "absorb", "pay N", f"carbon {AGARIC}", f"into N1E1 {AGARIC}")
    assert (len(me(game).trees), me(game).seedlings) == (4, {CORNERS["N1E1"]: 4})


def test_the_earthlover_refills_a_bare_forest_without_needing_a_root():
    game = position(ON_AGARIC, carbon={AGARIC: 1}, tiles={"E2": "King Bolete"})
    game.state.players[1].roots = ()
    play(game, "absorb", "pay N", f"carbon {AGARIC}", f"into N1E1 {AGARIC}")
    tiles = (AGARIC, CHANTERELLE, SUILLUS, DECEIVER, "Earthlover", "King Bolete")
    assert [carbon_on(game, tile) for tile in tiles] == [1, 1, 1, 1, 0, 0]


def test_only_an_action_that_absorbs_brings_the_refill():
    assert rest(position(carbon={})).view().forest.carbon == {}


def test_there_is_no_refill_while_any_tile_has_carbon():
    game = position(ON_AGARIC, carbon={AGARIC: 1, "King Bolete": 1}, tiles={"E2": "King Bolete"})
    play(game, "absorb", "pay N", f"carbon {AGARIC}", f"into N1E1 {AGARIC}")
    assert sum(game.view().forest.carbon.values()) == 1


# Photosynthesize


def test_photosynthesize_gives_two_carbon_and_readies_every_token():
    game = rest(position(used=["blue", "pink"]))
    assert (stock(game), me(game).used) == ((6, 2, 2, 2), set())


def test_any_number_of_n_buys_as_much_carbon():
    game = play(position(stock=(1, 5, 2, 2)), "photosynthesize")
    assert offered(game, "convert") == set("12345")
    assert stock(play(game, "convert 4")) == (1 + 2 + 4, 1, 2, 2)


@pytest.mark.parametrize("number", [0, 2, 3])
def test_any_number_of_tiles_may_be_discarded_and_are_replaced_at_the_end_of_the_turn(number):
    game = play(position(hand=HAND), "photosynthesize", "done")
    play(game, *(f"discard {name}" for name in HAND[:number]))
    if number < 3:
        assert len(game.view(0).hand) == 3 - number
        game.play("done")
    hand = {tile.name for tile in game.view(0).hand}
    assert (len(hand), hand & set(HAND), game.view().discards) == (3, set(HAND[number:]), HAND[:number])


def test_when_the_deck_runs_out_the_discards_are_shuffled_and_with_none_nothing_is_drawn():
    game = position()
    game.state.deck, game.state.discards = ["Fat Jack"], ("Earthfan",)
    game = rest(refreshed(game))
    assert (game.state.hands[0], game.view().discards) == (("Fat Jack", "Earthfan"), ())
    assert rest(game).state.hands[1] == ()
