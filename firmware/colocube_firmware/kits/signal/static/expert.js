// Signal's lesson, tables and worksheet.
import { cubeChip } from "../../common/cubes.js";
import { _, ngettext } from "../../common/gettext.js";
import { findStep, inARow } from "../parts/book_steps.js";
import { colourChart, secondsChart } from "../parts/charts.js";
import { pair, roundFields } from "../parts/round_sheet.js";
import { roundSteps } from "../parts/round_steps.js";
import { spoken } from "../parts/seats.js";
import { Sheet, typedCube } from "../parts/sheet.js";

export const expert = (facts, module) => ({
  ...lesson(facts, module),
  tables: [secondsChart(facts), colourChart(facts)],
  worksheet: worksheet(facts, module),
});

function lesson(facts, { needed }) {
  const round = roundSteps(facts);
  const { player, opponent } = facts.round;
  const steps = [
    {
      title: _("Learn one round"),
      text: _(
        "The prop plays their cube, and the code book says which cube is ours. Your partner’s first press names our cube, and the second says which one won. You do the looking up and the sums. This practice round is not connected to the prop.",
      ),
    },
    findStep(
      facts,
      opponent.cube,
      cubeChip,
      _("Your partner calls out “{cube}”. Tap its box, which holds our cube.", { cube: spoken(opponent.cube) }),
      _("Our cube is {cube}.", { cube: spoken(player.cube) }),
    ),
    ...round.naming((key, second, cube) =>
      cube
        ? _("{key} at {second} names {cube}, which would be a strike. Try again.", { key, second, cube })
        : _("{key} at {second} names no cube, and costs nothing. Try again.", { key, second }),
    ),
    round.colour((cube, colour) =>
      _("Now to find who won. In the sums, every colour counts as a number. Their cube is {cube}: what does {colour} count as?", {
        cube,
        colour,
      }),
    ),
    ...round.sums((cube) =>
      _("Our cube is {cube}. P is their colour minus our number. While that is 0 or less, add 8. What is P?", { cube }),
    ),
    round.winner(_("The higher value wins. A code book has no ties.")),
    round.judge({
      text: _("The second press says who won, at any second: BACK if we did, FRONT if they did."),
      right: _("That is one right round. It doesn’t matter who wins, only that you say it truly."),
      hint: _("That would be a strike. The higher value won."),
    }),
  ];
  const advice = ngettext(
    "{wins} right round solves it. Naming another cube than the book’s is a strike, and so is naming the wrong winner. The worksheet checks your sums as you play.",
    "{wins} right rounds in a row solve it. Naming another cube than the book’s is a strike, and so is naming the wrong winner; then you count from zero. The worksheet checks your sums as you play.",
    needed,
    { wins: needed },
  );
  return { steps, advice };
}

function warn({ verdict, presses }) {
  const miscopied = verdict.winner === "tie" || !presses.length;
  const [theirs, ours] = [verdict.opponent, verdict.player];
  return { fatal: miscopied && _("No code book answers {theirs} with {ours}. Look it up again.", { theirs, ours }) };
}

function worksheet({ book }, module) {
  const { cubes, theirs, ours, sums, check } = roundFields(module);
  const fromTheBook = () => book && { player: book.entries[typedCube(cubes.opponent.value, module)] || "" };
  const sheet = new Sheet(module, {
    title: _("Check a round"),
    intro: book
      ? _("Type the cube that your partner calls out. The code book gives ours.")
      : _("The code book is a secret. Find our cube in the printed one, and type both."),
    rows: [pair(theirs, !book && ours), sums],
    check: () => check({ ...fromTheBook(), warn, played: () => sheet.countOne() }),
    ...inARow(module),
  });
  return sheet.element;
}
