version: 1
time_limit: 2
compare: lines
language_allowances: true

# Every submission is model-written. The first line of a wrong one says what its mistake is.
verdicts:
  accepted/Vacuum.java: AC
  accepted/flat.js: AC
  accepted/loop.cpp: AC
  accepted/sets.py: AC
  wrong_answer/ahead-never-checked.py: WA
  wrong_answer/backs-forward.c: WA
  wrong_answer/backs-through-walls.py: WA
  wrong_answer/cleans-all-reachable.cpp: WA
  wrong_answer/debug-output.cpp: WA
  wrong_answer/east-west-swapped.py: WA
  wrong_answer/gives-up-reversing.py: WA
  wrong_answer/heading-not-updated.py: WA
  wrong_answer/looks-before-turning.py: WA
  wrong_answer/moves-capped.c: WA
  wrong_answer/never-backs-up.cpp: WA
  wrong_answer/order-in-a-byte.cpp: WA
  wrong_answer/reverse-counted.c: WA
  wrong_answer/start-is-wall.cpp: WA
  wrong_answer/start-left-dirty.py: WA
  wrong_answer/start-not-counted.js: WA
  wrong_answer/turns-right.c: WA
  wrong_answer/y-axis-flipped.cpp: WA
  time_limit_exceeded/spins-when-boxed-in.c: TLE
  run_time_error/ShortRoom.java: RE
  run_time_error/recursion-limit.py: RE
  run_time_error/rows-by-columns.cpp: RE
  run_time_error/turns-when-backing.py: RE
