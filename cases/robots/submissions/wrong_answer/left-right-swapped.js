// Mistake: the headings are listed anticlockwise, but R counts upwards.
const lines = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
const [A, B] = lines[0].split(" ").map(Number);
const [N, M] = lines[1].split(" ").map(Number);
const order = ["N", "W", "S", "E"];
const move = [[0, 1], [-1, 0], [0, -1], [1, 0]];
const taken = new Map();
const robots = lines.slice(2, 2 + N).map((line, i) => {
  const [x, y, d] = line.split(" ");
  taken.set(`${x},${y}`, i + 1);
  return { x: +x, y: +y, d: order.indexOf(d) };
});

let answer = "OK";
outer: for (const line of lines.slice(2 + N, 2 + N + M)) {
  const [id, type, count] = line.split(" ");
  const r = robots[id - 1];
  for (let i = 0; i < +count; i++) {
    if (type !== "F") {
      r.d = (r.d + (type === "R" ? 1 : 3)) % 4;
      continue;
    }
    taken.delete(`${r.x},${r.y}`);
    r.x += move[r.d][0];
    r.y += move[r.d][1];
    const key = `${r.x},${r.y}`;
    if (r.x < 1 || r.y < 1 || r.x > A || r.y > B) answer = `Robot ${id} crashes into the wall`;
    else if (taken.has(key)) answer = `Robot ${id} crashes into robot ${taken.get(key)}`;
    if (answer !== "OK") break outer;
    taken.set(key, id);
  }
}
console.log(answer);
