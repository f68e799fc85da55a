# Mistake: drops the tail before it asks whether the head hits the body.
import sys


def play(n, apples, turns):
    body = [(0, 0)]
    heading = 1
    for second in range(1, 20000):
        dr, dc = [(-1, 0), (0, 1), (1, 0), (0, -1)][heading]
        head = (body[0][0] + dr, body[0][1] + dc)
        if head in apples:
            apples.remove(head)
        else:
            body.pop()
        if head in body or not (0 <= head[0] < n and 0 <= head[1] < n):
            return second
        body.insert(0, head)
        heading = (heading + turns.get(second, 0)) % 4


rows = [line.split() for line in sys.stdin]
k = int(rows[1][0])
apples = {(int(r) - 1, int(c) - 1) for r, c in rows[2:2 + k]}
turns = {int(x): -1 if side == "L" else 1 for x, side in rows[3 + k:]}
print(play(int(rows[0][0]), apples, turns))
