/// <reference path="run.js" />
"use strict";

/** In CSS pixels: zooming in ends with cells this large, and a number needs this much room. */
const LARGE_CELL = 24;
const LABEL_ROOM = 16;
/** In CSS pixels: above and to the left for the axes, and opposite them for a crash's mark. */
const AXIS_MARGIN = 28;
const FAR_MARGIN = 14;

/** @type {Map<string, string>} */
const knownStyles = new Map();

/**
 * A variable of the style sheets. It is remembered, as asking in mid-play would restyle the page.
 * @param {string} name
 */
function styleNamed(name) {
  const root = document.documentElement;
  const key = `${root.className} ${name}`;
  const value = knownStyles.get(key) ?? getComputedStyle(root).getPropertyValue(`--${name}`);
  knownStyles.set(key, value);
  return value;
}

/** Draws a run on a canvas. Below `draw`, a cell is one unit and cell (0, 0) is at the origin. */
class Board {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.canvas = element("canvas", { role: "img" });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.window = { row: 0, column: 0, rows: run.trace.rows, columns: run.trace.columns };
    /** In CSS pixels. */
    this.cellSize = 1;
    /** Whether the user has moved the window, so that it stays until the next step. */
    this.panned = false;
  }

  /**
   * @param {number} room The width on offer, in CSS pixels.
   * @param {number} zoom 1 shows the whole board.
   */
  fit(room, zoom) {
    const { rows, columns } = this.run.trace;
    const margins = AXIS_MARGIN + FAR_MARGIN;
    const widest = Math.max(room - margins, 1);
    const tallest = rows > 20 ? Math.max(widest, 400) : Math.min(220 + 10 * rows, 400);
    const size = zoom * Math.min(68, widest / columns, tallest / rows);
    this.cellSize = size >= LARGE_CELL ? Math.floor(size) : size;
    this.window.rows = Math.min(rows, Math.max(1, Math.floor(tallest / this.cellSize + 0.01)));
    this.window.columns = Math.min(columns, Math.max(1, Math.floor(widest / this.cellSize + 0.01)));
    this.canvas.classList.toggle("zoomed", zoom > 1);
    this.panned = false;
    const width = Math.ceil(this.window.columns * this.cellSize + margins);
    const height = Math.ceil(this.window.rows * this.cellSize + margins);
    this.canvas.style.width = `${width}px`;
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
  }

  /** Whether many of the numbered actors are too close for their numbers to be read. */
  isCrowded() {
    const cells = [...this.run.looks.keys()]
      .filter((cell) => tileOf(this.run.looks[cell]) === Tile.actor)
      .map((cell) => this.run.cellAt(cell));
    /** @type {(a: Cell, b: Cell) => boolean} */
    const overlap = (a, b) =>
      a !== b && Math.hypot(a.row - b.row, a.column - b.column) * this.cellSize < LABEL_ROOM - 3;
    return cells.filter((a) => cells.some((b) => overlap(a, b))).length > cells.length / 4;
  }

  /**
   * @param {number} down In cells.
   * @param {number} right
   */
  pan(down, right) {
    const { window: view, run } = this;
    view.row = Math.max(0, Math.min(view.row + down, run.trace.rows - view.rows));
    view.column = Math.max(0, Math.min(view.column + right, run.trace.columns - view.columns));
    this.panned = true;
  }

  /** Moves the window only when the actor comes near its edge, so that the picture stays calm. */
  follow() {
    const actor = this.run.cellAt(this.run.steps[this.run.at].actor);
    /** @type {(first: number, focus: number, shown: number, size: number) => number} */
    const moved = (first, focus, shown, size) => {
      const wellInside = focus >= first + 2 && focus < first + shown - 2;
      return Math.max(0, Math.min(wellInside ? first : focus - (shown >> 1), size - shown));
    };
    const {
      window: view,
      run: { trace },
    } = this;
    view.row = moved(view.row, actor.row, view.rows, trace.rows);
    view.column = moved(view.column, actor.column, view.columns, trace.columns);
  }

  /**
   * @param {number} progress How far the actor has come in this step, from 0 to 1.
   * @param {Run} [rival] Cells that differ from this run's are ringed.
   */
  draw(progress, rival) {
    const { pen, run, window: view } = this;
    if (!this.panned) this.follow();
    pen.resetTransform();
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(AXIS_MARGIN, AXIS_MARGIN);
    pen.scale(this.cellSize, this.cellSize);
    pen.translate(-view.column, -view.row);
    pen.lineCap = pen.lineJoin = "round";
    pen.textAlign = "center";
    pen.textBaseline = "middle";

    /** @type {number[][]} The cells in view that hold each tile. */
    const cells = Object.values(Tile).map(() => []);
    const differing = [];
    if (rival?.trace.columns !== run.trace.columns) rival = undefined;
    for (let row = view.row; row < view.row + view.rows; ++row) {
      const first = row * run.trace.columns + view.column;
      for (let cell = first; cell < first + view.columns; ++cell) {
        const tile = tileOf(run.looks[cell]);
        if (tile !== Tile.empty) cells[tile].push(cell);
        if (tile === Tile.actor) cells[floorOf(run.looks[cell])].push(cell);
        if (rival && tile !== tileOf(rival.looks[cell])) differing.push(cell);
      }
    }
    this.drawFloor(cells);
    this.drawAxes();
    this.drawRings(differing);
    this.drawItems(cells[Tile.item]);
    const arriving = this.positionOf(run.steps[run.at].actor, progress);
    this.drawTrail(cells[Tile.trail], arriving);
    // The one who acts is drawn last, on top of any neighbour.
    const { actor } = run.steps[run.at];
    for (const cell of cells[Tile.actor].sort((a, b) => Number(a === actor) - Number(b === actor))) {
      this.drawActor(this.positionOf(cell, progress), run.looks[cell]);
    }
    if (this.cellSize < 10 || labelOf(run.looks[actor]) > 0) this.drawHalo(arriving);
    const crash = run.crash();
    if (crash && progress === 1) this.drawCrash(crash);
  }

  /**
   * @param {number} cell
   * @param {number} progress
   */
  positionOf(cell, progress) {
    const step = this.run.steps[this.run.at];
    const to = this.run.cellAt(cell);
    const from = this.run.cellAt(cell === step.actor ? step.from : cell);
    return {
      row: from.row + (to.row - from.row) * progress,
      column: from.column + (to.column - from.column) * progress,
    };
  }

  /**
   * @param {string} colour
   * @param {number} width In cells, or 0 to fill the shape.
   * @param {() => void} outline
   */
  paint(colour, width, outline) {
    const { pen } = this;
    pen.beginPath();
    outline();
    pen.fillStyle = pen.strokeStyle = styleNamed(colour);
    pen.lineWidth = width;
    if (width > 0) pen.stroke();
    else pen.fill();
  }

  /**
   * @param {Cell} cell
   * @param {number} radius
   */
  circle({ row, column }, radius) {
    this.pen.moveTo(column + 0.5 + radius, row + 0.5);
    this.pen.arc(column + 0.5, row + 0.5, radius, 0, 2 * Math.PI);
  }

  /**
   * @param {Cell} from
   * @param {Cell} to
   */
  line(from, to) {
    this.pen.moveTo(from.column + 0.5, from.row + 0.5);
    this.pen.lineTo(to.column + 0.5, to.row + 0.5);
  }

  /**
   * @param {string} text
   * @param {Cell} cell
   * @param {number} pixels
   * @param {string} colour
   */
  write(text, { row, column }, pixels, colour) {
    const { pen } = this;
    pen.save();
    pen.translate(column + 0.5, row + 0.5);
    pen.scale(1 / this.cellSize, 1 / this.cellSize);
    pen.font = `600 ${pixels}px ${styleNamed("sans")}`;
    pen.fillStyle = styleNamed(colour);
    pen.fillText(text, 0, 0.5);
    pen.restore();
  }

  /** @param {number[][]} cells */
  drawFloor(cells) {
    const {
      pen,
      run,
      window: { row, column, rows, columns },
    } = this;
    const pixel = 1 / this.cellSize;
    /** @param {number} cell */
    const square = (cell) => pen.rect(run.cellAt(cell).column, run.cellAt(cell).row, 1, 1);
    this.paint("tile-empty", 0, () => pen.rect(column, row, columns, rows));
    this.paint("tile-visited", 0, () => cells[Tile.visited].forEach(square));
    this.paint("tile-wall", 0, () => cells[Tile.wall].forEach(square));
    if (this.cellSize >= 8) {
      this.paint("board-grid", 0, () => {
        for (let r = row + 1; r < row + rows; ++r) pen.rect(column, r, columns, pixel);
        for (let c = column + 1; c < column + columns; ++c) pen.rect(c, row, pixel, rows);
      });
    }
    // An edge is left out where the board goes on beyond the window.
    this.paint("board-edge", 0, () => {
      if (row === 0) pen.rect(column, row - pixel, columns, pixel);
      if (column === 0) pen.rect(column - pixel, row, pixel, rows);
      if (row + rows === run.trace.rows) pen.rect(column, row + rows, columns, pixel);
      if (column + columns === run.trace.columns) pen.rect(column + columns, row, pixel, rows);
    });
  }

  drawAxes() {
    const {
      window: view,
      run: { trace },
      cellSize,
    } = this;
    const every = [1, 2, 5, 10, 20].find((stride) => stride * cellSize >= 22) ?? 50;
    const outside = 0.5 + 15 / cellSize;
    /** @type {(axis: number[], position: number, cell: Cell) => void} */
    const mark = ([first, step], position, cell) => {
      const number = first + step * position;
      if (number % every === 0) this.write(String(number), cell, 11, "quiet");
    };
    for (let row = view.row; row < view.row + view.rows; ++row) {
      mark(trace.rowAxis, row, { row, column: view.column - outside });
    }
    for (let column = view.column; column < view.column + view.columns; ++column) {
      mark(trace.columnAxis, column, { row: view.row - outside, column });
    }
  }

  /** @param {number[]} cells */
  drawRings(cells) {
    this.paint("board-differs", 2 / Math.max(this.cellSize, 12), () => {
      for (const { row, column } of cells.map((cell) => this.run.cellAt(cell))) {
        this.pen.rect(column + 0.06, row + 0.06, 0.9, 0.9);
      }
    });
  }

  /** @param {number[]} cells */
  drawItems(cells) {
    const radius = this.cellSize < 10 ? 0.45 : 0.22;
    this.paint("tile-item", 0, () => cells.forEach((c) => this.circle(this.run.cellAt(c), radius)));
  }

  /**
   * @param {number[]} cells
   * @param {Cell} arriving Where the actor is, on its way to its cell.
   */
  drawTrail(cells, arriving) {
    const { run } = this;
    this.paint("tile-trail", this.cellSize < 10 ? 0.8 : 0.52, () => {
      for (const index of cells) {
        const cell = run.cellAt(index);
        const look = run.looks[index];
        const [down, right] = labelOf(look) ? HEADINGS[headingOf(look)] : [0, 0];
        const next = { row: cell.row + down, column: cell.column + right };
        this.line(cell, index === run.steps[run.at].from ? arriving : next);
      }
    });
  }

  /**
   * @param {Cell} cell
   * @param {number} look
   */
  drawActor(cell, look) {
    const { pen } = this;
    const label = labelOf(look);
    pen.save();
    pen.translate(cell.column + 0.5, cell.row + 0.5);
    pen.rotate((headingOf(look) * Math.PI) / 2);
    // A numbered actor outgrows a small cell, so that its number can be read.
    const least = label > 0 ? LABEL_ROOM / 0.66 : Math.min(this.cellSize * 1.5, 10);
    const size = Math.max(this.cellSize, least);
    pen.scale(size / this.cellSize, size / this.cellSize);
    // A drop, whose point is the heading.
    this.paint("tile-actor", 0, () => {
      pen.arc(0, 0, 0.33, -Math.PI / 4, (Math.PI * 5) / 4);
      pen.lineTo(0, -0.47);
    });
    if (label === 0 && this.cellSize >= 14) {
      this.paint("surface", 0.07, () => {
        pen.moveTo(-0.13, 0.04);
        pen.lineTo(0, -0.1);
        pen.lineTo(0.13, 0.04);
      });
    }
    pen.restore();
    if (label > 0) this.write(String(label), cell, size * (label < 100 ? 0.41 : 0.32), "surface");
  }

  /** @param {Cell} cell */
  drawHalo(cell) {
    this.paint("tile-actor", 1.5 / this.cellSize, () => this.circle(cell, Math.max(0.52, 12 / this.cellSize)));
  }

  /** @param {Cell} crash */
  drawCrash(crash) {
    const { trace, steps, at } = this.run;
    // It sits on the edge that the actor ran into, which leaves both cells in view.
    const actor = this.run.cellAt(steps[at].actor);
    const beside = Math.abs(actor.row - crash.row) + Math.abs(actor.column - crash.column) === 1;
    const row = beside
      ? (actor.row + crash.row) / 2
      : Math.max(-0.5, Math.min(crash.row, trace.rows - 0.5));
    const column = beside
      ? (actor.column + crash.column) / 2
      : Math.max(-0.5, Math.min(crash.column, trace.columns - 0.5));
    const radius = Math.max(0.2, (beside && labelOf(this.run.looks[steps[at].actor]) ? 4 : 7) / this.cellSize);
    const arm = radius * 0.4;
    this.paint("bad", 0, () => this.circle({ row, column }, radius));
    this.paint("surface", radius * 0.25, () => {
      this.line({ row: row - arm, column: column - arm }, { row: row + arm, column: column + arm });
      this.line({ row: row - arm, column: column + arm }, { row: row + arm, column: column - arm });
    });
  }
}
