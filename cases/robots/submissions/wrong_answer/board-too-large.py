# Mistake: coordinates count from 1, but row 0 and column 0 pass for part of the board.
def inside(x, y):
    return 0 <= x <= a and 0 <= y <= b


def go():
    for num, op, cnt in orders:
        me = info[int(num)]
        if op == "L":
            me[2] -= int(cnt)
        elif op == "R":
            me[2] += int(cnt)
        else:
            for _ in range(int(cnt)):
                nx, ny = me[0] + dx[me[2] % 4], me[1] + dy[me[2] % 4]
                if not inside(nx, ny):
                    return "Robot " + num + " crashes into the wall"
                if graph[nx][ny]:
                    return "Robot " + num + " crashes into robot " + str(graph[nx][ny])
                graph[nx][ny], graph[me[0]][me[1]] = int(num), 0
                me[:2] = nx, ny
    return "OK"


dx, dy = [0, 1, 0, -1], [1, 0, -1, 0]
a, b = map(int, input().split())
n, m = map(int, input().split())
graph = [[0] * (b + 1) for _ in range(a + 1)]
info = {}
for i in range(1, n + 1):
    p, q, r = input().split()
    info[i] = [int(p), int(q), "NESW".index(r)]
    graph[int(p)][int(q)] = i
orders = [input().split() for _ in range(m)]
print(go())
