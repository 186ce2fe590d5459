// What the owner has changed and not yet saved, by dotted key. It lasts from one settings page to the next.
import { at, groupsOf, nested } from "./fields.js";

// An input gives "3" where the prop gave 3.
const same = (...pair) => new Set(pair.map((value) => JSON.stringify(value, (_, v) => (typeof v === "number" ? String(v) : v)))).size === 1;

export const draft = {
  form: null,
  changes: new Map(),
  mistakes: [],
  recipe: null,
  filledIn: [],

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
    this.recipe = null;
    this.filledIn = [];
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

  // It takes the place of the last recipe, but what the owner has typed since stays.
  fillIn(recipe) {
    for (const { key, before, value, entries } of this.filledIn.splice(0)) {
      if (entries) this.set(key, this.value(key).filter((entry) => !entries.includes(entry)));
      else if (this.changes.get(key) === value) this.set(key, before);
    }
    this.recipe = recipe;
    for (const group of groupsOf(this.form)) {
      const given = at(recipe?.settings, group.key);
      if (!given) continue;
      if (group.most) {
        const entries = this.value(group.key);
        const fresh = given.map((entry) => ({ ...this.blankEntry(group), ...entry })).filter((entry) => !entries.some((other) => alike(entry, other)));
        this.filledIn.push({ key: group.key, entries: fresh });
        this.set(group.key, [...entries, ...fresh]);
        continue;
      }
      for (const { key, name } of group.fields.filter(({ name }) => name in given)) {
        this.filledIn.push({ key, before: this.value(key), value: given[name] });
        this.set(key, given[name]);
      }
    }
    this.mistakes = this.wanting();
  },

  wanting() {
    return (this.recipe?.ask ?? []).filter((key) => !this.value(key)).map((key) => ({ key, worded: "needed" }));
  },
};

const alike = (entry, other) => ["topic", "payload", "command", "url"].every((name) => entry[name] === other[name]);

addEventListener("beforeunload", (event) => draft.changes.size && event.preventDefault());
