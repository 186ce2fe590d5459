// The System page. It asks the prop every second, so it follows a job through a restart, and in any tab.
import { el } from "../../common/dom.js";
import { _ } from "../../common/gettext.js";
import { call } from "../api.js";
import { card, fillPage } from "../backups/parts.js";
import { Desk } from "./desk.js";
import { clockCard, powerCard } from "./machine.js";
import { hotspotCard, nameCard, wifiCard } from "./network.js";
import { updateCard } from "./update.js";

const LOOK_EVERY_MS = 1000;

export async function show(node) {
  const system = await call("GET", "/api/system");
  if (system.unavailable) {
    const facts = [_("This is Colocube {version}.", system), system.unavailable];
    return fillPage(node, card(_("System"), facts.map((fact) => el("p", {}, fact))));
  }
  const desk = new Desk(system);
  const cards = [nameCard, system.hotspot && wifiCard, system.hotspot && hotspotCard, clockCard, updateCard, powerCard];
  fillPage(node, desk.banner, ...cards.filter(Boolean).map((make) => make(desk)));
  desk.draw();
  follow(node, desk);
}

async function follow(node, desk) {
  const { version } = desk.system;
  for (;;) {
    await new Promise((wake) => setTimeout(wake, LOOK_EVERY_MS));
    if (!node.isConnected) return;
    await desk.look();
    // Another version has other pages.
    if (desk.system.version !== version && !desk.working) return location.reload();
  }
}
