# Mistake: range(1, 4) makes three turns, and only the fourth would look ahead again.
N, M = map(int, input().split())
i, j, d = map(int, input().split())
arr = [[int(v) for v in input().split()] for _ in range(N)]
di = [-1, 0, 1, 0]
dj = [0, 1, 0, -1]

ans = 0
while arr[i][j] != 1:
    if arr[i][j] == 0:
        ans += 1
        arr[i][j] = 9
    options = [(d - k) % 4 for k in range(1, 4)]
    options = [e for e in options if arr[i + di[e]][j + dj[e]] == 0]
    if options:
        d = options[0]
        i, j = i + di[d], j + dj[d]
    elif arr[i - di[d]][j - dj[d]] == 1:
        break
    else:
        i, j = i - di[d], j - dj[d]
print(ans)
