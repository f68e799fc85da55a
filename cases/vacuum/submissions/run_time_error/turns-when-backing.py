# Mistake: passes on the direction of the step back as the new heading.
import sys

sys.setrecursionlimit(10000)
dx = [-1, 0, 1, 0]
dy = [0, 1, 0, -1]


def move(x, y, d):
    global count
    if room[x][y] == 0:
        room[x][y] = 2
        count += 1
    for _ in range(4):
        d = (d + 3) % 4
        if room[x + dx[d]][y + dy[d]] == 0:
            return move(x + dx[d], y + dy[d], d)
    d = (d + 2) % 4
    if room[x + dx[d]][y + dy[d]] != 1:
        return move(x + dx[d], y + dy[d], d)


n, m = map(int, input().split())
r, c, d = map(int, input().split())
room = [list(map(int, input().split())) for _ in range(n)]
count = 0
move(r, c, d)
print(count)
