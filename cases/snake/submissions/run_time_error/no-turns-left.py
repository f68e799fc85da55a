# Mistake: looks at the next turn even when none is left.
n = int(input())
apples = [input().split() for _ in range(int(input()))]
turns = [input().split() for _ in range(int(input()))]

snake = [(1, 1)]
dr, dc = 0, 1
t = 0
while True:
    t += 1
    r, c = snake[0][0] + dr, snake[0][1] + dc
    if not 1 <= r <= n or not 1 <= c <= n or (r, c) in snake:
        break
    snake.insert(0, (r, c))
    if [str(r), str(c)] in apples:
        apples.remove([str(r), str(c)])
    else:
        snake.pop()
    if int(turns[0][0]) == t:
        dr, dc = (dc, -dr) if turns.pop(0)[1] == "D" else (-dc, dr)
print(t)
