"""The two cells that a teacher runs."""

import sys

from shroomkit.classroom.debriefing.panel import Debrief
from shroomkit.classroom.folders import USUAL_NAME, class_folder
from shroomkit.core.markup import Content, tag
from shroomkit.core.screen import callout
from shroomkit.games import Choice, scenario
from shroomkit.study.playing import checked_whole
from shroomkit.widgets.panel import Panel, text

_IN_A_BROWSER = (
    "Hosting phones needs shroomkit installed on your computer (see ",
    tag(
        "a", "Installing", href="../../docs/install.html", target="_blank", style="text-decoration: underline"
    ),
    "). Here in the browser, let each table play on one computer and read you its result code.",
)


def host(
    *scenarios: Choice,
    name: str = USUAL_NAME,
    port: int | None = None,
    room_address: str | None = None,
    public_url: str | None = None,
) -> Panel:
    """Host a class for students' phones, or resume the one of that `name`. Put it last in a notebook cell.

    `scenarios` are offered beside the shipped ones. `room_address` is this computer's address on the room's
    network, if it is not to be looked up, and `public_url` is where a proxy offers the class.
    """
    if sys.platform == "emscripten":
        return _saying(_IN_A_BROWSER)
    from shroomkit.classroom.hosting.network import IN_A_HUB, Options
    from shroomkit.classroom.hosting.panel import HostPanel

    options = Options(port, room_address, public_url)
    if options.in_a_hub:
        return _saying(IN_A_HUB)
    return HostPanel(class_folder(name), options, [scenario(each) for each in scenarios])


def debrief(*scenarios: Choice, name: str = USUAL_NAME, games: int = 2000) -> Debrief:
    """Pool the results of the class of that `name`, beside that many simulated `games` for each rule set.

    Give any `scenarios` of your own that were played on laptops or on paper.
    """
    own = [scenario(each) for each in scenarios]
    return Debrief(class_folder(name), own, checked_whole("games", games, least=1))


def _saying(words: Content) -> Panel:
    panel = Panel()
    panel.arrange(text(callout(words), max_width="800px"))
    return panel
