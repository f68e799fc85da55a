# Mistake: takes X for the seconds since the turn before, not since the start.
def game():
    n = int(input())
    apples = [tuple(map(int, input().split())) for _ in range(int(input()))]
    moves = [input().split() for _ in range(int(input()))] + [["1000", "L"]]
    snake, time, d = [(1, 1)], 0, 0
    for x, c in moves:
        for _ in range(int(x)):
            time += 1
            r, s = snake[-1]
            new = [(r, s + 1), (r + 1, s), (r, s - 1), (r - 1, s)][d]
            if 0 in new or n + 1 in new or new in snake:
                return time
            snake.append(new)
            if new in apples:
                apples.remove(new)
            else:
                del snake[0]
        d = (d + (3 if c == "L" else 1)) % 4


print(game())
