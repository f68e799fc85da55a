# Mistake: fears an endless loop, and gives up after 20 steps back in a row.
n, m = map(int, input().split())
y, x, d = map(int, input().split())
cells = [input().split() for _ in range(n)]
around = [(-1, 0), (0, 1), (1, 0), (0, -1)]

done = idle = 0
while cells[y][x] != "1" and idle <= 20:
    if cells[y][x] == "0":
        cells[y][x] = "2"
        done += 1
    for _ in around:
        d = (d - 1) % 4
        v, h = around[d]
        if cells[y + v][x + h] == "0":
            y, x, idle = y + v, x + h, 0
            break
    else:
        y, x, idle = y - v, x - h, idle + 1
print(done)
