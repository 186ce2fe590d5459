// Checks a round that the expert types in. The sums are the prop's; the notes on the game never leave the page.
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { keyCap, secondText } from "./charts.js";
import { words } from "./words.js";
import { reason, sideWorking, terms } from "./working.js";

const PATIENCE_MS = 5000;
const SIDES = ["player", "opponent"];

const tidy = (text) => text.normalize("NFKC").replace(/\s/g, "").toUpperCase();
const freshGame = () => ({ played: [], player: 0, opponent: 0, streak: 0 });

export function worksheet(charts) {
  const say = words.sheet;
  const input = (attributes) => el("input", { maxlength: 8, autocomplete: "off", spellcheck: "false", ...attributes });
  const cube = (name, placeholder) => input({ name, placeholder, autocapitalize: "characters" });
  const cubes = { opponent: cube("opponent", say.example("B5")), player: cube("player", say.example("M7")) };
  const values = { player: input({ inputmode: "numeric" }), opponent: input({ inputmode: "numeric" }) };
  const pile = el(
    "select",
    { name: "pile" },
    ["", ...Object.keys(charts.colors)].map((letter) =>
      el("option", { value: letter }, letter ? `${letter} · ${terms.colors[letter]}` : words.empty),
    ),
  );
  const tip = el("p", { class: "muted tip" });
  const result = el("div", { class: "stack result", role: "status" });
  const notes = el("p", { class: "notes" });
  let game = freshGame();
  let edition = 0;

  function edited() {
    edition += 1;
    result.replaceChildren();
    for (const field of Object.values(cubes)) field.removeAttribute("aria-invalid");
    const { favoured, tips } = charts.piles[pile.value];
    const colour = tips[tidy(cubes.opponent.value).match(/^[A-Z](\d+)$/)?.[1]];
    tip.replaceChildren(
      el("span", {}, say.favoured(favoured.join(" ") || words.none)),
      el("span", {}, colour && [say.tip, " ", cubeChip(colour)]),
    );
  }

  async function check(event) {
    event.preventDefault();
    edited();
    const asked = edition;
    const query = new URLSearchParams({ opponent: cubes.opponent.value, player: cubes.player.value, pile: pile.value });
    const answer = await fetch(`/expert/round?${query}`, { signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => response.json())
      .catch(() => ({ error: "" }));
    if (asked !== edition) return;
    if ("error" in answer) return complain(cubes[answer.error.split(":")[0]]);
    result.append(el("div", { class: "card stack" }, report(answer)));
    document.activeElement.blur(); // puts a phone's keyboard away
    result.scrollIntoView({ block: "nearest" });
  }

  function complain(field) {
    field?.setAttribute("aria-invalid", "true");
    field?.focus();
    result.append(el("p", { class: "feedback wrong" }, field ? say.notACube(Object.keys(charts.colors).join(" ")) : words.offline));
  }

  function report(round) {
    const { verdict, presses, halves } = round;
    const names = { player: words.ourCube, opponent: words.theirCube };
    const played = [...game.played, verdict.opponent].includes(verdict.player);
    const warnings = [
      played && say.played(verdict.player),
      !played && !presses.length && say.outOfReach(verdict.player),
      verdict.winner === "player" && game.streak + 1 === charts.forbidden_streak && say.streak(game.streak + 1),
    ];
    const keys = (list) => list.flatMap((half, index) => [index > 0 && ` ${say.or} `, keyCap(half)]);
    return [
      SIDES.filter((side) => tidy(values[side].value)).map((side) => mark(side, round[side].value)),
      warnings.filter(Boolean).map((text) => el("p", { class: "feedback wrong" }, `⚠ ${text}`)),
      el("div", { class: "sides" }, SIDES.map((side) => sideWorking(round[side], names[side], verdict.winner === side))),
      el("p", { class: "verdict" }, el("b", {}, words.winners[verdict.winner]), reason(round)),
      !played && presses.length > 0 && [
        el(
          "dl",
          { class: "presses" },
          el("div", {}, el("dt", {}, say.firstPress), el("dd", {}, keys(presses.map(({ half }) => half)), " ", el("b", {}, secondText(presses[0].second)))),
          el("div", {}, el("dt", {}, say.secondPress), el("dd", {}, keys(halves))),
        ),
        el("button", { onclick: () => record(verdict) }, say.record),
      ],
    ];
  }

  function mark(side, value) {
    const typed = tidy(values[side].value);
    const right = Number(typed) === value;
    const text = right ? `✓ ${say.right(say.values[side], value)}` : `✗ ${say.wrong(say.values[side], value, typed)}`;
    return el("p", { class: `feedback ${right ? "right" : "wrong"}` }, text);
  }

  function record(verdict) {
    const { winner } = verdict;
    game.played.push(verdict.opponent, verdict.player);
    game.streak = winner === "player" ? game.streak + 1 : 0;
    if (winner !== "tie") game[winner] += 1;
    if (game.opponent === charts.opponent_wins) newGame();
    else nextRound(winner === "tie" ? pile.value : verdict[winner][0]);
    cubes.opponent.focus();
  }

  function newGame() {
    game = freshGame();
    nextRound("");
  }

  function nextRound(top) {
    form.reset();
    pile.value = top;
    notes.replaceChildren(el("b", {}, say.score(game.player, game.opponent)), ...game.played.map(cubeChip));
    edited();
  }

  const field = (text, control) => el("label", {}, text, control);
  const form = el(
    "form",
    { class: "card stack", onsubmit: check, oninput: edited },
    el("h2", {}, say.title),
    el("p", { class: "muted" }, say.intro),
    el("div", { class: "pair" }, field(words.theirCube, cubes.opponent), field(say.pile, pile)),
    tip,
    el("div", { class: "pair" }, field(words.ourCube, cubes.player)),
    el("fieldset", {}, el("legend", { class: "muted" }, say.yourSums), el("div", { class: "pair" }, SIDES.map((side) => field(say.values[side], values[side])))),
    el("button", { class: "primary" }, say.check),
  );
  newGame();
  return el(
    "div",
    { class: "stack" },
    form,
    result,
    el(
      "section",
      { class: "card stack" },
      el("h2", {}, say.notes),
      notes,
      el("p", { class: "muted" }, say.notesHelp),
      el("button", { onclick: newGame }, say.newGame),
    ),
  );
}
