# Mistake: when backing up it tests the room's range, not the cell behind.
N, M = map(int, input().split())
x, y, d = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(N)]
dx = [-1, 0, 1, 0]
dy = [0, 1, 0, -1]

count = 0
while True:
    if board[x][y] == 0:
        board[x][y] = 2
        count += 1
    if any(board[x + dx[i]][y + dy[i]] == 0 for i in range(4)):
        d = (d - 1) % 4
        if board[x + dx[d]][y + dy[d]] == 0:
            x, y = x + dx[d], y + dy[d]
    else:
        x, y = x - dx[d], y - dy[d]
        if not (1 <= x < N - 1 and 1 <= y < M - 1):
            break
print(count)
