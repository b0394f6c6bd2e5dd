"""The debrief's win rates and its list of games, as HTML."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from shroomkit.classroom.exports import winner
from shroomkit.classroom.pool import Group, Pool, Pooled
from shroomkit.core.intervals import Rate
from shroomkit.core.markup import Content, Markup, tag
from shroomkit.core.screen import button, callout, grid, row, soft, stack
from shroomkit.core.words import count
from shroomkit.shroomopoly import Game, Scenario
from shroomkit.study.results import Results
from shroomkit.study.sides import sides
from shroomkit.widgets.estimate import rate_bar

_HEADS = ["Table", "Rules", "Winner", "Rounds", "Votes bought", "Markers spent", "Votes swung", "From", ""]
_FIGURES = ("rounds", "votes_bought", "markers_spent", "votes_swung")
_CAUTION = (
    "The line across each bar is its 95% interval. Bots are not people, and all of this is evidence about "
    "the game, not about real politics."
)


def rates(groups: Sequence[Group], simulated: Mapping[str, Results]) -> Markup:
    cards = [_compared(group, simulated.get(group.title)) for group in groups]
    return stack(_together(groups), tag("div", cards, class_="sk-chances"), soft(_CAUTION))


def _together(groups: Sequence[Group]) -> Markup | None:
    games = [each for group in groups for each in group.games if isinstance(each.finish.scenario, Scenario)]
    whole = Group("", tuple(games))
    if len(games) <= max(len(group.games) for group in groups) or not whole.rate.games:
        return None
    side = sides(games[0].finish.scenario)[0].name
    return callout(
        f"Under all the rules together, {side} won {whole.rate.wins} of {whole.rate.games} decided games "
        f"({whole.rate.low:.0%} to {whole.rate.high:.0%}). Time was called in {whole.time_called} more."
    )


def _compared(group: Group, bots: Results | None) -> Markup:
    scenario = group.games[0].finish.scenario
    by_votes = isinstance(scenario, Scenario)
    who = sides(scenario)[0].name if by_votes else scenario.seat_names[0]
    bars: list[Content] = [_bar("Your class", group.rate, group.time_called)]
    if bots is None:
        bars.append(soft("To simulate these games, give their scenario: classroom.debrief('our-game.json')."))
    elif len(bots):
        rate = bots.rate(decided=by_votes)
        bars += [_bar("Bots", rate, bots.time_called.wins), tag("p", _verdict(group.rate, rate))]
        bars.append(None if by_votes else _scores(group, bots))
    about = f"How often {who} won" + (", out of the games that were decided." if by_votes else ".")
    return tag("div", tag("h3", group.title), soft(about), bars, class_="sk-card sk-stack")


def _bar(label: str, rate: Rate, time_called: int) -> Markup:
    if not rate.games:
        return tag(
            "p", tag("b", label), f": time was called in {count(time_called, 'game')}, and none was decided."
        )
    return rate_bar(label, rate, time_called)


def _verdict(ours: Rate, theirs: Rate) -> str:
    if not ours.games or not theirs.games:
        return ""
    if ours.high < theirs.low or ours.low > theirs.high:
        more = "more" if ours.share > theirs.share else "less"
        return (
            f"That side won {more} often in your class than between bots, by more than luck easily explains."
        )
    return f"The intervals overlap, so {count(ours.games, 'game')} cannot tell your class from the bots."


def _scores(group: Group, bots: Results) -> Markup:
    columns = [name for name in group.games[0].finish.figures if name.startswith("score_")]
    ours = fmean(each.finish.figures[name] for each in group.games for name in columns)
    theirs = fmean(score for name in columns for score in bots[name])
    return tag("p", f"The average score was {ours:.0f} in your class and {theirs:.0f} between bots.")


def listed(pool: Pool) -> Markup:
    games = pool.games
    kinds = list({each.finish.scenario.name: each for each in games}.values())
    lines = [
        _line(place, each, each.rules_among(kinds), each.key in pool.left_out)
        for place, each in enumerate(games)
    ]
    unseen = any(each.game is None and each.source != "paper" for each in pool.counted)
    hint = "A code is too short to hold a replay. That table can press Decisive vote on its own laptop."
    return stack(tag("div", grid(_HEADS, lines), class_="sk-rows sk-whole"), soft(hint) if unseen else None)


def _line(place: int, each: Pooled, rules: str, out: bool) -> Markup:
    finish, table = each.finish, f"table {each.table}"
    voted = isinstance(each.game, Game) and each.game.view().votes
    actions = row(
        button("Decisive vote", do=f"replay {place}", aria_label=f"Decisive vote of {table}")
        if voted
        else None,
        button("Count again" if out else "Leave out", do=f"{'count' if out else 'leave'} {place}"),
    )
    scores = [str(score) for name, score in finish.figures.items() if name.startswith("score_")]
    won = winner(finish) + (f" (scores {', '.join(scores)})" if scores else "")
    cells = [each.table, rules, won, *(finish.figures.get(name, "–") for name in _FIGURES), each.source]
    return tag("tr", [tag("td", tag("s", cell) if out else cell) for cell in cells], tag("td", actions))
