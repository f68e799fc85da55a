# Mistake: writes the second "robot" with a capital letter.
def first_crash(a, b, robots, commands):
    for number, action, times in commands:
        x, y, dx, dy = robots.pop(number)
        others = {robot[:2]: name for name, robot in robots.items()}
        for _ in range(times):
            if action == "L":
                dx, dy = -dy, dx
            elif action == "R":
                dx, dy = dy, -dx
            else:
                x, y = x + dx, y + dy
            if (x, y) in others:
                return f"Robot {number} crashes into Robot {others[x, y]}"
            if not (1 <= x <= a and 1 <= y <= b):
                return f"Robot {number} crashes into the wall"
        robots[number] = (x, y, dx, dy)
    return "OK"


def row():
    return [int(word) if word.isdigit() else word for word in input().split()]


UNIT = dict(N=(0, 1), S=(0, -1), E=(1, 0), W=(-1, 0))
(a, b), (n, m) = row(), row()
starts = [row() for _ in range(n)]
robots = {i: (x, y, *UNIT[d]) for i, (x, y, d) in enumerate(starts, 1)}
print(first_crash(a, b, robots, [row() for _ in range(m)]))
