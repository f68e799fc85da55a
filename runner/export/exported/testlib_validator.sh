#!/bin/sh
# Lets a judge call an input validator that follows testlib's protocol by the ICPC one.
sh "$(dirname "$0")/start" "$@" && exit 42
exit 43
