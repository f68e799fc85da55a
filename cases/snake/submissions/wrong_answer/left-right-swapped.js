// Mistake: rotates as on a graph, where y grows upwards, but rows grow downwards.
const tokens = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/);
const take = () => tokens.shift();
const N = +take();
const board = Array.from({ length: N + 1 }, () => Array(N + 1).fill(0));
for (let k = +take(); k > 0; k--) board[+take()][+take()] = 1;
const turns = {};
for (let l = +take(); l > 0; l--) turns[take()] = take();

const snake = [{ x: 1, y: 1 }];
board[1][1] = 2;
let [dx, dy, time] = [1, 0, 0];
for (;;) {
  time++;
  const x = snake[0].x + dx;
  const y = snake[0].y + dy;
  if (x < 1 || y < 1 || x > N || y > N || board[y][x] === 2) break;
  if (board[y][x] === 0) {
    const tail = snake.pop();
    board[tail.y][tail.x] = 0;
  }
  snake.unshift({ x, y });
  board[y][x] = 2;
  if (turns[time] === "L") [dx, dy] = [-dy, dx];
  if (turns[time] === "D") [dx, dy] = [dy, -dx];
}
console.log(time);
