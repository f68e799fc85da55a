# Mistake: of the robots in the way it reports the first in the list, not the nearest.
def main():
    a, b = map(int, input().split())
    n, m = map(int, input().split())
    bots = []
    for _ in range(n):
        x, y, d = input().split()
        bots.append([int(x), int(y), "NESW".index(d)])
    for _ in range(m):
        who, op, k = input().split()
        bot, k = bots[int(who) - 1], int(k)
        if op != "F":
            bot[2] = (bot[2] + (k if op == "R" else -k)) % 4
            continue
        x, y, d = bot
        tx, ty = x + k * (0, 1, 0, -1)[d], y + k * (1, 0, -1, 0)[d]
        for j, other in enumerate(bots, 1):
            between = min(x, tx) <= other[0] <= max(x, tx) and min(y, ty) <= other[1] <= max(y, ty)
            if other is not bot and between:
                return f"Robot {who} crashes into robot {j}"
        if not (1 <= tx <= a and 1 <= ty <= b):
            return f"Robot {who} crashes into the wall"
        bot[:2] = tx, ty
    return "OK"


print(main())
