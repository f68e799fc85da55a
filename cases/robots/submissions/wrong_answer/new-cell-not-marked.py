# Mistake: takes a robot out of the table when it moves, and never puts it back.
import sys

data = iter(sys.stdin.read().split())
a, b, n, m = (int(next(data)) for _ in range(4))
state, table = {}, {}
for k in range(1, n + 1):
    x, y, d = int(next(data)), int(next(data)), "ESWN".find(next(data))
    state[k] = (x, y, d)
    table[x, y] = k

for _ in range(m):
    k, op, times = int(next(data)), next(data), int(next(data))
    x, y, d = state[k]
    if op == "F":
        table.pop((x, y), None)
        for _ in range(times):
            x, y = [(x + 1, y), (x, y - 1), (x - 1, y), (x, y + 1)][d]
            if min(x, y) < 1 or x > a or y > b:
                print(f"Robot {k} crashes into the wall")
                sys.exit()
            if (x, y) in table:
                print(f"Robot {k} crashes into robot {table[x, y]}")
                sys.exit()
    else:
        d = (d + times if op == "R" else d - times) % 4
    state[k] = (x, y, d)
print("OK")
