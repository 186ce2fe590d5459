import { colourName } from "./cubes.js";
import { el, svg } from "./dom.js";
import { _ } from "./gettext.js";

const FACES = ["top", "front", "right", "back", "left"];
const SIZE = 8;
const FACE_HEX = SIZE * SIZE * 6;
const CELL = 40;
const RIM = 10;
const SPAN = SIZE * CELL;
const CANVAS = SPAN + 2 * RIM;

function roundedSquare(pen, left, top, side, radius) {
  const [right, bottom] = [left + side, top + side];
  pen.beginPath();
  pen.moveTo(left + radius, top);
  pen.arcTo(right, top, right, bottom, radius);
  pen.arcTo(right, bottom, left, bottom, radius);
  pen.arcTo(left, bottom, left, top, radius);
  pen.arcTo(left, top, right, top, radius);
  pen.fill();
}

// A frame for a .prop-stage, which tells the style sheet its width.
export function propFrame(stage) {
  const frame = el("div", { class: "prop-view" }, stage);
  const measure = () => frame.clientWidth && frame.style.setProperty("--across", `${frame.clientWidth}px`);
  new ResizeObserver(measure).observe(frame);
  return frame;
}

// The cube and the countdown, as wide as `element`. show() takes what mirror.py makes.
export class PropView {
  constructor(element) {
    const stage = el("div", { class: "prop-stage" });
    const view = propFrame(stage);
    element.append(view);
    this.cube = new LedCube(stage);
    this.digits = new SevenSegment(view);
  }

  show(mirror) {
    this.cube.show(mirror);
    this.digits.show(mirror.digits);
  }
}

export class LedCube {
  constructor(element) {
    this.faces = FACES.map((face) => el("canvas", { class: face, width: CANVAS, height: CANVAS }));
    this.drawn = [];
    this.small = el("canvas", { width: SIZE, height: SIZE }).getContext("2d");
    this.element = el("div", { class: "led-cube", role: "img" }, this.faces);
    element.append(this.element);
    this.show({ body: "panels", pixels: "0".repeat(FACES.length * FACE_HEX), cube: null });
  }

  show({ body, pixels, cube }) {
    const label = cube ? _("Cube: {colour} {number}", { colour: colourName(cube[0]), number: cube.slice(1) }) : _("Cube");
    this.element.setAttribute("aria-label", label);
    FACES.forEach((face, index) => {
      const hex = pixels.slice(index * FACE_HEX, (index + 1) * FACE_HEX);
      if (body + hex === this.drawn[index]) return;
      this.drawn[index] = body + hex;
      const colors = hex.match(/.{6}/g).map((color) => `#${color}`);
      this.draw(this.faces[index].getContext("2d"), colors, face === "top", body === "budget");
    });
  }

  draw(pen, colors, top, budget) {
    pen.globalAlpha = 1;
    pen.globalCompositeOperation = "source-over";
    pen.fillStyle = "#33354f";
    pen.fillRect(0, 0, CANVAS, CANVAS);
    pen.fillStyle = "#08080f";
    pen.fillRect(3, 3, CANVAS - 6, CANVAS - 6);
    // The budget body's sides are frosted sheets with a strip behind them.
    const frosted = budget && !top;
    colors.forEach((color, index) => {
      const [col, row] = [index % SIZE, Math.floor(index / SIZE)];
      this.small.fillStyle = color;
      this.small.fillRect(col, row, 1, 1);
      if (frosted) return;
      pen.fillStyle = color === "#000000" ? "#13131e" : color;
      roundedSquare(pen, RIM + col * CELL + 3, RIM + row * CELL + 3, CELL - 6, 8);
      // A lit LED has a pale heart. Without it, pure blue is too dark on a screen.
      const level = Math.max(...color.match(/\w\w/g).map((channel) => parseInt(channel, 16))) / 255;
      pen.fillStyle = `rgb(255 255 255 / ${0.2 * level ** 2})`;
      roundedSquare(pen, RIM + col * CELL + 7, RIM + row * CELL + 7, CELL - 14, 10);
    });
    // Stretched, the 8x8 picture blurs into the light that spills between the LEDs.
    pen.globalCompositeOperation = "screen";
    pen.globalAlpha = frosted ? 1 : 0.35;
    pen.drawImage(this.small.canvas, RIM, RIM, SPAN, SPAN);
    if (top) return;
    const shade = pen.createLinearGradient(0, 0, 0, CANVAS);
    shade.addColorStop(0, "#00000010");
    shade.addColorStop(1, "#00000060");
    pen.globalCompositeOperation = "source-over";
    pen.globalAlpha = 1;
    pen.fillStyle = shade;
    pen.fillRect(0, 0, CANVAS, CANVAS);
  }
}

const across = (y) => `2,${y} 6,${y - 4} 26,${y - 4} 30,${y} 26,${y + 4} 6,${y + 4}`;
const down = (x, y) => `${x},${y + 1} ${x + 4},${y + 5} ${x + 4},${y + 23} ${x},${y + 27} ${x - 4},${y + 23} ${x - 4},${y + 5}`;
// In the order of the bits: the top, then clockwise, then the middle.
const SEGMENTS = [across(0), down(31, 0), down(31, 28), across(56), down(1, 28), down(1, 0), across(28)];
const PLACES = [22, 74, 140, 192];

// show() takes a mirror's `digits`: {segments, colon, dots, text}.
export class SevenSegment {
  constructor(element) {
    this.digits = PLACES.map(() => SEGMENTS.map((points) => svg("polygon", { points })));
    this.dots = PLACES.map(() => svg("circle", { cx: 41, cy: 58, r: 3.5 }));
    this.colon = [17, 39].map((cy) => svg("circle", { cx: 0, cy, r: 4 }));
    const at = (x, ...shapes) => svg("g", { transform: `translate(${x} 15) skewX(-6)` }, shapes);
    this.element = svg(
      "svg",
      { class: "seven-segment", viewBox: "0 0 244 86", role: "img" },
      PLACES.map((x, place) => at(x, this.digits[place], this.dots[place])),
      at(123, this.colon),
    );
    element.append(this.element);
  }

  show({ segments, colon, dots, text }) {
    const light = (shape, lit) => shape.classList.toggle("lit", Boolean(lit));
    this.digits.forEach((digit, place) => digit.forEach((shape, bit) => light(shape, (segments[place] >> bit) & 1)));
    this.dots.forEach((dot, place) => light(dot, place < dots));
    this.colon.forEach((dot) => light(dot, colon));
    this.element.setAttribute("aria-label", text || _("Display"));
  }
}
