#!/bin/sh
# Lets a judge call a checker that follows testlib's protocol by the ICPC one.
output=$3/submission_output
message=$3/judgemessage.txt
cat > "$output" || exit 1
trap 'rm -f "$output"' EXIT
sh "$(dirname "$0")/start" "$1" "$output" "$2" 2> "$message"
status=$?

# Whether the checker said this itself, and did not only quote the output.
said() { grep -qE "$1" "$message" && ! grep -qE "$1" "$output"; }

said '^partially correct' && exit 43
[ $status -eq 0 ] && exit 42
said '[Aa]ssertion' && exit 43
# Python, Java and Node exit with 1 after an uncaught exception, which is no wrong answer.
said 'Traceback \(most recent call last\)|Exception in thread|^    at ' && exit 1
case $status in
  1 | 2 | 7) exit 43 ;;
  *) exit 1 ;;
esac
