// Uncolored Cube's lesson, tables and worksheet.
import { COLORS, colourName, cubeChip } from "../../common/cubes.js";
import { el } from "../../common/dom.js";
import { _, ngettext } from "../../common/gettext.js";
import { colourChart, secondsChart } from "../parts/charts.js";
import { pair, roundFields } from "../parts/round_sheet.js";
import { roundSteps } from "../parts/round_steps.js";
import { Sheet, field, typedCube } from "../parts/sheet.js";

export const expert = (facts, module) => ({
  ...lesson(facts, module),
  tables: [colourChart(facts), secondsChart(facts), pileChart(facts)],
  worksheet: worksheet(facts, module),
});

function pileChart(facts) {
  const row = (letter) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, letter ? [cubeChip(letter), ` ${colourName(letter)}`] : _("empty")),
      el("td", {}, facts.piles[letter].favoured.join("\u2002") || _("none")),
    );
  return el("table", { class: "piles" }, el("caption", {}, _("Favoured values, by the top of the pile")), Object.keys(facts.piles).map(row));
}

function lesson(facts, { needed }) {
  const { upset } = facts;
  const round = roundSteps(facts);
  const pileLetter = Object.keys(COLORS).find((letter) => COLORS[letter] === upset.verdict.discard);
  const pileText = _(
    "From then on, the colour on top of the pile favours some values, and a favoured value beats any that isn’t. A {colour} pile favours {values}. Who would win on it?",
    { colour: colourName(pileLetter), values: upset.verdict.favoured.join(", ") },
  );
  const steps = [
    {
      title: _("Learn one round"),
      text: _(
        "You referee a card game played with cubes, and you rig it for our player. Your partner sees the prop and presses its buttons; you do the sums. A round takes two presses: the first picks our cube, and the second says who won. This practice round is not connected to the prop.",
      ),
    },
    round.colour((cube, colour) =>
      _("Your partner calls out “{cube}”. In the sums, every colour counts as a number. What does {colour} count as?", { cube, colour }),
    ),
    ...round.sums((cube) =>
      _("Let’s see whether {cube} would beat it. P is their colour minus our number. While that is 0 or less, add 8. What is P?", { cube }),
    ),
    round.winner(_("In a game’s first round the higher value wins, and equal values tie.")),
    ...round.naming((key, second, cube) =>
      cube
        ? _("{key} at {second} names {cube}. In a real run you must judge whichever cube shows. Try again.", { key, second, cube })
        : _("{key} at {second} names no cube. In a real run you must judge whichever cube shows. Try again.", { key, second }),
    ),
    round.judge({
      text: _("The second press says who won, at any second: BACK if we did, FRONT if they did, either for a tie."),
      right: _("One win for us. The winner’s cube goes on top of the discard pile."),
      hint: _("That would be a strike, and the game would start again. We won this round."),
    }),
    { ...round.winner(pileText, upset, _("Only one of the two values is favoured.")), title: _("The pile’s twist") },
  ];
  const advice = facts.streak_rule
    ? _(
        "Never judge wrongly, and never name a cube that either side has played in this game: each is a strike. In the full game {wins} wins in a row are a strike too, so lose or tie one round. The worksheet checks your sums as you play.",
        { wins: needed },
      )
    : _(
        "Never judge wrongly, and never name a cube that either side has played in this game: each is a strike. The worksheet checks your sums as you play.",
      );
  return { steps, advice };
}

function worksheet(facts, module) {
  const [{ opponent_wins }, wins] = [facts, module.needed];
  const { cubes, theirs, ours, sums, check } = roundFields(module);
  const pile = el(
    "select",
    { name: "pile" },
    ["", ...Object.keys(facts.colors)].map((letter) =>
      el("option", { value: letter }, letter ? `${letter} · ${colourName(letter)}` : _("empty")),
    ),
  );
  const tip = el("p", { class: "muted tip" });

  function showTip() {
    const { favoured, tips } = facts.piles[pile.value];
    const colour = tips[typedCube(cubes.opponent.value, module).slice(1)];
    tip.replaceChildren(
      el("span", {}, _("Favoured: {values}", { values: favoured.join(" ") || _("none") })),
      el("span", {}, colour && [_("Colour to try:"), " ", cubeChip(colour)]),
    );
  }

  const makesStreak = ({ winner }) => facts.streak_rule && winner === "player" && sheet.game.streak + 1 === wins;

  function warn({ verdict, presses }) {
    const cube = verdict.player;
    if ([...sheet.game.played, verdict.opponent].includes(cube)) {
      return { fatal: _("{cube} has been played in this game. Naming it is a strike.", { cube }) };
    }
    return {
      fatal: !presses.length && _("No press names {cube} against this cube. Try another.", { cube }),
      minor: makesStreak(verdict) && _("That would make {wins} wins in a row: a strike in the full game.", { wins }),
    };
  }

  function record(verdict) {
    if (makesStreak(verdict)) return sheet.newGame("streak");
    const [{ winner }, { game }] = [verdict, sheet];
    game.played.push(verdict.opponent, verdict.player);
    game.streak = winner === "player" ? game.streak + 1 : 0;
    game.news = null;
    if (winner !== "tie") game[winner] += 1;
    if (game.player === wins) sheet.newGame("solved");
    else if (game.opponent === opponent_wins) sheet.newGame("lost");
    else sheet.nextRound({ pile: winner === "tie" ? pile.value : verdict[winner][0] });
  }

  const sheet = new Sheet(module, {
    title: _("Check a round"),
    intro: _("This page can’t see the prop. Ask your partner."),
    rows: [pair(theirs, field(_("Top of the pile"), pile)), tip, pair(ours), sums],
    edited: showTip,
    notes: (game) => [el("b", {}, _("Us {us} : {them} them", { us: game.player, them: game.opponent })), ...game.played.map(cubeChip)],
    check: () => check({ pile: pile.value, warn, played: record }),
    restart: [_("After a strike, the prop starts a new game. Start one here too."), _("New game")],
    news: {
      streak: _("{wins} wins in a row: that was a strike. A new game begins.", { wins }),
      lost: ngettext(
        "They have won {opponent_wins} round. That is no strike. A new game begins.",
        "They have won {opponent_wins} rounds. That is no strike. A new game begins.",
        opponent_wins,
        { opponent_wins },
      ),
    },
  });
  return sheet.element;
}
