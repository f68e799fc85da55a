# Mistake: looks up the turn before it moves the clock on, so each comes a second late.
size = int(input())
field = [["."] * size for _ in range(size)]
for _ in range(int(input())):
    a, b = map(int, input().split())
    field[a - 1][b - 1] = "apple"
plan = dict(input().split() for _ in range(int(input())))

y = x = clock = way = 0
field[0][0] = "snake"
parts = [(0, 0)]
while True:
    y += (0, 1, 0, -1)[way]
    x += (1, 0, -1, 0)[way]
    if y in (-1, size) or x in (-1, size) or field[y][x] == "snake":
        print(clock + 1)
        break
    if field[y][x] == ".":
        ty, tx = parts.pop(0)
        field[ty][tx] = "."
    field[y][x] = "snake"
    parts.append((y, x))
    if str(clock) in plan:
        way = (way + (1 if plan[str(clock)] == "D" else 3)) % 4
    clock += 1
