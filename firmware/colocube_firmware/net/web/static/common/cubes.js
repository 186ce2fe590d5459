import { el } from "./dom.js";

export const COLORS = {
  R: "red", G: "green", B: "blue", Y: "yellow", M: "magenta", C: "cyan", W: "white", K: "black",
};

// The letter and the number always show, so that nobody has to tell the colours apart.
export function cubeChip(cube) {
  return el("span", { class: "cube-chip", "data-color": COLORS[cube[0]] }, cube);
}
