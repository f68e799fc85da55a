# Mistake: lists the headings anticlockwise to make turning easy, but the input's are clockwise.
DIRECTIONS = [(-1, 0), (0, -1), (1, 0), (0, 1)]


def clean(grid, row, col, facing):
    cleaned = set()
    while grid[row][col] == 0:
        cleaned.add((row, col))
        for turn in (1, 2, 3, 4):
            a, b = DIRECTIONS[(facing + turn) % 4]
            if grid[row + a][col + b] == 0 and (row + a, col + b) not in cleaned:
                row, col, facing = row + a, col + b, (facing + turn) % 4
                break
        else:
            row, col = row - a, col - b
    return len(cleaned)


height, width = map(int, input().split())
start = list(map(int, input().split()))
print(clean([list(map(int, input().split())) for _ in range(height)], *start))
