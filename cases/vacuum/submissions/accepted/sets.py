# The floor and the dirt are sets of cells.
n, m = map(int, input().split())
r, c, d = map(int, input().split())
floor = {(i, j) for i in range(n) for j, cell in enumerate(input().split()) if cell == "0"}
dirt = set(floor)
dr, dc = [(-1, 0), (0, 1), (1, 0), (0, -1)][d]

while (r, c) in floor:
    dirt.discard((r, c))
    for _ in range(4):
        dr, dc = -dc, dr
        if (r + dr, c + dc) in dirt:
            r, c = r + dr, c + dc
            break
    else:
        r, c = r - dr, c - dc
print(len(floor) - len(dirt))
