"""A move in the words of the screen."""

from shroomkit.core.moves import Move
from shroomkit.undergrove.engine.state import DONE
from shroomkit.undergrove.forest.grid import label
from shroomkit.undergrove.screen.controls import declining
from shroomkit.undergrove.view import View


def in_words(view: View, move: Move) -> str:
    if move == DONE:
        return declining(view)
    choice, named = view.options[move], " ".join(move.args)
    match move.verb:
        case "seedling":
            return f"Plant a seedling at {named}"
        case "place":
            return f"Place the tile on square {named}"
        case "root":
            return f"A root from {label(choice.corner)} to {view.forest.tiles[choice.square].name}"
        case "into":
            tile = view.forest.tiles[choice.square]
            return f"Into the seedling at {label(choice.corner)}, through {tile.name}"
        case "carbon":
            return f"Absorb carbon from {named}"
        case "tile":
            return f"Add {named} to the forest"
        case "convert":
            return f"Pay {named} N"
        case "choose":
            return f"Choose: {choice}"
        case "keep" | "spend":
            return f"{move.verb.title()} the bonus tile “{view.scenario.bonus_tile[named].effect.brief}”"
        case "end":
            return f"The end space “{view.scenario.end_spaces[choice].text.rstrip('.')}”"
    return f"{move.verb.title()} {named}".strip()
