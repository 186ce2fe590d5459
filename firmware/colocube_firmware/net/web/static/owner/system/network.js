// The prop's name, its Wi-Fi and its hotspot. Each may cut this page off, so the way back is shown first.
import { el } from "../../common/dom.js";
import { _, pieces, sentences } from "../../common/gettext.js";
import { card } from "../backups/parts.js";
import { hint, say } from "./desk.js";

function addressOf(host) {
  const address = new URL("/owner", location);
  address.hostname = host;
  return address.href;
}

const link = (host) => el("a", { href: addressOf(host) }, addressOf(host));
const field = (name, label, value, more = {}) =>
  el("label", {}, label, el("input", { name, value, autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false", ...more }));

function form(id, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)));
  };
  return el("form", { id, class: "stack", onsubmit }, children);
}

const joinTheHotspot = ({ ssid, password, address }) =>
  _("Join the Wi-Fi “{ssid}” with the password {password}, and open {address}.", { ssid, password, address: addressOf(address) });

export function nameCard(desk) {
  let wanted;
  function rename({ name }) {
    if (!confirm(_("The prop will stop answering to {name}. Bookmarks and printed signs with that name will need the new one. Go ahead?", desk.system))) return;
    desk.ask("name", { name });
  }
  function goOn() {
    wanted = desk.system.new_name ?? wanted;
    return say(pieces(_("Open {address} from now on, and sign in there."), { address: link(`${wanted ?? desk.system.host_name}.local`) }));
  }
  return card(
    _("Name and address"),
    desk.paint(el("div", { class: "stack" }), () => {
      const { name, host_name, addresses } = desk.system;
      return [
        say(pieces(_("The prop is at {address}."), { address: link(name) })),
        name !== `${host_name}.local` && el("p", { class: "warning" }, _("Something else on this network is called {host_name} too, so the prop was given another name, which may change again. Give it a name of its own.", desk.system)),
        addresses.map((address) => hint(pieces(_("If a phone can't find that name, use {address}."), { address: link(address) }))),
      ];
    }),
    form("name", rename, field("name", _("Name on the network"), desk.system.host_name, { required: true }), desk.button(_("Change the name"))),
    desk.outcome(["name"], goOn),
  );
}

export function wifiCard(desk) {
  let wanted;
  const waysBack = (ssid) => [
    _("Join “{ssid}” with this phone too, and open {address}.", { ssid, address: addressOf(desk.system.name) }),
    sentences(_("If the prop can't join it, its own hotspot appears within two minutes."), joinTheHotspot(desk.system.hotspot)),
  ];
  function join({ ssid, password }) {
    if (!confirm([_("The prop will leave the network that it is on. Take a screenshot of this first."), ...waysBack(ssid)].join("\n\n"))) return;
    wanted = ssid;
    desk.ask("wifi", { ssid, password });
  }
  const now = () =>
    ({
      wifi: _("The prop is on the Wi-Fi “{wifi}”.", desk.system),
      hotspot: _("The prop is offering its own hotspot."),
      wired: _("The prop is on a network cable."),
    })[desk.system.network] ?? _("The prop is on no network.");
  return card(
    _("Wi-Fi"),
    desk.paint(el("p"), now),
    form(
      "wifi",
      join,
      field("ssid", _("The Wi-Fi's name"), "", { required: true }),
      field("password", _("Its password, if it has one")),
      hint(_("Whenever the prop can't reach its Wi-Fi, it offers its hotspot instead, and goes back when it can.")),
      desk.button(_("Join this Wi-Fi")),
    ),
    desk.outcome(["wifi"], ({ state }) => (state === "done" ? say(now()) : waysBack(wanted ?? desk.system.wifi).map((way) => say(way)))),
  );
}

export function hotspotCard(desk) {
  let wanted = desk.system.hotspot;
  const wayBack = () => (wanted.always || !desk.system.wifi ? joinTheHotspot(wanted) : _("The prop uses its Wi-Fi when it can, and the hotspot otherwise."));
  function save({ ssid, password, always }) {
    wanted = { ...desk.system.hotspot, ssid, password, always: Boolean(always) };
    const cutsOff = wanted.always || desk.system.network === "hotspot";
    if (cutsOff && !confirm([_("The prop will leave the network that it is on. Take a screenshot of this first."), wayBack()].join("\n\n"))) return;
    desk.ask("hotspot", { ssid, password, always: wanted.always });
  }
  return card(
    _("Hotspot"),
    say(_("The prop can offer a Wi-Fi network of its own, with no internet. It holds only about {phones} phones and TVs at once, so bring a router for a crowd.", wanted)),
    form(
      "hotspot",
      save,
      el("label", { class: "choice" }, el("input", { type: "checkbox", name: "always", checked: wanted.always }), _("Always use the hotspot, as at a convention")),
      field("ssid", _("The hotspot's name"), wanted.ssid, { required: true }),
      field("password", _("The hotspot's password"), wanted.password, { required: true }),
      hint(_("While the hotspot is in use, the table sign carries its name, password and QR code. If Android says that there is no internet, choose to stay connected.")),
      desk.button(_("Save the hotspot")),
    ),
    desk.outcome(["hotspot"], () => say(wayBack())),
  );
}
