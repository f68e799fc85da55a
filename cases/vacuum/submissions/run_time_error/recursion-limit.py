# Mistake: makes one call for each move, and Python allows only about a thousand.
def sweep(r, c, d):
    if house[r][c] == 1:
        return
    house[r][c] = 2
    for nd in ((d + 3) % 4, (d + 2) % 4, (d + 1) % 4, d):
        if house[r + DR[nd]][c + DC[nd]] == 0:
            sweep(r + DR[nd], c + DC[nd], nd)
            return
    sweep(r - DR[d], c - DC[d], d)


DR = (-1, 0, 1, 0)
DC = (0, 1, 0, -1)
rows, columns = map(int, input().split())
start = tuple(map(int, input().split()))
house = [list(map(int, input().split())) for _ in range(rows)]
sweep(*start)
print(sum(line.count(2) for line in house))
