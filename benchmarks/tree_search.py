"""Information-set tree search, kept only as the rival that the kit's search is measured against."""

from math import log, sqrt

from shroomkit.shroomopoly.bots import Search

EXPLORATION = 0.7


class Node:
    def __init__(self):
        self.visits, self.offered, self.worth, self.children = 0, 1, 0.0, {}

    def promise(self):
        return self.worth / self.visits + EXPLORATION * sqrt(log(self.offered) / self.visits)


class TreeSearch:
    """A tree of its own moves. It has the search's simple bots, its horizon and its guess at the end."""

    budget = 2000
    """Imagined moves. It thinks at every decision, so this makes a whole game cost about as much."""

    def choose(self, view):
        if len(moves := view.legal_moves()) == 1:
            return moves[0]
        guide, root, spent = Search(), Node(), 0
        players = guide._players(view)
        while spent < self.budget:
            game, path = view.imagine(), [root]
            views, growing = [game.view(seat) for seat in range(len(players))], True
            while game.waiting_for:
                seat = view.seat if view.seat in game.waiting_for else game.to_move
                if guide._far_enough(view, views[seat]):
                    break
                move = players[seat].choose(views[seat])
                if growing and seat == view.seat:
                    move = self.descend(path, [move, *game.legal_moves(seat)])
                    growing = path[-1].visits > 0
                game.play(move, seat)
            worth, spent = guide._worth(game, view.seat, players), spent + len(game.history)
            for node in path:
                node.visits, node.worth = node.visits + 1, node.worth + worth
        return max(root.children, key=lambda move: root.children[move].visits)

    def descend(self, path, moves):
        """An untried move if there is one, the simple bot's first. Otherwise the most promising."""
        children = path[-1].children
        for move in children.keys() & moves:
            children[move].offered += 1
        move = next((move for move in moves if move not in children), None)
        move = move or max(moves, key=lambda move: children[move].promise())
        path.append(children.setdefault(move, Node()))
        return move
