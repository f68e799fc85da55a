"""The trusted solution. It may be slow, as long as it is plainly right.

To use another language, replace this file with reference.cpp, reference.java or the like.
"""

from itertools import accumulate

count = int(input())
numbers = [int(word) for word in input().split()]
print(max(max(accumulate(numbers[start:])) for start in range(count)))
