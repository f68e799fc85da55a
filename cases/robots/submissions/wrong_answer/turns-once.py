# Mistake: repeats F, but turns just once whatever the count.
LEFT = {"N": "W", "W": "S", "S": "E", "E": "N"}
RIGHT = {after: before for before, after in LEFT.items()}

w, h = map(int, input().split())
n, m = map(int, input().split())
spot, look = [], []
for _ in range(n):
    x, y, d = input().split()
    spot.append((int(x), int(y)))
    look.append(d)


def command(i, kind, count):
    if kind != "F":
        look[i] = (LEFT if kind == "L" else RIGHT)[look[i]]
        return None
    for _ in range(count):
        x = spot[i][0] + (look[i] == "E") - (look[i] == "W")
        y = spot[i][1] + (look[i] == "N") - (look[i] == "S")
        if x in (0, w + 1) or y in (0, h + 1):
            return "the wall"
        if (x, y) in spot:
            return "robot %d" % (spot.index((x, y)) + 1)
        spot[i] = (x, y)
    return None


for _ in range(m):
    i, kind, count = input().split()
    hit = command(int(i) - 1, kind, int(count))
    if hit:
        print("Robot %s crashes into %s" % (i, hit))
        break
else:
    print("OK")
