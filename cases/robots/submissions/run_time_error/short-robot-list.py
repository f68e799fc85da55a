# Mistake: the list has 100 places, but robots are numbered from 1.
robot = [None] * 100
a, b = map(int, input().split())
n, m = map(int, input().split())
seen = {}
for i in range(1, n + 1):
    x, y, d = input().split()
    robot[i] = {"at": (int(x), int(y)), "dir": "WNES".index(d)}
    seen[robot[i]["at"]] = i

message = ""
while m and not message:
    m -= 1
    i, op, k = input().split()
    me, k = robot[int(i)], int(k)
    if op != "F":
        me["dir"] = (me["dir"] + (k if op == "R" else 3 * k)) % 4
    while op == "F" and k and not message:
        k -= 1
        x, y = me["at"]
        del seen[x, y]
        x, y = me["at"] = ((x - 1, y), (x, y + 1), (x + 1, y), (x, y - 1))[me["dir"]]
        if (x, y) in seen:
            message = f"Robot {i} crashes into robot {seen[x, y]}"
        elif x < 1 or y < 1 or x > a or y > b:
            message = f"Robot {i} crashes into the wall"
        seen[x, y] = i
print(message or "OK")
