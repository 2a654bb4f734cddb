"""D4 to D15, slowly and cell by cell, written from the rules and sharing nothing with the engine.

A board is a dict from (column, row) to a letter, with "!" after a target's.
"""

import re
from typing import NamedTuple

EDGES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
EIGHT = [*EDGES, (1, 1), (1, -1), (-1, 1), (-1, -1)]
POINTS = {"F": 100, "I": 100, "V": 100, "S": 150, "G": 150, "P": 300}


class Result(NamedTuple):
    path: list
    punched: list
    board: str
    score: int
    wave_count: int
    avalanched: int
    log: list


def beside(cell, steps):
    return [(cell[0] + across, cell[1] + up) for across, up in steps]


def in_order(cells):
    return sorted(cells, key=lambda cell: cell[::-1])


class Model:
    def __init__(self, text):
        rows = [re.findall(r"[^!]!?", row) for row in text.split()]
        self.width, self.height = len(rows[0]), len(rows)
        self.cells = {
            (column, row): piece
            for row, pieces in enumerate(reversed(rows))
            for column, piece in enumerate(pieces)
            if piece != "."
        }

    def __str__(self):
        rows = reversed(range(self.height))
        return "\n".join("".join(self.cells.get((x, y), ".") for x in range(self.width)) for y in rows)

    def kind(self, cell):
        return self.cells.get(cell, ".")[0]

    def bubbles(self):
        return {cell for cell in self.cells if self.kind(cell) != "="}

    def reach(self, start, steps, through):
        found, frontier = set(start), list(start)
        while frontier:
            for cell in beside(frontier.pop(), steps):
                if cell in through and cell not in found:
                    found.add(cell)
                    frontier.append(cell)
        return found

    def anchors(self):  # D4, D13
        def rooted(cell):
            return self.kind(cell) == "V" and (cell[0] < 2 or cell[0] >= self.width - 2)

        return {
            cell
            for cell in self.bubbles()
            if cell[1] == 0
            or cell[0] in (0, self.width - 1)
            or any(self.kind(other) == "=" for other in beside(cell, EDGES))
            or any(map(rooted, [cell, *beside(cell, EIGHT)]))
        }

    def remove(self, cells):
        for cell in cells:
            del self.cells[cell]

    def avalanche(self):
        lost = self.bubbles() - self.reach(self.anchors(), EDGES, self.bubbles())
        self.remove(lost)
        return lost

    def fly(self, letter, column, slope):  # D6, D7, D15
        path, punched = [(column, self.height - 1)], []
        heading = 1 if slope > 0 else -1

        def step_down():
            x, y = path[-1]
            below = (x, y - 1)
            if letter == "G" and self.kind(below) in POINTS and y > 1 and (x, y - 2) not in self.cells:
                punched.append(below)
                del self.cells[below]
            if y == 0 or below in self.cells:
                return False
            path.append(below)
            return True

        n = 0
        while path[-1][1] > 0:
            n += 1
            for _ in range(n * abs(slope) // 2 - (n - 1) * abs(slope) // 2):
                x, y = path[-1]
                if not 0 <= x + heading < self.width:
                    heading = -heading
                if (x + heading, y) in self.cells:
                    return path, punched
                path.append((x + heading, y))
            if not step_down():
                break
        while slope and path[-1][1] > 0:
            x, y = path[-1][0] + heading, path[-1][1]
            if not 0 <= x < self.width or (x, y) in self.cells or (x, y - 1) in self.cells:
                break
            path.append((x, y))
            while step_down():
                pass
        return path, punched

    def matches(self, movers):  # D8
        popped = set()
        for mover in movers:
            for colour in "FIVSG":
                alike = {cell for cell in self.cells if self.kind(cell) in (colour, "P")}
                if mover in alike and len(group := self.reach([mover], EIGHT, alike)) >= 3:
                    popped |= group
        return popped

    def fall(self, emptied, fixed):  # D9, step 3
        falls = []
        for x, y in in_order(self.bubbles() - fixed):
            if (x, y - 1) in emptied and (x, y - 1) not in self.cells:
                end = y
                while end > 0 and (x, end - 1) not in self.cells:
                    end -= 1
                self.cells[x, end] = self.cells.pop((x, y))
                emptied.add((x, y))
                falls.append(((x, y), (x, end)))
        return falls

    def drop(self, letter, column, slope):  # D9 to D14
        path, punched = self.fly(letter, column, slope)
        self.cells[path[-1]] = letter
        movers, frozen, log = [path[-1]], set(), []
        score = waves = avalanched = 0
        while movers:
            popped = self.matches(movers)
            around = {
                power: {near for cell in popped if self.kind(cell) == power for near in beside(cell, EIGHT)}
                for power in "FI"
            }
            burned = {cell for cell in around["F"] if self.kind(cell) == "X"}
            rows = {cell[1] for cell in popped if self.kind(cell) == "S"}
            swept = {cell for cell in self.cells if cell[1] in rows and self.kind(cell) in POINTS} - popped
            score += sum(POINTS[self.kind(cell)] for cell in popped | swept) * [1, 2, 3, 5][min(waves, 3)]
            waves += bool(popped)
            self.remove(popped | burned | swept)
            chilled = around["I"] & self.bubbles()
            cut_off = self.avalanche()
            frozen = (frozen | chilled) & self.bubbles()
            falls = self.fall(popped | burned | swept, self.anchors() | frozen)
            stranded = self.avalanche()
            frozen -= stranded
            avalanched += len(cut_off) + len(stranded)
            movers = [end for _, end in falls if end in self.cells]
            happened = {
                "Popped": popped,
                "Burned": burned,
                "Swept": swept,
                "Froze": chilled,
                "Avalanched": cut_off,
            }
            steps = [(name, in_order(cells)) for name, cells in happened.items()]
            log += [step for step in [*steps, ("Fell", falls), ("Avalanched", in_order(stranded))] if step[1]]
        score += 300 * avalanched + (0 if self.bubbles() else 1000)
        return Result(path, punched, str(self), score, waves, avalanched, log)
