// Plays one straight leg for each turn, and a last leg that has no end.
const lines = require("fs").readFileSync(0, "utf8").trim().split("\n").map((line) => line.trim());
const n = Number(lines[0]);
const k = Number(lines[1]);
const apples = new Set(lines.slice(2, 2 + k));
const legs = [...lines.slice(3 + k).map((line) => line.split(" ")), [Infinity, "L"]];

function play() {
  const body = ["1 1"];
  let [row, column, down, right, second] = [1, 1, 0, 1, 0];
  for (const [until, side] of legs) {
    while (second < Number(until)) {
      second++;
      row += down;
      column += right;
      const head = `${row} ${column}`;
      if (Math.min(row, column) < 1 || Math.max(row, column) > n || body.includes(head)) return second;
      body.push(head);
      if (!apples.delete(head)) body.shift();
    }
    [down, right] = side === "D" ? [right, -down] : [-right, down];
  }
}

console.log(play());
