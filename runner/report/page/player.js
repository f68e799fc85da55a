/// <reference path="board.js" />
"use strict";

/** In steps a second. */
const SPEEDS = [1, 3, 10, 30, 100, 1000];

/** Two boards of this many columns fit side by side on a phone. */
const NARROW_BOARD = 6;

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

/** One run: its title, board, caption and answer. */
class Pane {
  /**
   * @param {Trace} trace
   * @param {string} title
   * @param {string} tone
   */
  constructor(trace, title, tone) {
    this.run = new Run(trace);
    this.board = new Board(this.run);
    this.caption = element("p", "caption");
    this.element = element(
      "div",
      `pane ${tone}`,
      element(
        "h3",
        "",
        title,
        element("span", "answer", "answer ", element("b", "", trace.answer)),
      ),
      this.board.canvas,
      this.caption,
    );
  }

  /** @param {number} frame */
  seek(frame) {
    this.run.seek(frame);
    this.board.panned = false;
    this.caption.textContent = this.run.caption();
    this.board.canvas.setAttribute("aria-label", `The board after ${this.caption.textContent}`);
    this.element.classList.toggle("over", frame > this.run.last);
  }
}

/** The right run, beside the mistaken one if there is one, and the controls that move both. */
class Player {
  /**
   * @param {Playback} playback
   * @param {number} frame Where to begin.
   */
  constructor({ right, mistaken, parting }, frame) {
    this.panes = [new Pane(right, "By the rules", "good")];
    if (mistaken) this.panes.push(new Pane(mistaken, "With the mistake", "bad"));
    this.last = Math.max(...this.panes.map((pane) => pane.run.last));
    this.frame = 0;
    /** 0 until the width is known. */
    this.zoom = 0;
    this.zoomOut = button("Zoom out", () => this.zoomBy(1 / 2));
    this.zoomIn = button("Zoom in", () => this.zoomBy(2));
    this.zoomLevel = element("output", "counter");
    this.zoomer = element("div", "zoomer", this.zoomOut, this.zoomLevel, this.zoomIn);
    for (const { board } of this.panes) this.allowDragging(board);
    /** The pending animation frame, or 0 when paused. */
    this.request = 0;

    this.slider = element("input", {
      type: "range",
      min: "0",
      max: String(this.last),
      "aria-label": "Step",
    });
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    this.counter = element("span", "counter");
    this.counter.style.minWidth = `${2 * figures(this.last).length + 2}ch`;
    this.playButton = button("Play", () => this.toggle(), { class: "play" });
    this.speed = element(
      "select",
      { "aria-label": "Steps a second" },
      ...SPEEDS.map((speed) => element("option", { value: String(speed) }, `${speed}/s`)),
    );
    this.speed.value = String(
      SPEEDS.find((speed) => speed >= Math.max(3, this.last / 120)) ?? 1000,
    );
    this.element = element(
      "div",
      { class: "player card", role: "group", tabindex: "0", "aria-label": "Simulation" },
      element(
        "div",
        right.columns <= NARROW_BOARD ? "panes narrow" : "panes",
        ...this.panes.map((pane) => pane.element),
      ),
      this.controls(parting),
      this.footnotes(right, parting),
    );
    this.element.addEventListener("keydown", (event) => this.press(event));
    addEventListener("keydown", (event) => {
      const idle = event.target === document.body || event.target instanceof HTMLHeadingElement;
      if (idle && this.element.isConnected) this.overhear(event);
    });
    this.element.addEventListener("repaint", () => this.draw(1));
    // Fitting changes the height, which an observer may not do to what it is watching.
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.element);
    this.jump(frame);
  }

  /** @param {?number} parting */
  controls(parting) {
    /** @type {(label: string, sign: string, key: string) => HTMLElement} */
    const mover = (label, sign, key) =>
      button(sign, () => this.jump(this.target(key) ?? 0), {
        "aria-label": label,
        title: label,
        class: "step",
      });
    const track = element("div", "track", this.slider);
    if (parting !== null) {
      track.classList.add("parted");
      track.style.setProperty("--parting", String(parting / Math.max(this.last, 1)));
    }
    return element(
      "div",
      "controls",
      element(
        "div",
        "buttons",
        mover("First step", "«", "Home"),
        mover("Step back", "‹", "ArrowLeft"),
        this.playButton,
        mover("Step forward", "›", "ArrowRight"),
        mover("Last step", "»", "End"),
      ),
      track,
      this.counter,
      this.speed,
    );
  }

  /**
   * @param {Trace} trace
   * @param {?number} parting
   */
  footnotes({ legend, crashes }, parting) {
    const names = Object.keys(Tile);
    /** @type {(style: string, meaning: string) => HTMLElement} */
    const key = (style, meaning) => element("li", "", element("span", `swatch ${style}`), meaning);
    const crashing = crashes.length > 0 || this.panes.some(({ run }) => run.trace.crashes.length);
    return element(
      "div",
      "footnotes",
      element(
        "ul",
        "legend",
        ...legend.map(([tile, meaning]) => key(names[tile], meaning)),
        crashing && key("crash", "the run ends"),
        parting !== null && key("differs", "differs"),
      ),
      this.zoomer,
      parting !== null &&
        button(`The runs part at step ${figures(parting)}`, () => this.jump(parting), {
          class: "parting",
        }),
    );
  }

  /** @param {string} key */
  target(key) {
    const stride = Math.ceil(this.last / 10);
    return new Map([
      ["ArrowLeft", this.frame - 1],
      ["ArrowRight", this.frame + 1],
      ["PageUp", this.frame - stride],
      ["PageDown", this.frame + stride],
      ["Home", 0],
      ["End", this.last],
    ]).get(key);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target === this.speed) return;
    const target = this.target(event.key);
    const arrow = ARROWS.indexOf(event.key);
    // Left and Right step, unless the focus is on a zoomed board or on the buttons that zoom it.
    const onBoard = event.target instanceof Element && event.target.closest("canvas, .zoomer");
    if (this.zoom > 1 && arrow >= 0 && (onBoard || target === undefined)) {
      const stride = Math.ceil(this.panes[0].board.window.columns / 8);
      this.pan(HEADINGS[arrow][0] * stride, HEADINGS[arrow][1] * stride);
    } else if (target !== undefined) this.jump(target);
    else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) this.toggle();
    else return;
    event.preventDefault();
  }

  /**
   * A key that was pressed with nothing in focus. Past either end of the run, the page scrolls.
   * @param {KeyboardEvent} event
   */
  overhear(event) {
    const { top, bottom } = this.element.getBoundingClientRect();
    const inView = Math.min(bottom, innerHeight) - Math.max(top, 0);
    if (event.defaultPrevented || inView < Math.min(bottom - top, innerHeight) / 3) return;
    const target = /^Page|Left|Right/.test(event.key) ? this.target(event.key) : undefined;
    if (Math.max(0, Math.min(target ?? this.frame, this.last)) !== this.frame) this.press(event);
  }

  /**
   * @param {number} down In cells.
   * @param {number} right
   */
  pan(down, right) {
    for (const { board } of this.panes) board.pan(down, right);
    this.draw(1);
  }

  /** @param {Board} board */
  allowDragging(board) {
    const { canvas } = board;
    let held = { x: 0, y: 0 };
    canvas.addEventListener("pointerdown", (event) => {
      if (this.zoom > 1) canvas.setPointerCapture(event.pointerId);
      held = { x: event.x, y: event.y };
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const down = Math.round((held.y - event.y) / board.cellSize);
      const right = Math.round((held.x - event.x) / board.cellSize);
      held = { x: held.x - right * board.cellSize, y: held.y - down * board.cellSize };
      this.pan(down, right);
    });
  }

  /** @param {number} factor */
  zoomBy(factor) {
    if (factor > 1 && this.panes[0].board.cellSize >= LARGE_CELL) return;
    this.zoom = Math.max(1, this.zoom * factor);
    this.fit();
  }

  fit() {
    if (!this.element.isConnected) return;
    const { board } = this.panes[0];
    const fitAll = () => this.panes.forEach((p) => p.board.fit(p.element.clientWidth, this.zoom));
    if (this.zoom === 0) {
      this.zoom = 1;
      fitAll();
      if (board.isCrowded()) this.zoom = 2 ** Math.ceil(Math.log2(LABEL_ROOM / board.cellSize));
    }
    fitAll();
    for (const pane of this.panes) pane.board.canvas.tabIndex = this.zoom > 1 ? 0 : -1;
    this.zoomer.hidden = this.zoom === 1 && board.cellSize >= LARGE_CELL;
    this.zoomLevel.textContent = this.zoom > 1 ? `${this.zoom}×: drag or use the arrows` : "1×";
    // Not `disabled`, which would take the focus away.
    this.zoomOut.ariaDisabled = String(this.zoom === 1);
    this.zoomIn.ariaDisabled = String(board.cellSize >= LARGE_CELL);
    this.draw(1);
  }

  /** @param {number} progress */
  draw(progress) {
    this.panes.forEach(({ board, run }, side) =>
      board.draw(this.frame > run.last ? 1 : progress, this.panes[1 - side]?.run),
    );
  }

  /** @param {number} position A frame, or on the way to the next one. */
  show(position) {
    this.frame = Math.ceil(position);
    for (const pane of this.panes) pane.seek(this.frame);
    this.slider.value = String(this.frame);
    this.slider.setAttribute("aria-valuetext", this.panes[0].run.caption());
    this.counter.textContent = `${figures(this.frame)} / ${figures(this.last)}`;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.draw(still ? 1 : 1 - (this.frame - position));
  }

  /**
   * Pauses at `frame`.
   * @param {number} frame
   */
  jump(frame) {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.playButton.textContent = "Play";
    this.show(Math.max(0, Math.min(frame, this.last)));
  }

  toggle() {
    if (this.request) return this.jump(this.frame);
    let position = this.frame === this.last ? 0 : this.frame;
    let before = performance.now();
    /** @param {number} now */
    const advance = (now) => {
      // A hidden tab gets no animation frames, and should not skip ahead when it is shown again.
      position += (Math.max(0, Math.min(now - before, 250)) / 1000) * Number(this.speed.value);
      before = now;
      if (position >= this.last || !this.element.isConnected) return this.jump(this.last);
      this.show(position);
      this.request = requestAnimationFrame(advance);
    };
    this.playButton.textContent = "Pause";
    this.request = requestAnimationFrame(advance);
  }
}
