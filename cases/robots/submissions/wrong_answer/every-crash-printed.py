# Mistake: prints a crash and carries on with the next command.
A, B = map(int, input().split())
N, M = map(int, input().split())
pos, way = {}, {}
for r in range(1, N + 1):
    x, y, d = input().split()
    pos[r] = [int(x), int(y)]
    way[r] = "NWSE".index(d)

safe = True
for _ in range(M):
    r, c, t = input().split()
    r, t = int(r), int(t)
    way[r] = (way[r] + {"L": t, "R": -t, "F": 0}[c]) % 4
    for _ in range(t if c == "F" else 0):
        nxt = [pos[r][0] + (0, -1, 0, 1)[way[r]], pos[r][1] + (1, 0, -1, 0)[way[r]]]
        others = [o for o in pos if pos[o] == nxt]
        if others:
            print("Robot {} crashes into robot {}".format(r, others[0]))
        elif nxt[0] not in range(1, A + 1) or nxt[1] not in range(1, B + 1):
            print("Robot {} crashes into the wall".format(r))
        else:
            pos[r] = nxt
            continue
        safe = False
        break
if safe:
    print("OK")
