# Mistake: turns each robot's number into a list index, and never turns it back.
import sys

STEP = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
rows = [line.split() for line in sys.stdin]
a, b, n, m = map(int, rows[0] + rows[1])
cells = [(int(x), int(y)) for x, y, _ in rows[2:2 + n]]
steps = [STEP[letter] for _, _, letter in rows[2:2 + n]]

for number, action, repeat in rows[2 + n:2 + n + m]:
    i = int(number) - 1
    for _ in range(int(repeat)):
        dx, dy = steps[i]
        if action != "F":
            steps[i] = (-dy, dx) if action == "L" else (dy, -dx)
            continue
        x, y = cells[i][0] + dx, cells[i][1] + dy
        if min(x, y) < 1 or x > a or y > b:
            print(f"Robot {i} crashes into the wall")
            sys.exit()
        if (x, y) in cells:
            print(f"Robot {i} crashes into robot {cells.index((x, y))}")
            sys.exit()
        cells[i] = (x, y)
print("OK")
