// The parts of the dice table, drawn from the activity's view. They know no game by name.
import { el, svg } from "./dom.js";
import { _, pgettext } from "./gettext.js";

document.head.append(el("link", { rel: "stylesheet", href: new URL("dice.css", import.meta.url) }));

// Places on a three by three grid, counted row by row.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const MOVES_SHOWN = 5;
const FEW_MELDS = 6;
const FEW_ANSWERS = 9;
const FEW_PLAYERS = 4;

export const title = (view) => (view.table ? view.game.title : _("Dice table"));

export const question = (view) => el("h3", { class: "dice-question" }, view.question);

export function answers({ options, chosen }) {
  const answer = (option, index) =>
    el("li", { "aria-current": index === chosen && "true" }, el("kbd", {}, option.label), option.words);
  return el("ol", { class: options.length > FEW_ANSWERS ? "dice-answers many" : "dice-answers" }, options.map(answer));
}

export function buttons({ too_soon }) {
  return el(
    "p",
    { class: too_soon ? "dice-buttons too-soon" : "dice-buttons" },
    too_soon ? _("Too soon: that press did not count.") : _("FRONT steps to the next. BACK confirms."),
  );
}

export function wayOut({ step }) {
  const how = { play: _("To end the game, hold both buttons for 2 seconds."), result: _("Press either button for another game."), quit: null }[step];
  return how !== null && el("p", { class: "dice-leaving muted" }, how || _("To leave the table, hold both buttons for 2 seconds."));
}

export function rules({ game, table }) {
  if (!game) return null;
  return el(
    "section",
    { class: "dice-rules card" },
    el("h3", {}, table ? _("Rules") : game.title),
    el("p", {}, game.rules),
    el("p", { class: "muted" }, game.credit),
  );
}

export function lessons(given) {
  return el("div", { class: "dice-lessons" }, given.map((lesson) => el("p", {}, lesson)));
}

export function players(view) {
  const places = view.table.players.map((unused, player) => place(view, player));
  return el("ol", { class: places.length > FEW_PLAYERS ? "dice-players" : "dice-players few" }, places);
}

export const felt = (view) => el("div", { class: "dice-felt" }, roll(view), middle(view));

export function story(view) {
  return el("ol", { class: "dice-story" }, view.story.map((line) => el("li", {}, typeof line === "string" ? line : pastRoll(view, line))));
}

export function order({ table, result }) {
  const turns = table.order.map((player, index) => [index > 0 && el("span", {}, "→"), badge(table, player)]);
  return !result && el("p", { class: "dice-order" }, el("span", { class: "muted" }, _("Order of play")), turns.length ? turns : _("not decided yet"));
}

// The number always goes with the colour, as it does on the cube.
function badge(table, player) {
  return el("span", { class: "cube-chip", "data-color": table.players[player].color }, `${player + 1}`);
}

function place({ table, turn, result }, player) {
  const { name, seats, score, out, remark } = table.players[player];
  const first = result && result.winners.includes(player);
  const standing = first ? (result.draw ? _("Draw") : _("Winner")) : out && _("Out");
  // The star is what the cube shows. A full table has no room for the word.
  const joker = table.players.length > FEW_PLAYERS ? "★" : `★\u00a0${_("Joker")}`;
  const notes = [standing, remark].filter(Boolean).join(" · ");
  return el(
    "li",
    { class: first ? "first" : out && "out", "aria-current": player === turn && "true" },
    badge(table, player),
    el("p", {}, el("b", {}, name), " ", notes),
    score !== null && el("strong", {}, `${score}`),
    seats && seats.length > 0 && el("p", { class: "dice-seats" }, `${_("Seats")}\u00a0`, seats.map((seat) => el("span", {}, seat === "x" ? joker : `${seat}`))),
  );
}

// A face of null is a die that the cube has not shown yet.
function die(face) {
  const pip = (at) => svg("circle", { cx: 5 + 5 * (at % 3), cy: 5 + 5 * Math.floor(at / 3), r: 1.9 });
  return svg(
    "svg",
    { viewBox: "0 0 20 20", class: face ? "die" : "die tumbling" },
    svg("rect", { width: 20, height: 20, rx: 3.5 }),
    face && PIPS[face].map(pip),
  );
}

function dice(faces) {
  const label = faces.includes(null) ? _("Rolling") : faces.join(" ");
  return el("span", { class: "dice-row", role: "img", "aria-label": label }, faces.map(die));
}

function roll({ game, table, roll }) {
  if (!roll) return null;
  const { player, faces, total, for_draw } = roll;
  return el(
    "div",
    { class: faces.length > 5 ? "dice-roll many" : "dice-roll" },
    badge(table, player),
    faces.length ? dice(faces) : el("b", { class: "dice-joker" }, `★ ${_("Joker")}`),
    el("p", {}, for_draw ? el("small", {}, _("Picks the seat to draw")) : game.by_total && [pgettext("dice", "Rolled"), el("strong", {}, `${total || "…"}`)]),
  );
}

function pastRoll({ game, table }, { player, faces, total, for_draw }) {
  const outcome = for_draw ? _("Picks the seat to draw") : game.by_total && `= ${total}`;
  return [badge(table, player), faces.length ? dice(faces) : el("span", {}, _("Joker")), outcome];
}

function middle({ game, table }) {
  const meld = ({ owner, faces }) => el("span", { class: "dice-meld" }, badge(table, owner), dice(faces));
  return [
    el(
      "div",
      { class: "dice-middle" },
      table.field !== null && el("p", { class: "dice-field" }, game.adds_up ? pgettext("dice", "Shared total") : _("Field"), el("strong", {}, `${table.field}`)),
      table.dice.length > 0 && el("p", {}, pgettext("dice", "On the table"), dice(table.dice)),
      table.remark && el("p", {}, table.remark),
    ),
    table.melds.length > 0 && el("p", { class: table.melds.length > FEW_MELDS ? "dice-melds many" : "dice-melds" }, _("Melds"), table.melds.map(meld)),
  ];
}

export function moves(view) {
  const { table, turn, options, chosen, story, result } = view;
  if (result) return el("p", { class: "dice-result" }, story[story.length - 1]);
  const choosing = chosen !== null && !table.players[turn].computer;
  const from = chosen - (chosen % MOVES_SHOWN);
  const label = (option, index) => el("kbd", { "aria-current": from + index === chosen && "true" }, option.label);
  return el(
    "div",
    { class: "dice-moves card" },
    el("h3", {}, badge(table, turn), _("{name} to move", { name: table.players[turn].name })),
    chosen !== null && [
      el("p", { class: "dice-move" }, options[chosen].words),
      el(
        "p",
        { class: "dice-labels" },
        options.slice(from, from + MOVES_SHOWN).map(label),
        options.length > MOVES_SHOWN && `${chosen + 1}/${options.length}`,
      ),
    ],
    view.gives_up_in ? stillThere(view.gives_up_in) : (choosing || view.too_soon) && buttons(view),
  );
}

function stillThere(seconds) {
  return el("p", { class: "dice-buttons too-soon" }, _("Still there? Press either button within {seconds}\u00a0s to keep this game.", { seconds }));
}
