#!/bin/sh
# Lets a judge call a checker that follows testlib's protocol by the ICPC one.
output=$3/submission_output
cat > "$output" || exit 1
sh "$(dirname "$0")/start" "$1" "$output" "$2" 2> "$3/judgemessage.txt"
status=$?
rm -f "$output"
# Python, Java and Node exit with 1 after an uncaught exception, which is no wrong answer.
if [ $status -ne 0 ] && grep -qE 'Traceback \(most recent call last\)|Exception in thread|^    at ' \
  "$3/judgemessage.txt"; then
  exit 1
fi
case $status in
  0) exit 42 ;;
  1 | 2) exit 43 ;;
  *) exit 1 ;;
esac
