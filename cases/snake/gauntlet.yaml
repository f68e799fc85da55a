version: 1
time_limit: 1
compare: lines
language_allowances: true

# Every submission is model-written. The first line of a wrong one says what its mistake is.
verdicts:
  accepted/Snake.java: AC
  accepted/deque.cpp: AC
  accepted/legs.js: AC
  accepted/timestamps.py: AC
  wrong_answer/apple-stays.py: WA
  wrong_answer/apples-shifted.c: WA
  wrong_answer/board-too-large.cpp: WA
  wrong_answer/board-too-small.py: WA
  wrong_answer/body-ignored.cpp: WA
  wrong_answer/clock-capped.c: WA
  wrong_answer/hundredth-turn-lost.cpp: WA
  wrong_answer/last-second-not-counted.py: WA
  wrong_answer/left-right-swapped.js: WA
  wrong_answer/reads-a-file.cpp: WA
  wrong_answer/row-column-swapped.cpp: WA
  wrong_answer/short-ring.c: WA
  wrong_answer/start-not-body.cpp: WA
  wrong_answer/starts-downward.py: WA
  wrong_answer/stops-after-last-turn.c: WA
  wrong_answer/tail-moves-first.py: WA
  wrong_answer/tail-not-cleared.py: WA
  wrong_answer/turn-early.cpp: WA
  wrong_answer/turn-late.py: WA
  wrong_answer/turn-times-as-durations.py: WA
  wrong_answer/turns-sorted-as-text.py: WA
  time_limit_exceeded/no-top-wall.c: TLE
  run_time_error/ReadBeforeBounds.java: RE
  run_time_error/ShortTurnTable.java: RE
  run_time_error/no-turns-left.py: RE
