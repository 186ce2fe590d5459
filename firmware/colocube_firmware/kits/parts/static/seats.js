// How lessons name and show a cube.
import { colourName, cubeChip } from "../../common/cubes.js";
import { el } from "../../common/dom.js";
import { pgettext } from "../../common/gettext.js";

export const spoken = (cube) =>
  pgettext("a cube; add its {letter}, which is the English colour's", "{color} {number}", { color: colourName(cube[0]), letter: cube[0], number: cube.slice(1) });
export const seat = (cube, name, note) => el("div", { class: "seat" }, el("span", { class: "muted" }, name), cubeChip(cube), note);
