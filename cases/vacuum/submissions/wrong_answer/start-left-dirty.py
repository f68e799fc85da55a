# Mistake: counts the starting cell, but never marks it as visited.
n, m = map(int, input().split())
r, c, d = map(int, input().split())
graph = [list(map(int, input().split())) for _ in range(n)]
visited = [[False] * m for _ in range(n)]
dr, dc = (-1, 0, 1, 0), (0, 1, 0, -1)

answer = 1
turns = 0
while True:
    d = (d + 3) % 4
    nr, nc = r + dr[d], c + dc[d]
    if graph[nr][nc] == 0 and not visited[nr][nc]:
        visited[nr][nc] = True
        r, c, turns = nr, nc, 0
        answer += 1
        continue
    turns += 1
    if turns == 4:
        r, c, turns = r - dr[d], c - dc[d], 0
        if graph[r][c] == 1:
            break
print(answer)
