// Only the owner's pages that have yet to move to gettext.js use this.
import { language } from "./gettext.js";

export { language };
export const loadWords = (all) => new Proxy(all, { get: (_, key) => all[key]?.[language === "ja" ? 1 : 0] });
