# Mistake: queues the next cell with the old heading, not the one that it turned to.
from collections import deque

n, m = map(int, input().split())
queue = deque([tuple(map(int, input().split()))])
maps = [list(map(int, input().split())) for _ in range(n)]
delta = [(-1, 0), (0, 1), (1, 0), (0, -1)]

total = 0
while queue:
    r, c, d = queue.popleft()
    total += maps[r][c] == 0
    maps[r][c] = 2
    nd = d
    for _ in range(4):
        nd = (nd + 3) % 4
        nr, nc = r + delta[nd][0], c + delta[nd][1]
        if maps[nr][nc] == 0:
            queue.append((nr, nc, d))
            break
    else:
        br, bc = r - delta[d][0], c - delta[d][1]
        if maps[br][bc] != 1:
            queue.append((br, bc, d))
print(total)
