# Mistake: cells count from 1, but range(1, n) stops short of n.
class Snake:
    def __init__(self):
        self.cells = [(1, 1)]
        self.step = (0, 1)

    def next_cell(self):
        return tuple(a + b for a, b in zip(self.cells[-1], self.step))

    def turn(self, side):
        down, right = self.step
        self.step = {"D": (right, -down), "L": (-right, down)}.get(side, self.step)


n = int(input())
apples = set(tuple(map(int, input().split())) for _ in range(int(input())))
turns = {int(x): side for x, side in (input().split() for _ in range(int(input())))}
snake = Snake()
second = 1
while all(v in range(1, n) for v in snake.next_cell()) and snake.next_cell() not in snake.cells:
    snake.cells.append(snake.next_cell())
    if snake.cells[-1] in apples:
        apples.remove(snake.cells[-1])
    else:
        snake.cells.pop(0)
    snake.turn(turns.get(second))
    second += 1
print(second)
