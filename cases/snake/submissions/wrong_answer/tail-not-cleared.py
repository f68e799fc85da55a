# Mistake: takes the tail out of the queue, but leaves it on the board.
from collections import deque

n = int(input())
board = [[-1] * (n + 2)] + [[-1] + [0] * n + [-1] for _ in range(n)] + [[-1] * (n + 2)]
for _ in range(int(input())):
    i, j = map(int, input().split())
    board[i][j] = 1
info = deque(input().split() for _ in range(int(input())))

ways = deque([(0, 1), (1, 0), (0, -1), (-1, 0)])
q = deque([(1, 1)])
board[1][1] = -1
t = 1
while True:
    i, j = q[-1][0] + ways[0][0], q[-1][1] + ways[0][1]
    if board[i][j] == -1:
        break
    q.append((i, j))
    if board[i][j] == 0:
        q.popleft()
    board[i][j] = -1
    if info and int(info[0][0]) == t:
        ways.rotate(1 if info.popleft()[1] == "L" else -1)
    t += 1
print(t)
