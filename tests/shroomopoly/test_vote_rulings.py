"""Our rulings on the vote, and their switches."""

import pytest

from shroomkit import IllegalMove
from tests.shroomopoly.rigging import (
    BLACK,
    BLUE,
    DRUID,
    GREEN,
    YELLOW,
    arrange,
    decks,
    finish_turns,
    in_turn,
    new_game,
    play,
    policy,
    vote,
)


@pytest.mark.parametrize(
    ("peasants", "ayes", "rules", "count"),
    [
        (4, [0, 1, 2], {}, (3, 2, True)),
        (4, [0, 1], {}, (2, 3, False)),
        (3, [0, 1], {}, (2, 2, False)),
        (2, [0], {"votes_per_seat": (3,)}, (3, 2, True)),
        (2, [1, 2], {"votes_per_seat": (1, 0, 1)}, (1, 1, False)),
        (2, [0, 1], {"threshold": 2 / 3}, (2, 1, False)),
        (3, [0, 1, 2], {"threshold": 2 / 3}, (3, 1, True)),
        (4, [0, 1, 2], {"threshold": 0.6}, (3, 2, False)),
    ],
)
def test_a_policy_needs_more_than_the_threshold_and_a_tie_fails(dice, peasants, ayes, rules, count):
    game = new_game(dice, peasants, **rules)
    counted = vote(game, ayes)
    assert (counted.ayes, counted.noes, counted.passed) == count
    assert (game.view().policy is not None) == count[-1]


def test_a_policy_lasts_until_another_passes(dice):
    game = new_game(dice, cards=decks(*(policy("druid income +1", name) for name in "ABC")))
    first = vote(game, range(3)).bill
    finish_turns(game)
    vote(game)
    assert game.view().policy == first
    finish_turns(game)
    third = vote(game, range(3)).bill
    assert game.view().policy == third != first
    assert len(game.state.discards["policy"]) == 2


@pytest.mark.parametrize(
    ("ayes", "buy", "count"),
    [
        ([DRUID, BLUE], 2, (4, 3, True, True)),
        ([DRUID, BLUE], 1, (3, 3, False, False)),
        ([BLUE, GREEN, YELLOW], 1, (3, 3, False, True)),
        ([DRUID, BLUE, GREEN], 2, (5, 2, True, False)),
    ],
)
def test_bought_votes_go_with_the_druids_ballot(dice, ayes, buy, count):
    counted = vote(new_game(dice, 4), ayes, buy)
    assert (counted.ayes, counted.noes, counted.passed, counted.swung) == count


def test_bought_votes_last_for_one_vote(dice):
    game = new_game(dice)
    vote(game, [DRUID], buy=2)
    finish_turns(game)
    assert vote(game, [DRUID]).ayes == 1


def test_the_purchase_comes_after_the_card_and_before_the_ballots(dice):
    game = new_game(dice, first=BLUE)
    assert game.view(DRUID).proposal and game.waiting_for == (DRUID,)
    with pytest.raises(IllegalMove, match="waiting for Druid"):
        game.play("vote for", BLUE)
    with pytest.raises(IllegalMove, match="costs 5 markers, and a pool of 10 allows 0 to 2"):
        game.play("buy 3")
    game.play("buy 1")
    assert game.view(BLUE).bought == 1 and "Druid buys 1 vote for 5 markers." in game.view(BLUE).log()


@pytest.mark.parametrize(
    ("rules", "most"),
    [
        ({"vote_price": 3}, 3),
        ({"vote_price": 11}, 0),
        ({"vote_cap": 1}, 1),
        ({"vote_cap": 0}, 0),
        ({"ban": True}, 0),
    ],
)
def test_price_cap_and_ban_limit_the_purchase(dice, rules, most):
    offers = [int(move.args[0]) for move in new_game(dice, **rules).legal_moves() if move.verb == "buy"]
    assert max(offers, default=0) == most


@pytest.mark.parametrize(("change", "price"), [("+3", 8), ("-2", 3), ("-9", 1)])
def test_a_policy_changes_the_price_but_never_below_one(dice, change, price):
    game = in_turn(dice, effect=f"vote price {change}", passed=True)
    finish_turns(game)
    game.play("buy 1")
    assert game.view().pools[DRUID] == 11 - price


def test_a_policy_never_lifts_a_ban(dice):
    game = in_turn(dice, effect="vote price -4", passed=True, ban=True)
    finish_turns(game)
    assert game.legal_moves() == ("vote for", "vote against")


def test_a_ban_binds_the_peasants_fund_too(dice):
    game = in_turn(dice, ban=True, counter_lobbying=True)
    arrange(game, pools={BLUE: 10, GREEN: 10})
    finish_turns(game)
    assert game.legal_moves() == ("vote for", "vote against")


def test_a_secret_purchase_shows_nowhere_until_the_count(dice):
    games = [new_game(dice, disclosure=False) for _ in range(2)]
    for game, votes in zip(games, (0, 2), strict=True):
        game.play(f"buy {votes}")
    for seat in (BLUE, None):
        none, two = (game.view(seat) for game in games)
        assert (two.bought, two.pools[DRUID], two.supplies[DRUID]) == (None, None, None)
        assert none.log() == two.log()
    assert games[1].view(DRUID).bought == 2
    vote(games[1], [DRUID])
    assert games[1].view(BLUE).votes[0].bought == 2 and games[1].view(BLUE).pools[DRUID] == 1


def test_ballots_come_in_any_order_unseen_and_are_shown_together(dice):
    games = [new_game(dice) for _ in range(2)]
    for game, ballot in zip(games, ("for", "against"), strict=True):
        game.play("buy 0")
        game.play(f"vote {ballot}", GREEN)
        assert game.waiting_for == (DRUID, BLUE) and not game.view(BLUE).votes
    assert games[0].view(BLUE).log() == games[1].view(BLUE).log()
    vote(games[0])
    assert games[0].view(BLUE).votes[0].ballots == (False, False, True)


def test_a_secret_ballot_shows_only_totals(dice):
    games = [new_game(dice, 4, secret_ballot=True) for _ in range(2)]
    vote(games[0], [DRUID, BLUE], buy=1)
    vote(games[1], [GREEN, YELLOW, BLACK], buy=1)
    one, other = (game.view() for game in games)
    assert one.votes == other.votes and one.log() == other.log()
    assert (one.votes[0].ayes, one.votes[0].noes, one.votes[0].ballots) == (3, 3, None)


def test_peasants_cannot_buy_votes_by_default(dice):
    game = new_game(dice)
    arrange(game, pools={BLUE: 20})
    game.play("buy 0")
    assert game.legal_moves(BLUE) == ("vote for", "vote against")


@pytest.mark.parametrize(
    ("paid", "cap", "votes"), [((2, 2), None, 0), ((3, 4), None, 1), ((6, 6), None, 2), ((6, 6), 1, 1)]
)
def test_the_fund_buys_votes_against_the_druid_and_any_remainder_is_lost(dice, paid, cap, votes):
    game = new_game(dice, counter_lobbying=True, vote_cap=cap)
    arrange(game, pools={BLUE: 6, GREEN: 6})
    play(game, "buy 1", f"pay {paid[0]}")
    assert game.view(GREEN).pools[BLUE] == 6 and game.view(GREEN).fund == 0
    game.play(f"pay {paid[1]}")
    counted = vote(game, [DRUID, BLUE])
    assert (counted.ayes, counted.noes) == (3, 1 + votes)
    assert game.view().pools[1:] == (6 - paid[0], 6 - paid[1])


@pytest.mark.parametrize(
    ("group", "seats"),
    [("largest", [3]), ("smallest", [1]), ("larger half", [3, 4]), ("smaller half", [1, 2])],
)
def test_a_card_ranks_peasants_by_tiles_then_by_turn_order(group, seats):
    bill = policy(f"{group} income +1; others toll +1").as_bill((7, 1, 2, 5, 2), order=(4, 0, 1, 2, 3))
    assert [seat for seat, terms in enumerate(bill.terms) if terms.income] == seats
    assert [seat for seat, terms in enumerate(bill.terms) if terms.toll] == sorted({1, 2, 3, 4} - {*seats})


def test_with_the_only_policy_in_force_there_is_no_vote(dice):
    game = in_turn(dice, cards=decks(policy("druid income +1")), passed=True)
    play(game, "end", "end", "end")
    assert (game.view().round, game.view().phase) == (2, "turn")
