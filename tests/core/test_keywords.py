from functools import partial

import pytest

from shroomkit import ShroomkitError, shroomopoly, study, undergrove


@pytest.mark.parametrize(
    ("call", "keywords", "words"),
    [
        (shroomopoly.Game, {"vote_price": 3}, "Game(rules=shroomopoly.Rules(vote_price=3))"),
        (shroomopoly.Game, {"ties": "reroll"}, "Rules(ties='reroll')"),
        (undergrove.Game, {"sunlight": 3}, "Game(rules=undergrove.Rules(sunlight=3))"),
        (shroomopoly.Game, {"peasant": 3}, "did you mean 'peasants'"),
        (undergrove.Game, {"vote_price": 3}, "Choose from: players, seed, scenario, rules, names."),
        (partial(study.simulate, "shroomopoly"), {"ban": True}, "rules={'ban': True}"),
        (partial(study.compare, "shroomopoly"), {"ban": True}, "compare(game, {'ban': True})"),
        (partial(study.tournament, "undergrove", "greedy,random"), {"seeds": 4}, "did you mean 'seed'"),
    ],
)
def test_a_stray_keyword_is_explained(call, keywords, words):
    with pytest.raises(ShroomkitError) as refusal:
        call(**keywords)
    assert words in str(refusal.value)


def test_typed_switches_are_read_however_they_are_parted():
    typed = shroomopoly.Rules.read_switches("Vote-Price = 3; votes_per_seat=2,1,ban=yes")
    assert typed == {"vote_price": 3, "votes_per_seat": (2, 1), "ban": True}


def test_a_rule_with_no_name_is_explained():
    with pytest.raises(ShroomkitError, match="by its name"):
        shroomopoly.Rules(3)
