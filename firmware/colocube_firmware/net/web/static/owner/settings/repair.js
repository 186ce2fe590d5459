// For a config file with mistakes: go back to the last one that worked, or put each mistake right.
import { el } from "../../common/dom.js";
import { call } from "../api.js";
import { refusalText, send } from "./asking.js";
import { at, fieldNode, groupsOf, label, nested, showFirstMark } from "./fields.js";
import { mistakeText } from "./mistakes.js";
import { say, words } from "./words.js";

export function repair(node, form, whenRight, news) {
  const changes = new Map();
  const file = el("textarea", { id: "file", class: "file", rows: 16, wrap: "off", spellcheck: "false", autocapitalize: "off", autocorrect: "off" });
  file.value = form.text;
  const status = el("p", { class: "problem", role: "alert" }, news);
  const list = el("div", { class: "stack" });
  const editor = el("details", { class: "card" }, el("summary", {}, el("label", { for: "file" }, words.file)), el("div", { class: "stack" }, el("p", { class: "muted" }, words.fileHelp), file));

  function listMistakes(mistakes) {
    const keys = new Set([...changes.keys(), ...mistakes.map(({ key }) => key)]);
    const fields = groupsOf(form).flatMap((group) => (group.most ? [] : group.fields.filter(({ key }) => keys.has(key)).map((field) => [group, field])));
    const others = mistakes.filter(({ key }) => !fields.some(([, field]) => field.key === key));
    for (const [, { key }] of fields) if (!changes.has(key)) changes.set(key, at(form.values, key));
    list.replaceChildren(
      ...fields.map(([group, field]) =>
        el("div", { class: "card stack" }, el("span", { class: "muted" }, label(group)), fieldNode(form, field, field.key, changes.get(field.key), (value) => changes.set(field.key, value), mistakes)),
      ),
      ...others.map(lineCard),
    );
  }

  function lineCard({ key, line, message, lines }) {
    const all = () => file.value.split("\n");
    const original = form.text.split("\n");
    // Only while the lines are still where the prop saw them.
    const known = lines?.every((n) => all()[n - 1] === original[n - 1]);
    const leaveOut = ({ target }) => {
      file.value = all().map((text, n) => (lines.includes(n + 1) && text === original[n] ? `# ${text}` : text)).join("\n");
      target.disabled = true;
      target.closest(".card").classList.add("left-out");
    };
    const edit = () => ((editor.open = true), file.focus(), file.setSelectionRange(...Array(2).fill(all().slice(0, lines?.[0] ?? line ?? 0).join("\n").length)));
    return el(
      "div",
      { class: "card stack marked" },
      el("strong", {}, key ?? (line && say("line", { n: line }))),
      known && el("pre", {}, lines.map((n) => original[n - 1]).join("\n")),
      el("p", { class: "problem" }, mistakeText(message)),
      el("div", { class: "row" }, el("button", { type: "button", onclick: edit }, words.file), known && el("button", { type: "button", onclick: leaveOut }, words.leaveOut)),
    );
  }

  async function act(path, body) {
    if (node.inert) return;
    node.inert = true;
    try {
      if (await send(form, "POST", path, body)) await whenRight();
    } catch (error) {
      status.textContent = refusalText(error);
      const fresh = error.answer?.reason === "changed" && (await call("GET", "/api/settings/form").catch(() => null));
      if (fresh) await (fresh.mistakes.length ? repair(node, fresh, whenRight, words.changed) : whenRight());
      const placed = (mistake) => form.mistakes.find(({ key, line }) => key === mistake.key && line === mistake.line)?.lines;
      if (error.answer?.mistakes) listMistakes(error.answer.mistakes.map((mistake) => ({ ...mistake, lines: placed(mistake) })));
    }
    node.inert = false;
    showFirstMark(node);
  }

  listMistakes(form.mistakes);
  const onsubmit = (event) => (event.preventDefault(), act("/api/settings/repair", { text: file.value, changes: nested(changes) }));
  node.replaceChildren(
    el(
      "form",
      { class: "settings stack", novalidate: true, onsubmit },
      el("h2", {}, words.broken),
      el("p", {}, words.brokenHelp),
      form.disk && el("p", { class: "card notice" }, words[form.disk]),
      form.last_good && el("div", { class: "card stack" }, el("button", { type: "button", onclick: () => act("/api/settings/last-good") }, words.goBack), el("p", { class: "muted" }, words.goBackHelp)),
      el("h3", {}, words.orMend),
      list,
      editor,
      el("div", { class: "save-bar row" }, el("div", { class: "grow" }, status), el("button", { class: "primary" }, words.save)),
    ),
  );
}
