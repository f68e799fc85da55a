# Mistake: counts a second only once the snake has survived it.
n = int(input())
fruit = {complex(*map(int, input().split())) for _ in range(int(input()))}
rotate = {}
for _ in range(int(input())):
    when, side = input().split()
    rotate[int(when)] = 1j if side == "L" else -1j

worm = [1 + 1j]
step = 1j
elapsed = 0
while True:
    head = worm[-1] + step
    if head in worm or not (0 < head.real <= n and 0 < head.imag <= n):
        break
    worm = worm + [head] if head in fruit else worm[1:] + [head]
    fruit.discard(head)
    elapsed += 1
    step *= rotate.get(elapsed, 1)
print(elapsed)
