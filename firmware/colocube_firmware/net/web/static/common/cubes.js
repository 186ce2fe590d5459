import { el } from "./dom.js";
import { _ } from "./gettext.js";

export const COLORS = {
  R: "red", G: "green", B: "blue", Y: "yellow", M: "magenta", C: "cyan", W: "white", K: "black",
};

export const colourName = (letter) =>
  ({
    R: _("red"),
    G: _("green"),
    B: _("blue"),
    Y: _("yellow"),
    M: _("magenta"),
    C: _("cyan"),
    W: _("white"),
    K: _("black"),
  })[letter];

// The letter and the number always show, so that nobody has to tell the colours apart.
export function cubeChip(cube) {
  return el("span", { class: "cube-chip", "data-color": COLORS[cube[0]] }, cube);
}
