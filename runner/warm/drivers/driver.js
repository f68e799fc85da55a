// Runs a CommonJS program again and again in one Node process, which cannot fork.
//
// Usage: driver.js SCRIPT. The protocol is in ../driver.hpp.
//
// Each run loads the program's modules anew, and is over when the event loop has nothing left to
// do. Whatever it changed in the shared objects is then put back. A new `vm` context would isolate
// more, but it takes longer to make than most runs, and slows every use of a global.

"use strict";

const fs = require("fs");
const Module = require("module");
const path = require("path");
const { Readable } = require("stream");
const util = require("util");
const vm = require("vm");

const [INPUT, OUTPUT, ERRORS, REQUESTS, REPLIES] = [0, 1, 2, 4, 5];
const script = process.argv[2];
const { setImmediate, clearImmediate, clearTimeout } = globalThis;
const quit = process.exit.bind(process);

/** Thrown to unwind a program that has asked to exit. */
const EXIT = Symbol("exit");

/** One run of the program. */
class Run {
  /** @type {(() => void)[]} Each cancels something that would keep the run going. */
  cancellers = [];
  /** @type {Readable | undefined} */
  stdin;
  /** @type {{status: number, printed: number} | undefined} */
  ending;
  isEnding = false;

  /** The first ending counts, and nothing that is printed after it. */
  end() {
    if (!this.isEnding) {
      this.isEnding = true;
      try {
        process.emit("exit", Number(process.exitCode ?? 0));
      } catch (thrown) {
        if (thrown !== EXIT) process.exitCode = 1;
      }
    }
    this.ending ??= {
      status: Number(process.exitCode ?? 0) & 0xff,
      printed: fs.fstatSync(OUTPUT).size,
    };
    for (const cancel of this.cancellers.splice(0)) cancel();
    return this.ending;
  }

  openInput() {
    const stream = new Readable({
      read: (size) => {
        // Later, as from a file: a program may add its listeners after the stream starts.
        setImmediate(() => {
          if (stream.destroyed) return;
          const piece = Buffer.allocUnsafe(size);
          const count = fs.readSync(INPUT, piece, 0, size, null);
          stream.push(count > 0 ? piece.subarray(0, count) : null);
        });
      },
      highWaterMark: 64 * 1024,
    });
    this.cancellers.push(() => stream.removeAllListeners().destroy());
    return Object.assign(stream, { fd: INPUT });
  }
}

let run = new Run();
const request = Buffer.alloc(4096);

/** @param {string} line */
function reply(line) {
  fs.writeSync(REPLIES, `${line}\n`);
}

/**
 * Returns a function that makes the object's own properties what they are now.
 * @param {object} object
 */
function snapshot(object) {
  /** @type {any} */
  const live = object;
  const keys = Reflect.ownKeys(object);
  const saved = keys.map((key) => Object.getOwnPropertyDescriptor(object, key) ?? {});
  const known = new Set(keys);
  // Asking for a descriptor is slow, but reading an accessor may load a whole module.
  const isIntact = (/** @type {string | symbol} */ key, /** @type {PropertyDescriptor} */ was) =>
    was.get ? Object.getOwnPropertyDescriptor(object, key)?.get === was.get : Object.is(live[key], was.value);
  return () => {
    let wasChanged = false;
    for (let index = 0; index < keys.length; index++) {
      if (isIntact(keys[index], saved[index])) continue;
      Reflect.defineProperty(object, keys[index], saved[index]);
      wasChanged = true;
    }
    const present = Reflect.ownKeys(object);
    if (!wasChanged && present.length === keys.length) return;
    for (const key of present) {
      if (!known.has(key)) Reflect.deleteProperty(object, key);
    }
  };
}

/**
 * Makes a timer that the program sets end with its run.
 * @param {"setTimeout" | "setInterval" | "setImmediate"} name
 * @param {(timer: any) => void} clear
 */
function trackTimers(name, clear) {
  /** @type {any} */
  const set = globalThis[name];
  const tracked = (/** @type {unknown[]} */ ...parts) => {
    const timer = set(...parts);
    if (run.ending) clear(timer);
    else run.cancellers.push(() => clear(timer));
    return timer;
  };
  Object.defineProperty(tracked, util.promisify.custom, { value: set[util.promisify.custom] });
  Object.assign(globalThis, { [name]: tracked });
}

function standInForProcess() {
  process.exit = (status) => {
    if (status !== undefined) process.exitCode = status ?? undefined;
    run.end();
    throw EXIT;
  };
  Object.defineProperty(process, "stdin", { get: () => (run.stdin ??= run.openInput()) });
  trackTimers("setTimeout", clearTimeout);
  trackTimers("setInterval", clearTimeout);
  trackTimers("setImmediate", clearImmediate);
}

/** @param {unknown} thrown */
function onUncaught(thrown) {
  if (run.ending || process.listenerCount("uncaughtException") > 1) return;
  fs.writeSync(ERRORS, `${util.inspect(thrown)}\n`);
  process.exitCode = 1;
  run.end();
}

/** Returns a function that runs the script as the main module, or nothing for an ES module. */
function compile() {
  const source = fs.readFileSync(script, "utf8").replace(/^\uFEFF?#!/, "//");
  const names = ["exports", "require", "module", "__filename", "__dirname"];
  /** @type {Function} */
  let body;
  try {
    body = vm.compileFunction(source, names, { filename: script });
  } catch {
    return undefined;
  }
  if (script.endsWith(".mjs")) return undefined;
  // Only Node's own loader can give a script `import()`.
  if (/\bimport\s*\(/.test(source)) {
    return () => /** @type {any} */ (Module)._load(script, null, true);
  }
  const folder = path.dirname(script);
  const load = Module.createRequire(script);
  return () => {
    const main = Object.assign(new Module(script), { id: ".", filename: script });
    load.main = load.cache[script] = process.mainModule = main;
    body.call(main.exports, main.exports, load, main, script, folder);
    main.loaded = true;
  };
}

/**
 * @param {() => void} start
 * @param {(() => void)[]} restorers
 */
function runOnRequest(start, restorers) {
  for (const event of ["exit", "beforeExit", "uncaughtException", "unhandledRejection"]) {
    process.removeAllListeners(event);
  }
  for (const restore of restorers) restore();
  for (const file of Object.keys(require.cache)) delete require.cache[file];
  process.exitCode = undefined;
  const length = fs.readSync(REQUESTS, request, 0, request.length, null);
  if (length === 0) quit(0);
  process.argv = [process.execPath, script];
  for (const word of request.toString("utf8", 1, length).split("\0")) {
    const sign = word.indexOf("=");
    if (word[0] === "a") process.argv.push(word.slice(1));
    if (word[0] === "e") process.env[word.slice(1, sign)] = word.slice(sign + 1);
  }

  run = new Run();
  process.on("uncaughtException", onUncaught);
  process.once("beforeExit", () =>
    setImmediate(() => {
      const endedEarlier = run.ending !== undefined;
      const { status, printed } = run.end();
      if (endedEarlier) fs.ftruncateSync(OUTPUT, printed);
      reply(`exit ${status} 0 ${process.resourceUsage().maxRSS}`);
      runOnRequest(start, restorers);
    }),
  );
  try {
    start();
  } catch (thrown) {
    process.emit("uncaughtException", /** @type {Error} */ (thrown));
  }
}

const program = compile();
if (program) {
  standInForProcess();
  const classes = [Object, Array, String, Number, BigInt, Map, Set];
  const shared = [globalThis, console, Math, ...classes.map((type) => type.prototype)];
  const restorers = shared.map(snapshot);
  reply("ready");
  runOnRequest(program, restorers);
} else {
  reply("cannot it is an ES module");
}
