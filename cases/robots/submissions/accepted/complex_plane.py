# Places and headings are complex numbers, so a left turn is a product with i.
def main():
    a, b = map(int, input().split())
    n, m = map(int, input().split())
    place, heading = {}, {}
    for robot in range(1, n + 1):
        x, y, letter = input().split()
        place[robot] = complex(int(x), int(y))
        heading[robot] = {"N": 1j, "E": 1, "S": -1j, "W": -1}[letter]
    owner = {z: robot for robot, z in place.items()}
    for _ in range(m):
        robot, action, times = input().split()
        robot = int(robot)
        for _ in range(int(times)):
            if action != "F":
                heading[robot] *= 1j if action == "L" else -1j
                continue
            z = place[robot] + heading[robot]
            if not (1 <= z.real <= a and 1 <= z.imag <= b):
                return f"Robot {robot} crashes into the wall"
            if z in owner:
                return f"Robot {robot} crashes into robot {owner[z]}"
            owner[z] = owner.pop(place[robot])
            place[robot] = z
    return "OK"


print(main())
