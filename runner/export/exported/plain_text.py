#!/usr/bin/env python3
"""Stands in for an input validator: it exits with 42 if standard input is text, else with 43.

It knows nothing of the problem's bounds.
"""

import re
import sys

if re.search(rb"[\x00-\x08\x0e-\x1f\x7f]", sys.stdin.buffer.read()):
    print("the input holds a control character", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
