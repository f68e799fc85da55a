// The room is one flat array, so a heading is an offset into it.
const [, m, r, c, d, ...room] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const offsets = [-m, 1, m, -1];
let at = r * m + c;
let heading = d;
while (room[at] !== 1) {
  room[at] = 2;
  const sides = [3, 2, 1, 0].map((turn) => (heading + turn) % 4);
  const dirty = sides.find((side) => room[at + offsets[side]] === 0);
  if (dirty === undefined) {
    at -= offsets[heading];
  } else {
    heading = dirty;
    at += offsets[heading];
  }
}
console.log(room.filter((cell) => cell === 2).length);
