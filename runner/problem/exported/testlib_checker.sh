#!/bin/sh
# Lets a judge call a checker that follows testlib's protocol by the ICPC one.
output=$3/submission_output
cat > "$output" || exit 1
sh "$(dirname "$0")/start" "$1" "$output" "$2" 2> "$3/judgemessage.txt"
status=$?
rm -f "$output"
case $status in
  0) exit 42 ;;
  1 | 2) exit 43 ;;
  *) exit 1 ;;
esac
