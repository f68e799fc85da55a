name: Snake
uuid: 2dffcec1-8197-4d2b-b142-3929daa2b38a
source: Baekjoon Online Judge, problem 3190
source_url: https://www.acmicpc.net/problem/3190
limits:
  memory: 128
validator_flags: case_sensitive
