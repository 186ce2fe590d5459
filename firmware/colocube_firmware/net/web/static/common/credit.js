import { _ } from "./gettext.js";

export const gameTitle = () => _("Uncolored Cube");
export const credit = () => _("Uncolored Cube by _Play_, for Steel Crate Games’ Keep Talking and Nobody Explodes; unofficial fan work.");
