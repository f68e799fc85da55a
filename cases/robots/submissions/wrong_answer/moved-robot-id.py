# Mistake: marks a robot's new cell with 1, not with the robot's number.
A, B = map(int, input().split())
N, M = map(int, input().split())
ground = [[0] * (A + 1) for _ in range(B + 1)]
robots = [None]
for i in range(N):
    x, y, d = input().split()
    robots.append([int(x), int(y), "NESW".index(d)])
    ground[int(y)][int(x)] = i + 1

for _ in range(M):
    num, cmd, rep = input().split()
    num, rep = int(num), int(rep)
    x, y, d = robots[num]
    if cmd == "L":
        d = (d - rep) % 4
    elif cmd == "R":
        d = (d + rep) % 4
    else:
        for _ in range(rep):
            ground[y][x] = 0
            x += [0, 1, 0, -1][d]
            y += [1, 0, -1, 0][d]
            if not (0 < x <= A and 0 < y <= B):
                print("Robot", num, "crashes into the wall")
                exit()
            if ground[y][x]:
                print("Robot", num, "crashes into robot", ground[y][x])
                exit()
            ground[y][x] = 1
    robots[num] = [x, y, d]
print("OK")
