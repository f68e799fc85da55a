# Mistake: tries the cell ahead first, and turns only when that one is not dirty.
import sys

read = sys.stdin.readline
n, m = map(int, read().split())
r, c, d = map(int, read().split())
room = [read().split() for _ in range(n)]
moves = {0: (-1, 0), 1: (0, 1), 2: (1, 0), 3: (0, -1)}

while room[r][c] != "1":
    room[r][c] = "clean"
    for _ in range(4):
        nr, nc = r + moves[d][0], c + moves[d][1]
        if room[nr][nc] == "0":
            break
        d = (d + 3) % 4
    else:
        nr, nc = r - moves[d][0], c - moves[d][1]
    r, c = nr, nc
print(sum(row.count("clean") for row in room))
