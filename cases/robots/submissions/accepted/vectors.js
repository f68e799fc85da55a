// A heading is a vector, which a turn rotates.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
let at = 0;
const word = () => words[at++];
const number = () => Number(word());

function solve() {
  const [a, b, n, m] = [number(), number(), number(), number()];
  const vectors = { N: [0, 1], E: [1, 0], S: [0, -1], W: [-1, 0] };
  const robots = [];
  for (let id = 1; id <= n; id++) robots.push({ id, x: number(), y: number(), v: vectors[word()] });
  for (let i = 0; i < m; i++) {
    const robot = robots[number() - 1];
    const action = word();
    for (let left = number(); left > 0; left--) {
      const [dx, dy] = robot.v;
      if (action === "L") robot.v = [-dy, dx];
      else if (action === "R") robot.v = [dy, -dx];
      else {
        const x = robot.x + dx, y = robot.y + dy;
        if (x < 1 || x > a || y < 1 || y > b) return `Robot ${robot.id} crashes into the wall`;
        const other = robots.find((r) => r.x === x && r.y === y);
        if (other) return `Robot ${robot.id} crashes into robot ${other.id}`;
        robot.x = x;
        robot.y = y;
      }
    }
  }
  return "OK";
}

console.log(solve());
