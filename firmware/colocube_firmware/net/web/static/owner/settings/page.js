// The settings: a list of short pages, each made from the prop's own description of its keys.
import { el } from "../../common/dom.js";
import { _, language, listed } from "../../common/gettext.js";
import { call, findOut } from "../api.js";
import { send } from "./asking.js";
import { draft } from "./draft.js";
import { at, fullName, help, label, showField, showFirstMark } from "./fields.js";
import { groupNode } from "./groups.js";
import { diskText, mistakeText, refusalText } from "./mistakes.js";
import { showBroken } from "./broken.js";
import { withLinks } from "../keys.js";

const load = async () => draft.follow(await call("GET", "/api/settings/form"));
const names = (keys) => listed(keys.map((key) => fullName(draft.form, key)));
const owns = (group, key = "") => (group.most ? key === group.key || key.startsWith(`${group.key}[`) : group.fields.some((field) => field.key === key));
const pageOf = (key) => draft.form.pages.find((page) => page.groups.some((group) => owns(group, key)));

let shownIn;

export async function show(node, rest) {
  // The prop worded these in the language of that moment. The next Save marks them afresh.
  if (shownIn !== language) draft.mistakes = draft.mistakes.filter(({ words }) => !words);
  shownIn = language;
  await load();
  const page = new Page(node, draft.form.pages.find((each) => each.name === rest.split("/")[0]) ?? pageOf(rest));
  page.draw();
  showFirstMark(node);
  showField(node, rest);
}

// The levels in use come first, since theirs are the times that count.
function inOrder(groups) {
  const first = draft.form.in_use.flatMap((key) => groups.filter((group) => group.key === key));
  return [...new Set([...first, ...groups])];
}

class Page {
  unfolded = new Set();
  // Called after each change, and when a fold opens.
  followers = [];
  status = el("div", { role: "status", class: "grow" });
  buttons = el("div", { class: "row" });
  bar = el("div", { class: "save-bar row" }, this.status, this.buttons);

  constructor(node, page) {
    Object.assign(this, { node, name: page?.name });
  }

  draw() {
    const { form } = draft;
    if (form.mistakes.length) return showBroken(this.node, form, () => show(this.node, this.name ?? ""));
    const page = form.pages.find((each) => each.name === this.name);
    this.followers = [];
    const onsubmit = (event) => (event.preventDefault(), this.save());
    const body = page
      ? [
          el("a", { href: "#settings" }, _("‹ All settings")),
          el("h2", {}, label(page)),
          page.name === "room" && this.recipes(),
          inOrder(page.groups).map((group) => groupNode(group, this)),
        ]
      : form.pages.map((each) =>
          el(
            "a",
            { class: "card page-link", href: `#settings/${each.name}` },
            el("strong", {}, label(each)),
            el("span", { class: "muted" }, help(each)),
          ),
        );
    this.node.replaceChildren(el("form", { class: "settings stack", novalidate: true, onsubmit }, this.notices(), body, this.undoing(), this.bar));
    this.touched();
  }

  notices() {
    const { disk, waiting } = draft.form;
    const elsewhere = draft.mistakes.filter(({ key }) => !this.name || pageOf(key)?.name !== this.name);
    return [
      disk && el("p", { class: "card notice" }, diskText(disk)),
      waiting.length > 0 &&
        el(
          "div",
          { class: "card notice stack" },
          _("The config file was edited by hand, and this is not in force yet: {keys}", { keys: names(waiting) }),
          el("button", { type: "button", onclick: () => this.act("PATCH", "/api/settings", {}, "saved") }, _("Put it in force")),
        ),
      elsewhere.map(({ key, ...mistake }) =>
        el(
          "p",
          { class: "card problem marked" },
          pageOf(key)
            ? [el("a", { href: `#settings/${pageOf(key).name}` }, fullName(draft.form, key.split("[")[0])), "\n"]
            : key && `${key}: `,
          withLinks(mistakeText(mistake)),
        ),
      ),
    ];
  }

  undoing() {
    const keys = draft.form.undo;
    if (!keys?.length) return null;
    const onclick = () => this.act("POST", "/api/settings/undo", {}, "undone");
    return el(
      "div",
      { class: "row" },
      el("span", { class: "muted grow" }, _("Last changed: {keys}", { keys: names(keys) })),
      el("button", { type: "button", onclick }, _("Undo the last change")),
    );
  }

  recipes() {
    const onchange = ({ target }) => {
      draft.fillIn(draft.form.recipes[target.selectedIndex - 1]);
      if (draft.recipe?.settings?.webhooks) this.unfolded.add(`webhooks[${draft.value("webhooks").length}]`);
      this.draw();
      this.node.querySelectorAll("details:has(.marked)").forEach((fold) => (fold.open = true));
    };
    const choices = draft.form.recipes.map(({ name }) => el("option", { selected: name === draft.recipe?.name }, name));
    return el(
      "section",
      { class: "card field" },
      el("label", { for: "recipe" }, _("Start from a recipe")),
      el("p", { class: "muted" }, _("Pick your room's software, and what it needs is filled in. Nothing changes until you save.")),
      el("select", { id: "recipe", onchange }, el("option", {}, _("Pick one…")), choices),
      draft.recipe && el("p", { role: "status" }, draft.recipe.help),
    );
  }

  fold(key, summary, body, kind) {
    const ontoggle = ({ target }) => {
      if (!target.isConnected) return;
      this.unfolded[target.open ? "add" : "delete"](key);
      for (const follow of this.followers) follow();
    };
    return el("details", { class: kind, open: this.unfolded.has(key), ontoggle }, el("summary", {}, summary), el("div", { class: "stack" }, body));
  }

  touched(...news) {
    const count = draft.changes.size;
    const discard = () => (draft.clear(), this.draw());
    this.status.replaceChildren(...(news.length ? news : count ? [_("{count} not saved", { count })] : []));
    this.buttons.replaceChildren(el("button", { type: "button", onclick: discard }, _("Discard")), el("button", { class: "primary" }, _("Save")));
    this.buttons.hidden = !count;
    this.bar.classList.toggle("empty", !count && !news.length);
    for (const follow of this.followers) follow();
  }

  mark(mistakes) {
    draft.mistakes = mistakes;
    this.draw();
    showFirstMark(this.node);
  }

  save() {
    if (!draft.changes.size) return;
    const [keys, wanting] = [[...draft.changes.keys()], draft.wanting()];
    // A recipe that was only looked at must not hold up a change on another page.
    if (wanting.length && keys.some((key) => pageOf(key)?.name === "room")) return this.mark(wanting);
    this.act("PATCH", "/api/settings", draft.json(), "saved", keys);
  }

  // One at a time, and with the form out of reach, so that neither a second tap nor late typing is lost.
  async act(method, path, body, done, keys) {
    if (this.node.inert) return;
    const before = draft.form;
    let news = [];
    this.node.inert = true;
    draft.mistakes = [];
    const sent = new Map(draft.changes);
    const expected = keys ?? [...before.waiting, ...(done === "undone" ? before.undo : [])];
    const success = () => el("p", { class: "good" }, done === "undone" ? _("The last change is undone.") : _("Saved, and in force."));
    try {
      const now = await send(before, method, path, body);
      if (now) {
        if (keys) draft.clear();
        news = [success(), ...afterwards(now, expected)];
        // After a move, or once the pages are off, there is nothing here to load.
        await load().catch(() => (draft.form = { ...before, values: now, undo: null }));
      }
    } catch (error) {
      draft.mistakes = error.answer?.mistakes ?? [];
      if (error.answer?.reason === "changed") await load().catch(() => {});
      news = [el("p", { class: "problem" }, withLinks(refusalText(error)))];
      if (error.doubt) this.settleDoubt(before, expected, keys ? sent : new Map(), success);
    }
    this.node.inert = false;
    this.draw();
    this.touched(...news);
    showFirstMark(this.node);
  }

  // The answer was lost, so the prop's own settings must tell whether the change arrived.
  settleDoubt(before, expected, sent, success) {
    findOut(this.node, "/api/settings/form", (form) => {
      if (draft.form !== before) return true; // a later save has settled it
      if (this.node.inert || (form.revision === before.revision && form.waiting.length === before.waiting.length)) return false;
      const differs = (key) => JSON.stringify(at(form.values, key)) !== JSON.stringify(at(before.values, key));
      // A secret looks the same after a change, but is listed as changed.
      const arrived = expected.some((key) => differs(key) || form.undo?.includes(key) || before.waiting.includes(key));
      for (const [key, value] of sent) if (arrived && draft.changes.get(key) === value) draft.changes.delete(key);
      draft.follow(form);
      this.draw();
      this.touched(arrived ? success() : el("p", { class: "problem" }, refusalText({ answer: { reason: "changed" } })));
      return true;
    });
  }
}

function afterwards(now, keys) {
  const notes = [];
  if (keys.includes("web.port") && now.web.port) {
    const address = Object.assign(new URL(location), { port: now.web.port }).href;
    notes.push(el("p", {}, _("The pages have moved to:"), " ", el("a", { href: address }, address)));
  }
  return notes;
}
