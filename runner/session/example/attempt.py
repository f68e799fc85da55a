"""A faster solution with a bug, for `gauntlet fuzz` to find. It is no part of the problem."""

input()
best = ending_here = 0
for word in input().split():
    ending_here = max(ending_here, 0) + int(word)
    best = max(best, ending_here)
print(best)
