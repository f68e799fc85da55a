# Mistake: prints the list index of the robot that was hit, which is its number less one.
class Robot:
    def __init__(self, x, y, heading):
        self.cell = (int(x), int(y))
        self.heading = "NESW".index(heading)

    def ahead(self):
        dx, dy = ((0, 1), (1, 0), (0, -1), (-1, 0))[self.heading]
        return self.cell[0] + dx, self.cell[1] + dy


def simulate():
    width, height = map(int, input().split())
    count, orders = map(int, input().split())
    robots = [Robot(*input().split()) for _ in range(count)]
    for _ in range(orders):
        number, order, times = input().split()
        robot = robots[int(number) - 1]
        for _ in range(int(times)):
            if order in "LR":
                robot.heading = (robot.heading + (1 if order == "R" else -1)) % 4
                continue
            x, y = robot.ahead()
            if x < 1 or x > width or y < 1 or y > height:
                return f"Robot {number} crashes into the wall"
            for index, other in enumerate(robots):
                if other.cell == (x, y):
                    return f"Robot {number} crashes into robot {index}"
            robot.cell = (x, y)
    return "OK"


print(simulate())
