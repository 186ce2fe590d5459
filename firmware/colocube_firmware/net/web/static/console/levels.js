import { el } from "../common/dom.js";
import { levelName as nameOf } from "../common/levels.js";
import { draw } from "./page.js";

// The prop's levels, easiest first.
export let levels = {};

export const learnLevels = (settings) => (levels = settings.levels);

export const levelName = (name) => nameOf(levels[name]);

// `usual` is the text of a first choice that stands for no level.
export function offerLevels(select, usual) {
  draw(select, [levels, usual], () => [
    usual && el("option", { value: "" }, usual),
    Object.keys(levels).map((level) => el("option", { value: level }, levelName(level))),
  ]);
}
