import { el } from "../common/dom.js";
import { draw, t } from "./page.js";

// The prop's levels, easiest first.
export let levels = {};

export const learnLevels = (settings) => (levels = settings.levels);

export function levelName(level) {
  const name = t(`level.${level}`);
  return levels[level].practice ? t("level.practice", { level: name }) : name;
}

// `usual` is the text of a first choice that stands for no level.
export function offerLevels(select, usual) {
  draw(select, [levels, usual], () => [
    usual && el("option", { value: "" }, usual),
    Object.keys(levels).map((level) => el("option", { value: level }, levelName(level))),
  ]);
}
