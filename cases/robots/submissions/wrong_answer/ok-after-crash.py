# Mistake: leaves the loop at a crash, and then prints OK all the same.
width, height = map(int, input().split())
count, orders = map(int, input().split())
place, facing = [None], [None]
for _ in range(count):
    x, y, letter = input().split()
    place.append(complex(int(x), int(y)))
    facing.append({"E": 1, "N": 1j, "W": -1, "S": -1j}[letter])

steps = []
for _ in range(orders):
    who, what, times = input().split()
    steps += [(int(who), what)] * int(times)

for who, what in steps:
    if what != "F":
        facing[who] *= 1j if what == "L" else -1j
        continue
    target = place[who] + facing[who]
    if not (0 < target.real <= width and 0 < target.imag <= height):
        print("Robot", who, "crashes into the wall")
        break
    if target in place:
        print("Robot", who, "crashes into robot", place.index(target))
        break
    place[who] = target
print("OK")
