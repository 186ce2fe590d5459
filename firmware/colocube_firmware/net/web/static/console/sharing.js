// The manuals, the QR code and the ways off this page.
import { el } from "../common/dom.js";
import { _, language, pieces } from "../common/gettext.js";
import { usualPaper } from "../common/paper.js";
import { complain, post } from "./api.js";
import { levelName, levels } from "./levels.js";
import { $, draw } from "./page.js";

const FRESH_MS = 30000;
const HERE = ["localhost", "127.0.0.1", "[::1]"];

let settings, live;

$("sign-out").onclick = () => post("/api/logout").then(() => location.reload(), complain);
$("qr").ontoggle = showCode;

// The code holds the token, so it is in the page only while someone is looking at it. The token and the
// prop's name can change meanwhile, and a browser would reuse the picture that it has for an address.
function showCode() {
  const shown = $("qr").open && live;
  draw($("qr-code"), shown && [settings.revision, Math.floor(Date.now() / FRESH_MS)], () => {
    if (!shown) return null;
    if (settings.loopback && HERE.includes(location.hostname))
      return el(
        "p",
        { class: "muted" },
        _("Only this machine can reach the console. For phones, set web.host and web.token in the config."),
      );
    return [
      el("img", { src: `/api/qr.svg?at=${Date.now()}`, alt: _("QR code for this console") }),
      el("p", { class: "muted" }, _("Whoever scans it gets the console. Keep it from the players.")),
    ];
  });
}

export function showSharing(message, isLive, tab) {
  [settings, live] = [message.settings, isLive];
  const manual = (level) => el("a", { class: "button", href: `/manual?level=${level}&lang=${language}&paper=${usualPaper}`, target: "_blank" }, levelName(level));
  draw($("manuals"), levels, () => Object.keys(levels).map(manual));
  draw($("book"), settings.book, () =>
    pieces(_("This prop's code book has the mark {mark}. A printed page with another mark gives wrong answers."), {
      mark: el("b", { class: "book-mark" }, settings.book),
    }),
  );
  $("owner").hidden = !settings.owner;
  $("sign-out").hidden = !settings.has_token;
  if (tab !== "prop") $("qr").open = false;
  showCode();
}
