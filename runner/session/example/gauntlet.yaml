# This file is optional, and so is each key. The values shown are the defaults.
version: 1

# time_limit: 2               # seconds of CPU time
# memory_limit: 256           # MiB
# language_allowances: true   # slower languages get more of both
# reference_time_limit: 10    # seconds

# compare: lines              # or tokens, or exact
# tolerance: 1e-6             # numbers match within this, absolute or relative

# These are found by their names, in this folder and in any language:
#   checker.py     for several right answers: gets the files INPUT OUTPUT ANSWER, exits 0 or 1
#   validator.py   for rules that input.format cannot say: reads an input, exits 0 if it is legal
#   generator.py   gets a seed, prints an input
#   tests/1.in     with tests/1.ans, a case for `gauntlet grade`
