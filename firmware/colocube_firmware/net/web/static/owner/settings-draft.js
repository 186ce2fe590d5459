// What the owner has changed and not yet saved, by dotted key. It lasts from one settings page to the next.
import { at, groupsOf, nested } from "./settings-fields.js";

// An input gives "3" where the prop gave 3.
const same = (...pair) => new Set(pair.map((value) => JSON.stringify(value, (_, v) => (typeof v === "number" ? String(v) : v)))).size === 1;

export const draft = {
  form: null,
  changes: new Map(),
  mistakes: [],

  value(key) {
    return this.changes.has(key) ? this.changes.get(key) : at(this.form.values, key);
  },

  set(key, value) {
    if (same(value, at(this.form.values, key))) this.changes.delete(key);
    else this.changes.set(key, value);
  },

  json(only = () => true) {
    return nested([...this.changes].filter(([key]) => only(key)));
  },

  clear() {
    this.changes.clear();
    this.mistakes = [];
  },

  // Where someone else changed the same key, theirs stands.
  follow(form) {
    for (const key of this.changes.keys()) {
      if (same(at(form.values, key), at(this.form.values, key))) continue;
      if (!same(at(form.values, key), this.changes.get(key))) this.mistakes.push({ key, worded: "overtaken" });
      this.changes.delete(key);
    }
    this.form = form;
  },

  blankEntry: (group) => Object.fromEntries(group.fields.map((field) => [field.name, field.default])),

  fillIn(recipe) {
    for (const group of groupsOf(this.form)) {
      const given = at(recipe.settings, group.key);
      if (!given) continue;
      if (group.most) {
        const entries = this.value(group.key);
        const fresh = given.map((entry) => ({ ...this.blankEntry(group), ...entry })).filter((entry) => !entries.some((other) => alike(entry, other)));
        this.set(group.key, [...entries, ...fresh]);
      } else for (const field of group.fields) if (field.name in given) this.set(field.key, given[field.name]);
    }
    this.mistakes = recipe.ask.filter((key) => !this.value(key)).map((key) => ({ key, worded: "needed" }));
  },
};

const alike = (entry, other) => ["topic", "payload", "command", "url"].every((name) => entry[name] === other[name]);

addEventListener("beforeunload", (event) => draft.changes.size && event.preventDefault());
