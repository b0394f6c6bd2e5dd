"""Attacking: which tiles may be attacked, at what cost, and who wins."""

from bisect import insort
from collections.abc import Sequence
from functools import cache
from itertools import filterfalse

from shroomkit.core.chance import DIE
from shroomkit.shroomopoly.engine.events import Attacked, Routed, Settled
from shroomkit.shroomopoly.engine.state import State
from shroomkit.shroomopoly.pieces import DRUID


def border(state: State, seat: int) -> list[str]:
    """The tiles that neighbour a player's own."""
    return sorted(state.board.around(state.held[seat]))


def cost(state: State, seat: int, tile: str) -> int:
    """One marker, and any toll if the tile is occupied."""
    return 1 + state.terms[seat].toll if tile in state.owner else 1


def in_truce(state: State) -> bool:
    return state.round <= state.rules.truce_rounds


def targets(state: State, seat: int) -> Sequence[str]:
    """The tiles that a player may attack, sorted."""
    pool = state.pools[seat]
    if not pool:
        return ()
    if pool <= state.terms[seat].toll or in_truce(state):
        return _empty_in_reach(state)
    if seat != DRUID and not state.rules.friendly_fire:
        return _empty_or_druids_in_reach(state)
    return state.reach


def _empty_in_reach(state: State) -> list[str]:
    return list(filterfalse(state.owner.__contains__, state.reach))


def _empty_or_druids_in_reach(state: State) -> list[str]:
    return [tile for tile in state.reach if state.owner.get(tile, DRUID) == DRUID]


def paths(state: State, seat: int) -> dict[str, tuple[str, ...]]:
    """For each empty tile two or more steps away, the shortest run of empty tiles that the pool covers."""
    if not (state.rules.spreading and state.rules.chaining):
        return {}
    pool, owner, neighbours = state.pools[seat], state.owner, state.board.neighbours_in_order
    queue: list[tuple[str, ...]] = [(tile,) for tile in _empty_in_reach(state)]
    if not queue or pool < 2:
        return {}
    seen, found = {*owner, *state.reach}, {}
    for path in queue:
        if len(path) >= pool:
            break
        for onward in neighbours[path[-1]]:
            if onward not in seen:
                seen.add(onward)
                found[onward] = longer = (*path, onward)
                queue.append(longer)
    return found


def attack(state: State, seat: int, tile: str) -> None:
    state.pools[seat] -= cost(state, seat, tile)
    state.reach.remove(tile)
    state.attacked.add(tile)
    defender = state.owner.get(tile)
    if defender is None:
        state.events.append(Settled(seat, tile))
    elif not _fight(state, seat, tile, defender):
        return
    state.put(seat, tile)
    if state.rules.chaining:
        mine, attacked, reach = state.held[seat], state.attacked, state.reach
        for onward in state.board.neighbours_in_order[tile]:
            if onward not in mine and onward not in attacked and onward not in reach:
                insort(reach, onward)
    if defender is not None and not state.held[defender]:
        state.routed += (defender,)
        state.events.append(Routed(defender))


def outcome(margin: int, ties: str) -> bool | None:
    """Whether an attack that leads by `margin` wins. None means roll again."""
    if margin:
        return margin > 0
    return None if ties == "reroll" else ties == "attacker"


@cache
def chance_to_win(edge: int, ties: str) -> float:
    """An attack's chance when its bonus beats the defender's by `edge`."""
    outcomes = [outcome(mine + edge - theirs, ties) for mine in DIE for theirs in DIE]
    return outcomes.count(True) / (outcomes.count(True) + outcomes.count(False))


def _fight(state: State, seat: int, tile: str, defender: int) -> bool:
    attack, defence = state.terms[seat].attack, state.terms[defender].defence
    won = None
    while won is None:
        mine, theirs = state.chance.roll(), state.chance.roll()
        won = outcome(mine + attack - theirs - defence, state.rules.ties)
    state.events.append(Attacked(seat, tile, defender, (mine, theirs), (attack, defence), won))
    return won
