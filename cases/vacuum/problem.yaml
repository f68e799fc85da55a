name: Robot Vacuum
uuid: 366a6ed1-05e5-4d03-b282-1ecc035d048f
source: Baekjoon Online Judge, problem 14503
source_url: https://www.acmicpc.net/problem/14503
limits:
  memory: 512
validator_flags: case_sensitive
