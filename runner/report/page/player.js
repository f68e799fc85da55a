/// <reference path="board.js" />
"use strict";

/** In steps a second. */
const SPEEDS = [1, 3, 10, 30, 100, 1000];

/** Two boards of this many columns fit side by side on a phone. */
const NARROW_BOARD = 6;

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
    this.caption.textContent = this.run.caption();
    this.board.canvas.setAttribute("aria-label", `The board after ${this.caption.textContent}`);
    this.element.classList.toggle("over", frame > this.run.last);
  }
}

/** The right run, beside the mistaken one if there is one, and the controls that move both. */
class Player {
  /**
   * @param {Playback} playback
   * @param {number} frame Where to begin, unless the two runs part somewhere.
   */
  constructor({ right, mistaken, parting }, frame) {
    this.panes = [new Pane(right, "By the rules", "good")];
    if (mistaken) this.panes.push(new Pane(mistaken, "With the mistake", "bad"));
    this.last = Math.max(...this.panes.map((pane) => pane.run.last));
    this.frame = 0;
    this.zoomed = false;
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
    this.element.addEventListener("repaint", () => this.draw(1));
    // Fitting changes the height, which an observer may not do to what it is watching.
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.element);
    this.jump(parting ?? frame);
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
  footnotes({ legend, rows, columns, crashes }, parting) {
    const names = Object.keys(Tile);
    /** @type {(style: string, meaning: string) => HTMLElement} */
    const key = (style, meaning) => element("li", "", element("span", `swatch ${style}`), meaning);
    const crashing = crashes.length > 0 || this.panes.some(({ run }) => run.trace.crashes.length);
    const zoom = button(
      "Zoom in",
      () => {
        this.zoomed = !this.zoomed;
        zoom.setAttribute("aria-pressed", String(this.zoomed));
        this.fit();
      },
      { "aria-pressed": "false" },
    );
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
      Math.max(rows, columns) > ZOOMED_SIDE && zoom,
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
      ["PageDown", this.frame - stride],
      ["PageUp", this.frame + stride],
      ["Home", 0],
      ["End", this.last],
    ]).get(key);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target === this.speed) return;
    const target = this.target(event.key);
    if (target !== undefined) this.jump(target);
    else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) this.toggle();
    else return;
    event.preventDefault();
  }

  fit() {
    for (const pane of this.panes) pane.board.fit(pane.element.clientWidth, this.zoomed);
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
