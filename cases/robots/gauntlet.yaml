version: 1
time_limit: 2
compare: lines
language_allowances: true

# Every submission is model-written. The first line of a wrong one says what its mistake is.
verdicts:
  accepted/Robots.java: AC
  accepted/complex_plane.py: AC
  accepted/grid.cpp: AC
  accepted/vectors.js: AC
  wrong_answer/axes-swapped.cpp: WA
  wrong_answer/board-too-large.py: WA
  wrong_answer/board-too-small.cpp: WA
  wrong_answer/crash-roles-swapped.c: WA
  wrong_answer/every-crash-printed.py: WA
  wrong_answer/hundredth-robot-unseen.cpp: WA
  wrong_answer/jumps-over-robots.cpp: WA
  wrong_answer/last-crash-reported.cpp: WA
  wrong_answer/left-right-swapped.js: WA
  wrong_answer/lowest-number-hit.py: WA
  wrong_answer/misspelled-output.py: WA
  wrong_answer/moved-robot-id.py: WA
  wrong_answer/moves-modulo-four.c: WA
  wrong_answer/negative-remainder.c: WA
  wrong_answer/new-cell-not-marked.py: WA
  wrong_answer/ok-after-crash.py: WA
  wrong_answer/ok-never-printed.c: WA
  wrong_answer/old-cell-not-cleared.c: WA
  wrong_answer/robots-from-zero.py: WA
  wrong_answer/turn-erases-robot.c: WA
  wrong_answer/turns-once.py: WA
  wrong_answer/victim-from-zero.py: WA
  wrong_answer/wall-before-robot.py: WA
  wrong_answer/y-axis-flipped.cpp: WA
  time_limit_exceeded/endless-left-turn.c: TLE
  run_time_error/ShortBoard.java: RE
  run_time_error/short-robot-list.py: RE
