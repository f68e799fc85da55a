# Mistake: an apple stays in the list once it is eaten.
from collections import deque

N = int(input())
apples = [list(map(int, input().split())) for _ in range(int(input()))]
change = {}
for _ in range(int(input())):
    X, C = input().split()
    change[int(X)] = C

dx = [0, 1, 0, -1]
dy = [1, 0, -1, 0]
snake = deque([[1, 1]])
time = d = 0
while True:
    time += 1
    head = [snake[-1][0] + dx[d], snake[-1][1] + dy[d]]
    if min(head) < 1 or max(head) > N or head in snake:
        break
    snake.append(head)
    if head not in apples:
        snake.popleft()
    if time in change:
        d = (d + 1) % 4 if change[time] == "D" else (d - 1) % 4
print(time)
