// The viewer of frames. Whatever a solver printed reaches the page as text or as pixels, never as markup.

/** @typedef {{ light: number, dark: number }} Tone Each is 0xRRGGBB. */
/** @typedef {{ width: number, rows: string[] }} Grid Each code point of a row is one cell. */
/** @typedef {Grid & { caption: string, equal: number[], nearest: number }} Drawing With indices of frames. */
/**
 * @typedef {object} Run
 * @property {string} title
 * @property {number} count How many frames were printed.
 * @property {number} stride One frame in so many is kept.
 * @property {[number: number, width: number, height: number, caption: string][]} frames
 * @property {number[]} packs How many frames each pack has.
 * @property {string[]} symbols The text of the cells from FIRST_SYMBOL on.
 * @property {[cell: number, tone: Tone][]} tones
 * @property {Tone[]} spare For cells that have no tone yet.
 * @property {Drawing[]} drawings
 * @property {number | null} missed The first drawing that no frame equals.
 */
/** @typedef {{ width: number, height: number, cells: Uint32Array }} Picture */
/**
 * A picture's place in all that can be scrolled to.
 * @typedef {{ x: number, y: number, scale: number, picture: Picture, label?: string, marks?: number[], index?: number }} Panel
 */
/** @typedef {"frame" | "sheet" | "text" | "drawing"} View */

const FIRST_SYMBOL = 0xf0000;
const MOST_OPEN_PACKS = 300;
const MOST_LEGEND_ITEMS = 40;
/** @type {View[]} */
const VIEWS = ["frame", "sheet", "text", "drawing"];

// In CSS pixels.
const MARGIN = 12;
const LABEL_HEIGHT = 20;
const THUMBNAIL = 104;
const CELL = { withGlyph: 12, withOutline: 5, largestFit: 44, largest: 96 };

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}
const element = (/** @type {string} */ id) => typed(id, HTMLElement);
const input = (/** @type {string} */ id) => typed(id, HTMLInputElement);
const spell = (/** @type {number} */ number) => number.toLocaleString("en");
const cellCount = (/** @type {number} */ count) => `${spell(count)} ${count === 1 ? "cell" : "cells"}`;
const clamp = (/** @type {number} */ value, /** @type {number} */ low, /** @type {number} */ high) =>
  Math.max(low, Math.min(high, value));
const css = (/** @type {number} */ colour) => `#${colour.toString(16).padStart(6, "0")}`;

/**
 * @param {string} tag
 * @param {(string | Node)[]} children
 */
function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {HTMLCanvasElement} surface */
function contextOf(surface) {
  const context = surface.getContext("2d");
  if (!context) throw new Error("this browser cannot draw");
  return context;
}

// The frames

/** One run's frames, which are unpacked when they are asked for. */
class Reel {
  /** @type {Map<number, Promise<Grid[]>>} */
  #open = new Map();
  /** @type {[pack: number, first: number][]} For each frame, its pack and that pack's first frame. */
  #places = [];
  #packs;
  #tones;
  /** @type {Promise<number[]> | undefined} */
  #byNoise;

  /**
   * @param {Run} run
   * @param {string} packs In Base64, one a line.
   */
  constructor(run, packs) {
    this.run = run;
    this.#packs = packs.split("\n");
    this.#tones = new Map(run.tones);
    run.packs.forEach((frames, pack) => {
      const first = this.#places.length;
      for (let count = 0; count < frames; count++) this.#places.push([pack, first]);
    });
    this.widest = run.frames.reduce((most, frame) => Math.max(most, frame[1]), 1);
    this.tallest = run.frames.reduce((most, frame) => Math.max(most, frame[2]), 1);
  }

  /** @param {number} index */
  async picture(index) {
    const [pack, first] = this.#places[index];
    const grids = this.#open.get(pack) ?? this.#unpack(pack, first);
    this.#open.delete(pack);
    this.#open.set(pack, grids);
    if (this.#open.size > MOST_OPEN_PACKS) this.#open.delete([...this.#open.keys()][0]);
    return pictureOf((await grids)[index - first]);
  }

  /**
   * @param {number} pack
   * @param {number} first
   */
  async #unpack(pack, first) {
    const binary = atob(this.#packs[pack]);
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate-raw"));
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await new Response(stream).arrayBuffer());
    const lines = text.split("\n");
    let next = 0;
    /** @type {string[]} */
    let rows = [];
    return this.run.frames.slice(first, first + this.run.packs[pack]).map(([, width, height]) => {
      const before = rows;
      rows = lines.slice(next, (next += height)).map((row, y) => row || before[y]);
      return { width, rows };
    });
  }

  /** The frames' indices, those first in which the fewest cells differ from their neighbour. */
  byNoise() {
    const sort = async () => {
      /** @type {number[]} */
      const noise = [];
      for (const index of this.run.frames.keys()) {
        const { cells } = await this.picture(index);
        let edges = 0;
        for (let at = 1; at < cells.length; at++) edges += cells[at] === cells[at - 1] ? 0 : 1;
        noise.push(edges / cells.length);
      }
      return [...noise.keys()].sort((one, other) => noise[one] - noise[other]);
    };
    return (this.#byNoise ??= sort());
  }

  /** @param {number} cell */
  text(cell) {
    return this.run.symbols[cell - FIRST_SYMBOL] ?? String.fromCodePoint(cell);
  }

  /** @param {number} cell */
  colour(cell) {
    const { spare } = this.run;
    const tone = this.#tones.get(cell) ?? spare[(this.#tones.size - this.run.tones.length) % spare.length];
    this.#tones.set(cell, tone);
    return darkScheme.matches ? tone.dark : tone.light;
  }
}

/**
 * @param {Grid} grid
 * @returns {Picture}
 */
function pictureOf({ width, rows }) {
  const cells = new Uint32Array(width * rows.length);
  let next = 0;
  for (const row of rows) {
    for (let at = 0; at < row.length; at++) {
      const cell = (cells[next++] = row.codePointAt(at) ?? 0);
      if (cell > 0xffff) at++;
    }
  }
  return { width, height: rows.length, cells };
}

/**
 * The places at which `picture` differs from `other`, with their top left corners aligned.
 * @param {Picture} picture
 * @param {Picture} other
 * @param {(one: number, other: number) => boolean} looksAlike For cells that are not the same.
 */
function differences(picture, other, looksAlike = () => false) {
  const places = [];
  for (let y = 0; y < Math.min(picture.height, other.height); y++) {
    for (let x = 0; x < Math.min(picture.width, other.width); x++) {
      const ours = picture.cells[y * picture.width + x];
      const theirs = other.cells[y * other.width + x];
      if (ours !== theirs && !looksAlike(ours, theirs)) places.push(y * picture.width + x);
    }
  }
  return places;
}

// What is shown

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const stage = element("stage");
const canvas = typed("canvas", HTMLCanvasElement);
const brush = contextOf(canvas);
const scratch = contextOf(document.createElement("canvas"));
const packs = document.querySelectorAll(".packs");
/** @type {Run[]} */
const runs = JSON.parse(element("runs").textContent ?? "");
const reels = runs.map((run, index) => new Reel(run, packs[index].textContent ?? ""));

const state = {
  reel: reels[0],
  index: 0,
  /** @type {View} */
  view: "frame",
  drawing: 0,
  /** Relative to the size that fits. */
  zoom: 1,
  /** @type {{ since: number, from: number } | undefined} */
  playing: undefined,
  /** @type {number[] | undefined} The sheet's order, unless it is that of the run. */
  order: undefined,
  /** The sheet is to scroll to the current frame. */
  follows: false,
  /** @type {{ x: number, y: number } | undefined} In the stage. */
  pointer: undefined,
  /** @type {Panel[]} */
  panels: [],
};

let isStale = false;
let isDrawing = false;

/** Draws the state. Changes that come meanwhile are drawn together afterwards. */
async function redraw() {
  isStale = true;
  if (isDrawing) return;
  isDrawing = true;
  document.body.ariaBusy = "true";
  try {
    while (isStale) {
      isStale = false;
      await draw();
      await new Promise(requestAnimationFrame);
    }
  } finally {
    isDrawing = false;
    document.body.ariaBusy = "false";
  }
}

async function draw() {
  const { reel, index, view } = state;
  const [picture, before] = await Promise.all([reel.picture(index), reel.picture(Math.max(index - 1, 0))]);
  if (reel !== state.reel) return;
  const changed = differences(picture, before);
  describe(index, picture, changed.length);
  showLegend(picture);
  element("extent").hidden = view === "text";
  element("text").hidden = view !== "text";
  if (view === "text") {
    state.panels = [];
    showText(picture);
  } else if (view === "sheet") {
    const panels = await sheet();
    if (reel !== state.reel) return;
    state.panels = panels;
  } else if (view === "drawing") {
    state.panels = arrange(besideDrawing(index, picture));
  } else {
    state.panels = arrange([{ picture, marks: input("marks").checked ? changed : [] }]);
  }
  paint();
  showPointer();
}

/**
 * @param {number} index
 * @param {Picture} picture
 * @param {number} changed
 */
function describe(index, picture, changed) {
  const { frames, count, drawings } = state.reel.run;
  const [number, , , caption] = frames[index];
  const equal = drawings.flatMap((drawing, at) => (drawing.equal.includes(index) ? [at + 1] : []));
  element("position").textContent = `${spell(number)} of ${spell(count)}`;
  if (element("caption").textContent !== caption) {
    element("caption").textContent = caption;
    element("caption").scrollTop = element("caption").scrollHeight;
  }
  element("size").textContent = `${picture.width} × ${picture.height}`;
  element("changed").textContent = index > 0 ? `${cellCount(changed)} changed` : "";
  element("equals").textContent = equal.length > 0 ? `✓ equals drawing ${equal.join(", ")}` : "";
  input("scrub").valueAsNumber = state.index;
  element("play").textContent = state.playing ? "Pause" : "Play";
  element("marking").hidden = state.view !== "frame";
  element("sorting").hidden = state.view !== "sheet";
  for (const view of VIEWS) element(`view-${view}`).ariaPressed = String(view === state.view);
  [...element("chips").children].forEach((chip, at) => {
    chip.ariaCurrent = String(state.view === "drawing" && at === state.drawing);
  });
}

/** @param {Picture} picture */
function showLegend({ cells }) {
  const { reel } = state;
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (let start = 0, end = 0; start < cells.length; start = end) {
    while (cells[end] === cells[start]) end++;
    counts.set(cells[start], (counts.get(cells[start]) ?? 0) + end - start);
  }
  const commonest = [...counts].sort((one, other) => other[1] - one[1]).slice(0, MOST_LEGEND_ITEMS);
  const items = commonest.sort((one, other) => one[0] - other[0]).map(([cell, count]) => {
    const swatch = make("i");
    swatch.style.background = css(reel.colour(cell));
    return make("li", swatch, make("b", reel.text(cell).trim() || "space"), make("small", spell(count)));
  });
  if (counts.size > items.length) items.push(make("li", `and ${spell(counts.size - items.length)} more`));
  element("legend").replaceChildren(...items);
}

/** @param {Picture} picture */
function showText({ width, height, cells }) {
  const texts = Array.from(cells, (cell) => state.reel.text(cell));
  // Numbers and words need room between them.
  const longest = texts.reduce((most, text) => (/^[ -~]+$/.test(text) ? Math.max(most, text.length) : most), 1);
  const padded = longest > 1 ? texts.map((text) => text.padStart(longest + 1)) : texts;
  const rows = Array.from({ length: height }, (_, y) => padded.slice(y * width, (y + 1) * width).join(""));
  element("text").textContent = rows.join("\n");
  element("text").style.fontSize = `${13 * state.zoom}px`;
}

/**
 * @param {number} index
 * @param {Picture} picture
 */
function besideDrawing(index, picture) {
  const { reel } = state;
  const drawing = reel.run.drawings[state.drawing];
  const drawn = pictureOf(drawing);
  const looksAlike = (/** @type {number} */ one, /** @type {number} */ other) => reel.text(one) === reel.text(other);
  const marks = differences(picture, drawn, looksAlike);
  const caption = drawing.caption.split("\n").at(-1);
  return [
    { picture, marks, label: `Your frame ${spell(reel.run.frames[index][0])}` },
    {
      picture: drawn,
      marks: differences(drawn, picture, looksAlike),
      label: `Drawing ${state.drawing + 1}${caption ? `: ${caption}` : ""}`,
    },
  ];
}

/**
 * Places pictures side by side, or on a narrow stage one above the other.
 * @param {Pick<Panel, "picture" | "label" | "marks">[]} items
 * @returns {Panel[]}
 */
function arrange(items) {
  const width = Math.max(...items.map((item) => item.picture.width));
  const height = Math.max(...items.map((item) => item.picture.height));
  const top = items[0].label ? LABEL_HEIGHT : 0;
  // The stage's outer size, so that scroll bars do not change the scale.
  const fits = (/** @type {number} */ columns, /** @type {number} */ rows) => [
    (stage.offsetWidth / columns - 2 * MARGIN) / width,
    ((stage.offsetHeight - 2) / rows - 2 * MARGIN - top) / height,
  ];
  const isStacked = Math.min(...fits(1, items.length)) > Math.min(...fits(items.length, 1));
  const [columns, rows] = isStacked ? [1, items.length] : [items.length, 1];
  const [tight, loose] = fits(columns, rows).sort((one, other) => one - other);
  // A tower that would fit only as a hair is scrolled.
  const fit = tight < 3 && loose > 8 * tight ? Math.min(loose, CELL.withGlyph) : Math.min(tight, CELL.largestFit);
  const scale = wholePixels(clamp(fit * state.zoom, 0.05, CELL.largest));
  const [across, down] = [width * scale + 2 * MARGIN, height * scale + 2 * MARGIN + top];
  setExtent(columns * across, rows * down);
  const left = Math.max(0, (stage.clientWidth - columns * across) / 2) + MARGIN;
  const above = Math.max(0, (stage.clientHeight - rows * down) / 2) + MARGIN + top;
  return items.map((item, at) => {
    const [x, y] = isStacked ? [left, above + at * down] : [left + at * across, above];
    return { ...item, x: Math.round(x), y: Math.round(y), scale };
  });
}

/** Cells of uneven size would show stripes. */
function wholePixels(/** @type {number} */ scale) {
  const pixels = scale * devicePixelRatio;
  return pixels < 2 ? scale : Math.floor(pixels) / devicePixelRatio;
}

/**
 * The part of the contact sheet that is in sight.
 * @returns {Promise<Panel[]>}
 */
function sheet() {
  const { reel, order } = state;
  const { frames } = reel.run;
  const side = clamp(THUMBNAIL * state.zoom, 32, stage.clientWidth - 2 * MARGIN);
  const width = Math.max(side * Math.min(1, reel.widest / reel.tallest), Math.min(side, 44));
  const height = Math.max(side * Math.min(1, reel.tallest / reel.widest), 16);
  const [across, down] = [width + 8, height + 4 + LABEL_HEIGHT];
  const columns = Math.max(1, Math.floor((stage.clientWidth - MARGIN) / across));
  setExtent(0, Math.ceil(frames.length / columns) * down + MARGIN);
  if (state.follows) {
    const y = Math.floor((order?.indexOf(state.index) ?? state.index) / columns) * down;
    stage.scrollTop = clamp(stage.scrollTop, y + down + MARGIN - stage.clientHeight, y);
    state.follows = false;
  }
  const left = (stage.clientWidth - columns * across + 8) / 2;
  const first = Math.floor(stage.scrollTop / down) * columns;
  const end = Math.min(Math.ceil((stage.scrollTop + stage.clientHeight) / down) * columns, frames.length);
  const panels = Array.from({ length: end - first }, async (_, offset) => {
    const place = first + offset;
    const index = order?.[place] ?? place;
    const picture = await reel.picture(index);
    const x = Math.round(left + (place % columns) * across);
    const y = Math.round(Math.floor(place / columns) * down + LABEL_HEIGHT + 4);
    const scale = Math.min(width / picture.width, height / picture.height);
    const isEqual = reel.run.drawings.some((drawing) => drawing.equal.includes(index));
    return { x, y, scale, picture, index, label: `${frames[index][0]}${isEqual ? " ✓" : ""}` };
  });
  return Promise.all(panels);
}

/**
 * The canvas covers only what is in sight, and stays there while this much scrolls beneath it.
 * @param {number} width
 * @param {number} height
 */
function setExtent(width, height) {
  Object.assign(element("extent").style, {
    width: `max(100%, ${Math.floor(width)}px)`,
    height: `max(100%, ${Math.floor(height)}px)`,
  });
}

// Painting

function paint() {
  const [width, height] = [stage.clientWidth, stage.clientHeight];
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  brush.scale(devicePixelRatio, devicePixelRatio);
  brush.translate(-stage.scrollLeft, -stage.scrollTop);
  const style = getComputedStyle(stage);
  for (const panel of state.panels) {
    const { x, y, scale, picture, label, index } = panel;
    const isCurrent = index === state.index;
    paintCells(panel);
    if (scale >= CELL.withGlyph && index === undefined) paintGlyphs(panel);
    brush.strokeStyle = brush.fillStyle = style.getPropertyValue("--mark");
    paintMarks(panel);
    brush.lineWidth = isCurrent ? 3 : 1;
    brush.strokeStyle = style.getPropertyValue(isCurrent ? "--accent" : "--rule");
    brush.strokeRect(x - 0.5, y - 0.5, picture.width * scale + 1, picture.height * scale + 1);
    Object.assign(brush, { font: "12px system-ui, sans-serif", textAlign: "left", textBaseline: "alphabetic" });
    brush.fillStyle = style.getPropertyValue("--faint");
    brush.fillText(label ?? "", x, y - 6, Math.max(picture.width * scale + MARGIN, 44));
  }
}

/** @param {Panel} panel */
function paintCells({ x, y, scale, picture: { width, height, cells } }) {
  const image = new ImageData(width, height);
  const pixels = new DataView(image.data.buffer);
  for (let at = 0, cell = -1, colour = 0; at < cells.length; at++) {
    if (cells[at] !== cell) colour = (state.reel.colour((cell = cells[at])) << 8) | 0xff;
    pixels.setInt32(4 * at, colour);
  }
  if (scratch.canvas.width !== width || scratch.canvas.height !== height) {
    Object.assign(scratch.canvas, { width, height });
  }
  scratch.putImageData(image, 0, 0);
  brush.imageSmoothingEnabled = scale * devicePixelRatio < 1;
  brush.drawImage(scratch.canvas, x, y, width * scale, height * scale);
}

/** @param {Panel} panel */
function paintGlyphs({ x, y, scale, picture: { width, height, cells } }) {
  const inSight = (/** @type {number} */ from, /** @type {number} */ length, /** @type {number} */ most) =>
    [Math.floor(from / scale), Math.ceil((from + length) / scale)].map((cell) => clamp(cell, 0, most));
  const [left, right] = inSight(stage.scrollLeft - x, stage.clientWidth, width);
  const [top, bottom] = inSight(stage.scrollTop - y, stage.clientHeight, height);
  Object.assign(brush, { font: `${scale * 0.62}px ui-monospace, monospace`, textAlign: "center", textBaseline: "middle" });
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const cell = cells[row * width + column];
      const colour = state.reel.colour(cell);
      const brightness = 0.3 * (colour >> 16) + 0.59 * ((colour >> 8) & 0xff) + 0.11 * (colour & 0xff);
      brush.fillStyle = brightness > 135 ? "#000a" : "#fffb";
      // A full block would hide the cell's colour.
      const text = state.reel.text(cell).replace("█", "");
      brush.fillText(text, x + (column + 0.5) * scale, y + (row + 0.53) * scale, scale * 0.9);
    }
  }
}

/** @param {Panel} panel */
function paintMarks({ x, y, scale, picture: { width }, marks = [] }) {
  const line = (brush.lineWidth = clamp(Math.round(scale / 9), 1, 4));
  for (const place of marks) {
    const [left, top] = [x + (place % width) * scale, y + Math.floor(place / width) * scale];
    if (scale >= CELL.withOutline) brush.strokeRect(left + line / 2, top + line / 2, scale - line, scale - line);
    else brush.fillRect(left, top, Math.max(scale, 1), Math.max(scale, 1));
  }
}

// The player's choices

function underPointer() {
  const { pointer, panels } = state;
  if (!pointer) return undefined;
  const places = panels.map((panel) => ({
    panel,
    column: Math.floor((pointer.x + stage.scrollLeft - panel.x) / panel.scale),
    row: Math.floor((pointer.y + stage.scrollTop - panel.y) / panel.scale),
  }));
  return places.find(({ panel: { picture }, row, column }) =>
    column >= 0 && column < picture.width && row >= 0 && row < picture.height);
}

function showPointer() {
  const found = underPointer();
  canvas.style.cursor = found?.panel.index === undefined ? "crosshair" : "pointer";
  element("pointer").textContent = "";
  if (!found) return;
  const { panel: { picture, index }, row, column } = found;
  element("pointer").textContent = index === undefined
    ? `row ${row}, column ${column}: ${state.reel.text(picture.cells[row * picture.width + column])}`
    : (state.reel.run.frames[index][3].split("\n").at(-1) ?? "");
}

/** @param {Partial<typeof state>} change */
function update(change) {
  Object.assign(state, change);
  void redraw();
}

/** @param {number} index */
function goTo(index) {
  update({ index: clamp(index, 0, state.reel.run.frames.length - 1), playing: undefined, follows: true });
}

/** @param {View} view */
function showView(view) {
  if (view !== "drawing" || state.reel.run.drawings.length > 0) update({ view, zoom: 1, follows: true });
}

/** @param {number} drawing */
function showDrawing(drawing) {
  update({ drawing, view: "drawing", zoom: 1 });
  goTo(state.reel.run.drawings[drawing].nearest);
}

/** @param {Reel} reel */
function showRun(reel) {
  const { frames, count, stride, drawings, missed } = reel.run;
  const lines = frames.reduce((most, frame) => Math.max(most, frame[3].split("\n").length), 1);
  element("caption").style.setProperty("--lines", String(Math.min(lines, 3)));
  input("scrub").max = String(frames.length - 1);
  input("sorted").checked = false;
  element("thinned").hidden = stride === 1;
  element("thinned").textContent =
    `The frames were thinned to fit: this page has one in ${stride} and the last, ${spell(frames.length)} of ${spell(count)}.`;
  element("drawings").hidden = element("view-drawing").hidden = drawings.length === 0;
  element("chips").replaceChildren(...drawings.map(({ equal }, at) => {
    const chip = make("button", `${equal.length > 0 ? "✓" : "✗"} ${at + 1}`);
    chip.classList.toggle("equal", equal.length > 0);
    chip.title = `The puzzle's drawing ${at + 1}`;
    chip.addEventListener("click", () => showDrawing(at));
    return chip;
  }));
  const matched = drawings.filter((drawing) => drawing.equal.length > 0).length;
  element("verdict").classList.toggle("missed", missed !== null);
  element("verdict").textContent = missed === null
    ? `Frames equal ${matched} of the puzzle's ${drawings.length} drawings of this size.`
    : `No frame equals the puzzle's drawing ${missed + 1}. The nearest is frame ${spell(drawings[missed].nearest + 1)}.`;
  update({ reel, index: 0, view: "frame", drawing: 0, zoom: 1, playing: undefined, order: undefined });
  if (missed !== null) showDrawing(missed);
}

/** A number is a frame's. Other text is looked for in the captions, from the next frame on. */
function search(/** @type {string} */ query) {
  const { frames, count } = state.reel.run;
  const number = Number(query.replaceAll(",", ""));
  if (/^\d+(,\d{3})*$/.test(query) && number >= 1 && number <= count) {
    return frames.findIndex((frame) => frame[0] >= number);
  }
  const literal = query.replace(/[^\w\s]/g, "\\$&").replace(/\s+/g, "\\s+");
  // "Round 1" means that round, if there is one, and not round 10.
  for (const pattern of [new RegExp(`(?<!\\w)${literal}(?!\\w)`, "i"), new RegExp(literal, "i")]) {
    const matches = [...frames.keys()].filter((index) => pattern.test(frames[index][3]));
    if (matches.length > 0) return matches.find((index) => index > state.index) ?? matches[0];
  }
  return undefined;
}

function togglePlay() {
  if (state.playing) return update({ playing: undefined });
  const last = state.reel.run.frames.length - 1;
  const playing = { since: performance.now(), from: state.index === last ? 0 : state.index };
  const advance = () => {
    if (state.playing !== playing) return;
    const seconds = (performance.now() - playing.since) / 1000;
    const index = playing.from + Math.floor(seconds * Number(typed("speed", HTMLSelectElement).value));
    if (index >= last) return goTo(last);
    if (index !== state.index) update({ index, follows: true });
    requestAnimationFrame(advance);
  };
  update({ playing });
  advance();
}

/** Keeps the middle of the stage, or the point `at`, in its place. */
function zoomBy(/** @type {number} */ factor, at = { x: stage.clientWidth / 2, y: stage.clientHeight / 2 }) {
  const [before] = state.panels;
  if (factor > 1 && before?.scale >= CELL.largest) return;
  const [x, y] = [stage.scrollLeft + at.x, stage.scrollTop + at.y];
  state.zoom = clamp(state.zoom * factor, 0.1, state.view === "sheet" || state.view === "text" ? 8 : 400);
  if (before && before.index === undefined) {
    const [after] = (state.panels = arrange(state.panels));
    const growth = after.scale / before.scale;
    stage.scrollTo(after.x + (x - before.x) * growth - at.x, after.y + (y - before.y) * growth - at.y);
  }
  update({ follows: true });
}

async function sortSheet() {
  const { reel } = state;
  element("sorting").style.cursor = "progress";
  const order = input("sorted").checked ? await reel.byNoise() : undefined;
  element("sorting").style.cursor = "";
  if (reel !== state.reel) return;
  stage.scrollTop = 0;
  update({ order: input("sorted").checked ? order : undefined });
}

/** @type {Record<string, () => void>} */
const buttons = {
  back: () => goTo(state.index - 1),
  forward: () => goTo(state.index + 1),
  play: togglePlay,
  smaller: () => zoomBy(1 / 1.5),
  larger: () => zoomBy(1.5),
  fit: () => update({ zoom: 1, follows: true }),
  marks: () => update({}),
  sorted: () => void sortSheet(),
  ...Object.fromEntries(VIEWS.map((view) => [`view-${view}`, () => showView(view)])),
};

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const keys = {
  " ": togglePlay,
  ArrowLeft: (event) => goTo(state.index - (event.shiftKey ? 10 : 1)),
  ArrowRight: (event) => goTo(state.index + (event.shiftKey ? 10 : 1)),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  "+": buttons.larger,
  "=": buttons.larger,
  "-": buttons.smaller,
  0: buttons.fit,
  c: () => input("marks").click(),
  g: () => input("goto").select(),
  ...Object.fromEntries(VIEWS.map((view) => [view[0], () => showView(view)])),
};

/** @param {MouseEvent} event */
function pointAt(event) {
  const { left, top } = canvas.getBoundingClientRect();
  state.pointer = { x: event.clientX - left, y: event.clientY - top };
  showPointer();
}

for (const [id, act] of Object.entries(buttons)) element(id).addEventListener("click", act);
addEventListener("keydown", (event) => {
  if (event.target === input("goto") || event.ctrlKey || event.metaKey || event.altKey) return;
  // Space works a control that was reached by Tab.
  const isControl = event.target instanceof Element && event.target.matches("button, select, [type=checkbox]");
  if (!Object.hasOwn(keys, event.key) || (event.key === " " && isControl)) return;
  event.preventDefault();
  keys[event.key](event);
});
// After a click, the keys are the viewer's again.
addEventListener("click", (event) => {
  if (event.detail > 0 && event.target instanceof Element && event.target.closest("button, label")) stage.focus();
});
input("scrub").addEventListener("input", () => goTo(input("scrub").valueAsNumber));
input("goto").addEventListener("input", () => (input("goto").ariaInvalid = "false"));
input("goto").addEventListener("keydown", ({ key }) => {
  const query = input("goto").value.trim();
  if (key === "Enter" && query) {
    const index = search(query);
    input("goto").ariaInvalid = String(index === undefined);
    if (index === undefined) return;
    goTo(index);
  }
  if (key === "Enter" || key === "Escape") stage.focus();
});
element("speed").addEventListener("change", () => {
  if (state.playing) Object.assign(state.playing, { since: performance.now(), from: state.index });
  stage.focus();
});
canvas.addEventListener("pointermove", (event) => {
  if (event.buttons === 1 && event.pointerType === "mouse") stage.scrollBy(-event.movementX, -event.movementY);
  pointAt(event);
});
canvas.addEventListener("mouseleave", () => {
  state.pointer = undefined;
  showPointer();
});
canvas.addEventListener("click", (event) => {
  pointAt(event);
  const index = underPointer()?.panel.index;
  if (index !== undefined) update({ index, view: "frame", zoom: 1, playing: undefined });
});
stage.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(Math.exp(clamp(-event.deltaY / 100, -0.4, 0.4)), state.pointer);
}, { passive: false });
stage.addEventListener("scroll", () => void redraw());
darkScheme.addEventListener("change", () => void redraw());
new ResizeObserver(() => void redraw()).observe(stage);

const chooser = typed("run", HTMLSelectElement);
chooser.append(...runs.map((run) => new Option(`${run.title} (${spell(run.count)})`)));
chooser.addEventListener("change", () => {
  showRun(reels[chooser.selectedIndex]);
  stage.focus();
});
chooser.selectedIndex = Math.max(0, runs.findIndex((run) => run.missed !== null));
showRun(reels[chooser.selectedIndex]);
stage.focus();
