// Mistake: counts a cell when it moves onto it, so the first is left out.
const input = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
let [y, x, dir] = input[1].split(" ").map(Number);
const area = input.slice(2).map((line) => line.split(" ").map(Number));
const dy = [-1, 0, 1, 0];
const dx = [0, 1, 0, -1];

let result = 0;
area[y][x] = 2;
while (area[y][x] !== 1) {
  let moved = false;
  for (let i = 0; i < 4 && !moved; i++) {
    dir = (dir + 3) % 4;
    moved = area[y + dy[dir]][x + dx[dir]] === 0;
  }
  y += moved ? dy[dir] : -dy[dir];
  x += moved ? dx[dir] : -dx[dir];
  if (moved) {
    area[y][x] = 2;
    result++;
  }
}
console.log(result);
