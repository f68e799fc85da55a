name: Robots
uuid: 34594f97-31da-4b27-a63d-11f91ed918dd
source: Baekjoon Online Judge, problem 2174
source_url: https://www.acmicpc.net/problem/2174
limits:
  memory: 128
validator_flags: case_sensitive
