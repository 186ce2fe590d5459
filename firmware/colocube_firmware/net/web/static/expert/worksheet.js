// Checks a round that the expert types in. The sums are the prop's; the notes on the game never leave the page.
import { cubeChip } from "../common/cubes.js";
import { el } from "../common/dom.js";
import { keyCap, secondText } from "./charts.js";
import { Sheet, cubeInput, feedback, field, input, tidy } from "./sheet.js";
import { words } from "./words.js";
import { reason, sideWorking, terms } from "./working.js";

const PATIENCE_MS = 5000;
const SIDES = ["player", "opponent"];

export function worksheet(charts, level) {
  const say = words.sheet;
  const byTheBook = level.puzzle === "signal";
  const book = byTheBook && charts.book?.signal;
  const cubes = { opponent: cubeInput("opponent", "B5"), player: cubeInput("player", "M7") };
  const values = Object.fromEntries(SIDES.map((side) => [side, input(`${side}_value`, { inputmode: "numeric" })]));
  const pile = el(
    "select",
    { name: "pile" },
    ["", ...Object.keys(charts.colors)].map((letter) =>
      el("option", { value: letter }, letter ? `${letter} · ${terms.colors[letter]}` : words.empty),
    ),
  );
  const tip = el("p", { class: "muted tip" });

  function showTip() {
    const { favoured, tips } = charts.piles[pile.value];
    const colour = tips[tidy(cubes.opponent.value).match(/^[A-Z](\d+)$/)?.[1]];
    tip.replaceChildren(
      el("span", {}, say.favoured(favoured.join(" ") || words.none)),
      el("span", {}, colour && [say.tip, " ", cubeChip(colour)]),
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
    const side = answer.error.split(":")[0];
    const control = book && side === "player" ? cubes.opponent : cubes[side];
    return { control, problem: control ? say.notACube(Object.keys(charts.colors).join(" ")) : words.offline };
  }

  const makesStreak = ({ winner }) => level.streak_rule && winner === "player" && sheet.game.streak + 1 === level.wins;

  function report(round) {
    const { verdict, presses, halves } = round;
    const names = { player: words.ourCube, opponent: words.theirCube };
    const played = !byTheBook && [...sheet.game.played, verdict.opponent].includes(verdict.player);
    const miscopied = byTheBook && (verdict.winner === "tie" || !presses.length);
    const warnings = [
      played && say.played(verdict.player),
      miscopied && say.inNoBook(verdict.opponent, verdict.player),
      !played && !miscopied && !presses.length && say.outOfReach(verdict.player),
      !played && makesStreak(verdict) && say.streak(level.wins),
    ];
    const keys = (list) => list.flatMap((half, index) => [index > 0 && ` ${say.or} `, keyCap(half)]);
    return [
      SIDES.filter((side) => tidy(values[side].value)).map((side) => mark(side, round[side].value)),
      warnings.filter(Boolean).map((text) => feedback(false, `⚠ ${text}`)),
      el("div", { class: "sides" }, SIDES.map((side) => sideWorking(round[side], names[side], verdict.winner === side))),
      el("p", { class: "verdict" }, el("b", {}, words.winners[verdict.winner]), reason(round)),
      !played && !miscopied && presses.length > 0 && [
        el(
          "dl",
          { class: "presses" },
          el("div", {}, el("dt", {}, say.firstPress), el("dd", {}, keys(presses.map(({ half }) => half)), " ", el("b", {}, secondText(presses[0].second)))),
          el("div", {}, el("dt", {}, say.secondPress), el("dd", {}, keys(halves))),
        ),
        el("button", { onclick: () => (byTheBook ? sheet.countOne() : record(verdict)) }, say.record),
      ],
    ];
  }

  function mark(side, value) {
    const typed = tidy(values[side].value);
    const right = Number(typed) === value;
    return feedback(right, right ? `✓ ${say.right(say.values[side], value)}` : `✗ ${say.wrong(say.values[side], value, typed)}`);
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
  const [theirs, ours] = [field(words.theirCube, cubes.opponent), field(words.ourCube, cubes.player)];
  const sums = el("fieldset", {}, el("legend", { class: "muted" }, say.yourSums), pair(SIDES.map((side) => field(say.values[side], values[side]))));
  const ofSignal = () => ({
    intro: book ? say.bookAnswers : say.copyCube,
    rows: [pair(theirs, !book && ours), sums],
    notes: ({ streak }) => [el("b", {}, say.inARow(streak, level.wins))],
  });
  const ofCards = () => ({
    intro: say.intro,
    rows: [pair(theirs, field(say.pile, pile)), tip, pair(ours), sums],
    edited: showTip,
    notes: (game) => [el("b", {}, say.score(game.player, game.opponent)), ...game.played.map(cubeChip)],
  });
  const sheet = new Sheet(level, { check, ...(byTheBook ? ofSignal() : ofCards()) });
  return sheet.element;
}
