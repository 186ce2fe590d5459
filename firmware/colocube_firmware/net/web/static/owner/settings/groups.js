// A section of the config as a card: its keys, or its list of rules, and its Test button.
import { el } from "../../common/dom.js";
import { _, listed } from "../../common/gettext.js";
import { query } from "../api.js";
import { agreed } from "./asking.js";
import { draft } from "./draft.js";
import { fieldNode, help, label } from "./fields.js";
import { mistakeText } from "./mistakes.js";
import { withLinks } from "../keys.js";
import { oddsCard } from "../odds.js";
import { settle } from "../taps.js";

const tests = () => ({
  mqtt: {},
  "mqtt.receive": { busy: _("Listening. Have the room send the message now.") },
  "mqtt.send": { warning: _("The test really sends this message. Whatever in the room listens for it will act.") },
  webhooks: {
    warning: _("The test really calls this address, as if its first ticked event had happened. A door, a light or a show behind it will act."),
  },
});

// `page` has `touched` for a change of a value, `draw` for one of the layout, and `fold` to make what folds away.
export function groupNode(group, page) {
  const node = (field) => fieldNode(draft.form, field, field.key, draft.value(field.key), (value) => (draft.set(field.key, value), page.touched()), draft.mistakes);
  if (group.bare) return el("section", { class: "card stack" }, group.fields.map(node));
  const body = [el("p", { class: "muted" }, help(group)), group.most ? entries(group, page) : [fields(group, group.key, node, page), odds(group, page), tester(group, 0, page)]];
  if (group.rare && !draft.form.in_use.includes(group.key)) return page.fold(group.key, el("h3", {}, label(group)), body, "card");
  return el("section", { class: "card stack" }, el("h3", {}, label(group)), body);
}

// A level of the owner's own making says what it comes to before it is saved.
function odds(group, page) {
  if (!group.fields.some(({ control }) => control === "modules")) return null;
  const changes = () => draft.json((key) => ["preset", "game", group.key].includes(key.split(".")[0]));
  const card = oddsCard(() => ({ level: group.key, changes: changes() }), _("The odds show once every value here is a valid one."));
  page.followers.push(() => !card.node.closest("details:not([open])") && card.update());
  return card.node;
}

function fields(group, key, node, page) {
  const rare = group.fields.filter((field) => field.rare);
  return [group.fields.filter((field) => !field.rare).map(node), rare.length ? page.fold(`${key}/more`, _("More settings"), rare.map(node)) : null];
}

function entries(group, page) {
  const list = () => draft.value(group.key);
  // Marks go by position, so they would land on another entry.
  function rearrange(next) {
    draft.set(group.key, next);
    draft.mistakes = draft.mistakes.filter(({ key }) => !key?.startsWith(group.key));
    page.draw();
    settle(page.node);
  }
  // So do the folds: the next entry must not come up open in the place of the one that has gone.
  function removeAt(place) {
    for (const key of page.unfolded) if (key.startsWith(`${group.key}[`)) page.unfolded.delete(key);
    rearrange(list().filter((unused, n) => n !== place));
  }
  const cards = list().map((entry, n) => {
    const key = `${group.key}[${n + 1}]`;
    const set = (field) => (value) => {
      draft.set(group.key, list().map((each, m) => (m === n ? { ...each, [field.name]: value } : each)));
      page.touched();
    };
    const node = (field) => fieldNode(draft.form, field, `${key}.${field.name}`, entry[field.name], set(field), draft.mistakes);
    const remove = el("button", { type: "button", class: "danger", onclick: () => removeAt(n) }, _("Remove this one"));
    const about = entry.topic ?? listed(entry.events?.map((event) => draft.form.options[event] ?? event) ?? []);
    return page.fold(
      key,
      [_("No. {n}", { n: n + 1 }), [draft.form.hosts[entry.url] ?? entry.url, about].filter(Boolean).map((part) => ` · ${part}`)],
      [fields(group, key, node, page), tester(group, n, page, remove)],
      "entry",
    );
  });
  function add() {
    page.unfolded.add(`${group.key}[${list().length + 1}]`);
    rearrange([...list(), draft.blankEntry(group)]);
  }
  const own = draft.mistakes.filter(({ key }) => key === group.key);
  return [
    own.map((mistake) => el("p", { class: "problem marked" }, mistakeText(mistake))),
    cards,
    el("div", {}, el("button", { type: "button", disabled: list().length >= group.most, onclick: add, "data-add": group.key }, _("Add one"))),
  ];
}

function tester(group, entry, page, beside) {
  const test = tests()[group.key];
  if (!test) return beside;
  const outcome = el("p", { role: "status", class: "outcome" });
  const tell = (text, tone) => Object.assign(outcome, { className: `outcome ${tone}` }).replaceChildren(withLinks(text));
  async function onclick({ target }) {
    if (test.warning && !(await agreed(el("p", {}, test.warning)))) return;
    target.disabled = true;
    tell(test.busy ?? _("Testing…"), "muted");
    try {
      const changes = draft.json((key) => key === "prop.id" || key.split(".")[0] === group.key.split(".")[0]);
      const found = await query("/api/settings/test", { key: group.key, entry, changes });
      tell(found.words, found.ok ? "good" : "problem");
    } catch (error) {
      if (error.answer?.mistakes) page.mark(error.answer.mistakes);
      else tell(error.message, "problem");
    }
    target.disabled = false;
  }
  return [el("div", { class: "row" }, el("button", { type: "button", onclick, "data-test": group.key }, _("Test")), beside), outcome];
}
