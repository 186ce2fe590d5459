// The other props on the broker. Anyone there can pose as one, so all that they send stays text.
import { clock } from "../common/clock.js";
import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { statusName } from "./names.js";
import { $, draw, write } from "./page.js";

const status = ({ online, asleep, status }) => (online ? (asleep ? "asleep" : status) : "offline");

function row(peer) {
  const name = peer.console ? el("a", { id: `peer-${peer.id}`, href: peer.console, target: "_blank", rel: "noreferrer" }, peer.id) : peer.id;
  const about = [peer.team && el("bdi", {}, peer.team), peer.strikes > 0 && el("span", {}, _("strikes {strikes}", peer))];
  return el(
    "li",
    { "data-status": status(peer) },
    el("strong", {}, name),
    el("span", { class: "result" }, statusName(status(peer))),
    el("span", { class: "time" }),
    peer.online && about.some(Boolean) && el("small", { class: "muted" }, about.filter(Boolean)),
    peer.faults.map(({ code, message }) => el("small", { class: "bad" }, el("bdi", {}, "⚠ ", code, " ", message))),
  );
}

export function showPeers({ peers }, live) {
  $("peers-card").hidden = !live || !peers.length;
  // The clocks are written apart, so that a link is not rebuilt under a finger every second.
  draw($("peers"), peers.map(({ remaining, ...rest }) => rest), () => peers.map(row));
  $("peers").querySelectorAll(".time").forEach((node, place) => {
    const { online, remaining } = peers[place];
    write(node, online && remaining !== null ? clock(remaining) : "--:--");
  });
}
