# Mistake: the first step adds 1 to x, but x is the row here.
N = int(input())
K = int(input())
apple = {}
for _ in range(K):
    x, y = map(int, input().split())
    apple[x, y] = True
L = int(input())
turn = [""] * 10200
for _ in range(L):
    t, c = input().split()
    turn[int(t)] = c

dx = [1, 0, -1, 0]
dy = [0, -1, 0, 1]
x, y, d, t = 1, 1, 0, 0
body = []
while 1 <= x <= N and 1 <= y <= N and (x, y) not in body:
    if not apple.pop((x, y), False):
        body = body[1:]
    body.append((x, y))
    d = (d + (turn[t] == "D") - (turn[t] == "L")) % 4
    x, y, t = x + dx[d], y + dy[d], t + 1
print(t)
