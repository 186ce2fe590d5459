// The build guide's optional wires, each as a picture of the Pi's header.
import { el, svg } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";

const COLUMNS = 20;
const PITCH = 14;

// The Pi lies face up with its header along the far edge, so pin 1 is at the left of the inner row.
export function headerPicture({ control: signal, ground }) {
  const place = (pin) => ({ x: 24 + PITCH * Math.floor((pin - 1) / 2), y: pin % 2 ? 26 + PITCH : 26 });
  const kind = (pin) => ({ [signal]: "control", [ground]: "ground" })[pin] ?? "free";
  const pins = Array.from({ length: 2 * COLUMNS }, (_unused, n) => svg("circle", { class: kind(n + 1), cx: place(n + 1).x, cy: place(n + 1).y, r: kind(n + 1) === "free" ? 2.5 : 6 }));
  const number = (pin) => svg("text", { x: place(pin).x, y: pin % 2 ? 63 : 14 }, String(pin));
  return el(
    "figure",
    { class: "header" },
    svg(
      "svg",
      { viewBox: "0 0 340 104", "aria-hidden": "true" },
      svg("rect", { class: "board", width: 340, height: 120, rx: 10 }),
      svg("rect", { class: "strip", x: 15, y: 18, width: PITCH * COLUMNS + 4, height: 30, rx: 3 }),
      svg("rect", { class: "card-slot", x: 0, y: 72, width: 56, height: 26 }),
      svg("text", { x: 28, y: 90 }, "SD"),
      pins,
      [1, 2, signal, ground].map(number),
    ),
    el("figcaption", {}, _("The signal wire goes on the yellow pin, {signal}, and the ground wire on the white one, {ground}. The SD card is at the left, underneath.", { signal, ground })),
  );
}

// Only what the owner ticks or unticks is changed, so a contact that is wired otherwise stays.
export function roomWires({ guide }, { inputs }) {
  const titles = { wake: _("A wire that wakes the prop"), reset: _("A key switch that resets it") };
  const fitted = (name) => Number.isInteger(inputs[name]);
  const boxes = Object.keys(titles).map((name) => el("input", { type: "checkbox", name, checked: fitted(name) }));
  const entry = (box) => [
    el("label", { class: "card option" }, box, el("b", {}, titles[box.name])),
    (!fitted(box.name) || guide[box.name].in_use) && headerPicture(guide[box.name].pins),
  ];
  function changes() {
    const changed = boxes.filter((box) => box.dataset.touched);
    return changed.length ? { inputs: Object.fromEntries(changed.map(({ name, checked }) => [name, checked ? guide[name].settings.inputs[name] : null])) } : {};
  }
  const node = el("details", { open: Object.keys(titles).some(fitted), onchange: ({ target }) => (target.dataset.touched = "yes") }, el("summary", {}, _("I have fitted wires from the room")), el("div", { class: "stack" }, boxes.map(entry)));
  return { node, changes };
}
