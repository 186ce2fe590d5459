// Checks a round that the expert types in. The sums are the prop's; the notes on the game never leave the page.
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { keyCap, secondText, winnerName } from "./charts.js";
import { Sheet, cubeInput, feedback, field, input, notACube, offline, tidy } from "./sheet.js";
import { colourName, reason, sideWorking } from "./working.js";

const PATIENCE_MS = 5000;
const SIDES = ["player", "opponent"];

export function worksheet(charts, level) {
  const byTheBook = level.puzzle === "signal";
  const book = byTheBook && charts.book?.signal;
  const cubes = { opponent: cubeInput("opponent", "B5"), player: cubeInput("player", "M7") };
  const valueNames = { player: _("Our value"), opponent: _("Their value") };
  const values = Object.fromEntries(SIDES.map((side) => [side, input(`${side}_value`, { inputmode: "numeric" })]));
  const pile = el(
    "select",
    { name: "pile" },
    ["", ...Object.keys(charts.colors)].map((letter) =>
      el("option", { value: letter }, letter ? `${letter} · ${colourName(letter)}` : _("empty")),
    ),
  );
  const tip = el("p", { class: "muted tip" });

  function showTip() {
    const { favoured, tips } = charts.piles[pile.value];
    const colour = tips[tidy(cubes.opponent.value).match(/^[A-Z](\d+)$/)?.[1]];
    tip.replaceChildren(
      el("span", {}, _("Favoured: {values}", { values: favoured.join(" ") || _("none") })),
      el("span", {}, colour && [_("Colour to try:"), " ", cubeChip(colour)]),
    );
  }

  async function check() {
    const opponent = cubes.opponent.value;
    const player = book ? (book[tidy(opponent)] ?? "") : cubes.player.value;
    const query = new URLSearchParams({ opponent, player, pile: pile.value });
    const answer = await fetch(`/expert/round?${query}`, { signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => response.json())
      .catch(() => ({ error: "" }));
    if (!("error" in answer)) return { report: report(answer) };
    const side = answer.key;
    const control = book && side === "player" ? cubes.opponent : cubes[side];
    return { control, problem: control ? notACube(charts) : offline() };
  }

  const makesStreak = ({ winner }) => level.streak_rule && winner === "player" && sheet.game.streak + 1 === level.wins;

  function report(round) {
    const { verdict, presses, halves } = round;
    const names = { player: _("Our cube"), opponent: _("Their cube") };
    const played = !byTheBook && [...sheet.game.played, verdict.opponent].includes(verdict.player);
    const miscopied = byTheBook && (verdict.winner === "tie" || !presses.length);
    const warnings = [
      played && _("{cube} has been played in this game. Naming it is a strike.", { cube: verdict.player }),
      miscopied && _("No code book answers {theirs} with {ours}. Look it up again.", { theirs: verdict.opponent, ours: verdict.player }),
      !played && !miscopied && !presses.length && _("No press names {cube} against this cube. Try another.", { cube: verdict.player }),
      !played && makesStreak(verdict) && _("That would make {wins} wins in a row: a strike in the full game.", { wins: level.wins }),
    ];
    const keys = (list) => list.flatMap((half, index) => [index > 0 && ` ${_("or")} `, keyCap(half)]);
    return [
      SIDES.filter((side) => tidy(values[side].value)).map((side) => mark(side, round[side].value)),
      warnings.filter(Boolean).map((text) => feedback(false, `⚠ ${text}`)),
      el(
        "div",
        { class: "sides" },
        SIDES.map((side) => sideWorking(round[side], names[side], verdict.winner === side)),
      ),
      el("p", { class: "verdict" }, el("b", {}, winnerName(verdict.winner)), reason(round)),
      !played &&
        !miscopied &&
        presses.length > 0 && [
          el(
            "dl",
            { class: "presses" },
            el(
              "div",
              {},
              el("dt", {}, _("First press")),
              el("dd", {}, keys(presses.map(({ half }) => half)), " ", el("b", {}, secondText(presses[0].second))),
            ),
            el("div", {}, el("dt", {}, _("Then judge")), el("dd", {}, keys(halves))),
          ),
          el("button", { onclick: () => (byTheBook ? sheet.countOne() : record(verdict)) }, _("We played this: next round")),
        ],
    ];
  }

  function mark(side, value) {
    const typed = tidy(values[side].value);
    const right = Number(typed) === value;
    const [praise, correction] = {
      player: [_("Our value is {value}.", { value }), _("Our value is {value}, not {typed}.", { value, typed })],
      opponent: [_("Their value is {value}.", { value }), _("Their value is {value}, not {typed}.", { value, typed })],
    }[side];
    return feedback(right, right ? `✓ ${praise}` : `✗ ${correction}`);
  }

  function record(verdict) {
    if (makesStreak(verdict)) return sheet.newGame("streak");
    const [{ winner }, { game }] = [verdict, sheet];
    game.played.push(verdict.opponent, verdict.player);
    game.streak = winner === "player" ? game.streak + 1 : 0;
    game.news = null;
    if (winner !== "tie") game[winner] += 1;
    if (game.player === level.wins) sheet.newGame("solved");
    else if (game.opponent === level.opponent_wins) sheet.newGame("lost");
    else sheet.nextRound({ pile: winner === "tie" ? pile.value : verdict[winner][0] });
  }

  const pair = (...fields) => el("div", { class: "pair" }, fields);
  const [theirs, ours] = [field(_("Their cube"), cubes.opponent), field(_("Our cube"), cubes.player)];
  const sums = el(
    "fieldset",
    {},
    el("legend", { class: "muted" }, _("Your answers (optional)")),
    pair(SIDES.map((side) => field(valueNames[side], values[side]))),
  );
  const ofSignal = () => ({
    intro: book
      ? _("Type the cube that your partner calls out. The code book gives ours.")
      : _("The code book is a secret. Find our cube in the printed one, and type both."),
    rows: [pair(theirs, !book && ours), sums],
    notes: ({ streak }) => [el("b", {}, _("{count} of {wins} right in a row", { count: streak, wins: level.wins }))],
  });
  const ofCards = () => ({
    intro: _("This page can’t see the prop. Ask your partner."),
    rows: [pair(theirs, field(_("Top of the pile"), pile)), tip, pair(ours), sums],
    edited: showTip,
    notes: (game) => [el("b", {}, _("Us {us} : {them} them", { us: game.player, them: game.opponent })), ...game.played.map(cubeChip)],
  });
  const sheet = new Sheet(level, { check, ...(byTheBook ? ofSignal() : ofCards()) });
  return sheet.element;
}
