# Keeps no body: a cell is taken if the head was there within the last `length` seconds.
n = int(input())
apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
turns = dict(input().split() for _ in range(int(input())))

r, c, dr, dc = 1, 1, 0, 1
second, length = 0, 1
entered = {(1, 1): 0}
while True:
    second += 1
    r, c = r + dr, c + dc
    if not (1 <= r <= n and 1 <= c <= n):
        break
    if (r, c) in entered and second - entered[r, c] <= length:
        break
    entered[r, c] = second
    if (r, c) in apples:
        apples.remove((r, c))
        length += 1
    side = turns.get(str(second))
    if side:
        dr, dc = (dc, -dr) if side == "D" else (-dc, dr)
print(second)
