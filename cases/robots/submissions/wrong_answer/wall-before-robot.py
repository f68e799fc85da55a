# Mistake: asks whether the move ends off the board before it looks along the way.
import sys

STEP = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}


def solve(lines):
    a, b = map(int, lines[0])
    n, m = map(int, lines[1])
    cells = [(int(x), int(y)) for x, y, _ in lines[2:2 + n]]
    faces = [line[2] for line in lines[2:2 + n]]
    for who, what, count in lines[2 + n:2 + n + m]:
        i, count = int(who) - 1, int(count)
        if what != "F":
            ring = "NESW" if what == "R" else "NWSE"
            faces[i] = ring[(ring.index(faces[i]) + count) % 4]
            continue
        (x, y), (dx, dy) = cells[i], STEP[faces[i]]
        path = [(x + dx * k, y + dy * k) for k in range(1, count + 1)]
        if not (1 <= path[-1][0] <= a and 1 <= path[-1][1] <= b):
            return f"Robot {who} crashes into the wall"
        for cell in path:
            if cell in cells:
                return f"Robot {who} crashes into robot {cells.index(cell) + 1}"
        cells[i] = path[-1]
    return "OK"


print(solve([line.split() for line in sys.stdin]))
