"""What happens in a game. The log, the dice on screen and the charts are all made from these."""

from typing import NamedTuple

from shroomkit.shroomopoly.cards.actions import Action
from shroomkit.shroomopoly.cards.policies import Bill


class Placed(NamedTuple):
    seat: int
    tile: str


class RolledForFirst(NamedTuple):
    rolls: dict[int, int]


class RoundBegan(NamedTuple):
    round: int


class Proposed(NamedTuple):
    bill: Bill


class Bought(NamedTuple):
    votes: int
    markers: int


class Funded(NamedTuple):
    votes: int
    markers: int


class Vote(NamedTuple):
    """A counted vote. Under a secret ballot, a view gives None for `ballots` and `swung`."""

    round: int
    bill: Bill
    price: int
    bought: int
    """Votes that the Druid bought, cast with the Druid's ballot."""
    fund: int
    """Markers that the Peasants paid into their fund."""
    fund_votes: int
    """Votes that the fund bought, cast against the Druid's ballot."""
    ayes: int
    noes: int
    passed: bool
    ballots: tuple[bool, ...] | None
    swung: bool | None
    """Whether the same ballots without any bought votes would have given the other outcome."""


class Drew(NamedTuple):
    seat: int
    card: Action


class Earned(NamedTuple):
    seat: int
    roll: int
    policy: int
    markers: int


class Played(NamedTuple):
    seat: int
    card: Action
    target: int | None


class Discarded(NamedTuple):
    seat: int
    card: Action


class Settled(NamedTuple):
    """An attack on an empty tile, which needs no dice."""

    seat: int
    tile: str


class Attacked(NamedTuple):
    seat: int
    tile: str
    defender: int
    rolls: tuple[int, int]
    bonuses: tuple[int, int]
    won: bool


class Routed(NamedTuple):
    """A player lost their last tile."""

    seat: int


class Rescued(NamedTuple):
    """A marker placed in a last stand."""

    seat: int
    tile: str


class Result(NamedTuple):
    winner: str
    """'druid', 'peasants' or 'time_called'."""
    winners: tuple[int, ...]
    rounds: int
    eliminated: int | None = None
    champions: tuple[int, ...] = ()

    @property
    def time_called(self) -> bool:
        return not self.winners
