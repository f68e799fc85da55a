# Mistake: sorts the turns while their times are still text, so 10 comes before 9.
n = int(input())
apples = {tuple(int(v) for v in input().split()) for _ in range(int(input()))}
pending = sorted(input().split() for _ in range(int(input())))

compass = [(0, 1), (1, 0), (0, -1), (-1, 0)]
body = [(1, 1)]
facing = seconds = 0
while True:
    seconds += 1
    row, col = body[-1][0] + compass[facing][0], body[-1][1] + compass[facing][1]
    if row < 1 or col < 1 or row > n or col > n or (row, col) in body:
        break
    body.append((row, col))
    if (row, col) in apples:
        apples -= {(row, col)}
    else:
        body.pop(0)
    if pending and int(pending[0][0]) == seconds:
        facing = (facing + (1 if pending.pop(0)[1] == "D" else -1)) % 4
print(seconds)
