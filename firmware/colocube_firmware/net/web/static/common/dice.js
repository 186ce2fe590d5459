// The parts of the dice table, drawn from the activity's view. They know no game by name.
import { el, svg } from "./dom.js";
import { language, loadWords } from "./language.js";

document.head.append(el("link", { rel: "stylesheet", href: new URL("dice.css", import.meta.url) }));

export const words = loadWords({
  en: {
    title: "Dice table",
    buttons: "FRONT steps to the next. BACK confirms.",
    quit: "To end the game, hold both buttons for 2 seconds.",
    leave: "To leave the table, hold both buttons for 2 seconds.",
    tooSoon: "Too soon: that press did not count.",
    order: "Order of play",
    undecided: "not decided yet",
    forDraw: "Picks the seat to draw",
    again: "Press either button for another game.",
    rules: "Rules",
    seats: "Seats",
    field: "Field",
    onTable: "On the table",
    melds: "Melds",
    total: "Total",
    joker: "Joker",
    rolling: "Rolling",
    out: "Out",
    won: "Winner",
    drew: "Draw",
    toMove: (name) => `${name} to move`,
  },
  ja: {
    title: "ダイステーブル",
    buttons: "前面（FRONT）で次へ、後面（BACK）で決定。",
    quit: "両方のボタンを2秒押すと中止できます。",
    leave: "両方のボタンを2秒押すと卓を離れます。",
    tooSoon: "早すぎたため、今の操作は無効です。",
    order: "順番",
    undecided: "未定",
    forDraw: "ドローの席決め",
    again: "どちらかのボタンで次のゲームへ。",
    rules: "ルール",
    seats: "席",
    field: "場",
    onTable: "場のダイス",
    melds: "出した組",
    total: "計",
    joker: "ジョーカー",
    rolling: "振っています",
    out: "脱落",
    won: "勝ち",
    drew: "引き分け",
    toMove: (name) => `${name}の番`,
  },
});
// Places on a three by three grid, counted row by row.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const MOVES_SHOWN = 5;

export const title = (view) => (view.table ? view.game.title[language] : words.title);

export const question = (view) => el("h3", { class: "dice-question" }, view.question[language]);

export function answers({ options, chosen }) {
  const answer = (option, index) =>
    el("li", { "aria-current": index === chosen && "true" }, el("kbd", {}, option.label), option.words[language]);
  return el("ol", { class: "dice-answers" }, options.map(answer));
}

export function buttons({ too_soon }) {
  return el("p", { class: too_soon ? "dice-buttons too-soon" : "dice-buttons" }, too_soon ? words.tooSoon : words.buttons);
}

export function wayOut({ step }) {
  const how = { play: words.quit, result: words.again, quit: null }[step];
  return how !== null && el("p", { class: "dice-leaving muted" }, how ?? words.leave);
}

export function rules({ game, table }) {
  if (!game) return null;
  return el(
    "section",
    { class: "dice-rules card" },
    el("h3", {}, table ? words.rules : game.title[language]),
    el("p", {}, game.rules[language]),
    el("p", { class: "muted" }, game.credit[language]),
  );
}

export function lessons(given) {
  return el("div", { class: "dice-lessons" }, given.map((lesson) => el("p", {}, lesson[language])));
}

export const players = (view) => el("ol", { class: "dice-players" }, view.table.players.map((_, player) => place(view, player)));

export const felt = (view) => el("div", { class: "dice-felt" }, roll(view), middle(view.table));

export function story(view) {
  return el("ol", { class: "dice-story" }, view.story.map((line) => el("li", {}, line[language] ?? pastRoll(view, line))));
}

export function order({ table, result }) {
  const turns = table.order.map((player, index) => [index > 0 && "→", badge(table, player)]);
  return !result && el("p", { class: "dice-order" }, el("span", { class: "muted" }, words.order), turns.length ? turns : words.undecided);
}

// The number always goes with the colour, as it does on the cube.
function badge(table, player) {
  return el("span", { class: "cube-chip", "data-color": table.players[player].color }, `${player + 1}`);
}

function place({ table, turn, result }, player) {
  const { name, seats, score, out, remark } = table.players[player];
  const first = result?.winners.includes(player);
  const standing = first ? (result.draw ? words.drew : words.won) : out && words.out;
  const notes = [standing, remark?.[language]].filter(Boolean).join(" · ");
  return el(
    "li",
    { class: first ? "first" : out && "out", "aria-current": player === turn && "true" },
    badge(table, player),
    el("p", {}, el("b", {}, name[language]), " ", notes),
    score !== null && el("strong", {}, `${score}`),
    seats?.length > 0 && el("p", { class: "dice-seats" }, `${words.seats}\u00a0`, seats.map((seat) => el("span", {}, `${seat}`))),
  );
}

// A face of null is a die that the cube has not shown yet.
function die(face) {
  const pip = (at) => svg("circle", { cx: 5 + 5 * (at % 3), cy: 5 + 5 * Math.floor(at / 3), r: 1.9 });
  return svg(
    "svg",
    { viewBox: "0 0 20 20", class: face ? "die" : "die tumbling" },
    svg("rect", { width: 20, height: 20, rx: 3.5 }),
    PIPS[face]?.map(pip),
  );
}

function dice(faces) {
  const label = faces.includes(null) ? words.rolling : faces.join(" ");
  return el("span", { class: "dice-row", role: "img", "aria-label": label }, faces.map(die));
}

function roll({ game, table, roll }) {
  if (!roll) return null;
  const { player, faces, total, for_draw } = roll;
  return el(
    "div",
    { class: faces.length > 5 ? "dice-roll many" : "dice-roll" },
    badge(table, player),
    faces.length ? dice(faces) : el("b", { class: "dice-joker" }, `★ ${words.joker}`),
    el("p", {}, for_draw ? el("small", {}, words.forDraw) : game.by_total && [words.total, el("strong", {}, `${total ?? "…"}`)]),
  );
}

function pastRoll({ game, table }, { player, faces, total, for_draw }) {
  const outcome = for_draw ? words.forDraw : game.by_total && `= ${total}`;
  return [badge(table, player), faces.length ? dice(faces) : el("span", {}, words.joker), outcome];
}

function middle(table) {
  const meld = ({ owner, faces }) => el("span", { class: "dice-meld" }, badge(table, owner), dice(faces));
  return [
    el(
      "div",
      { class: "dice-middle" },
      table.field !== null && el("p", { class: "dice-field" }, words.field, el("strong", {}, `${table.field}`)),
      table.dice.length > 0 && el("p", {}, words.onTable, dice(table.dice)),
      table.remark && el("p", {}, table.remark[language]),
    ),
    table.melds.length > 0 && el("p", { class: "dice-melds" }, words.melds, table.melds.map(meld)),
  ];
}

export function moves(view) {
  const { table, turn, options, chosen, story, result } = view;
  if (result) return el("p", { class: "dice-result" }, story.at(-1)[language]);
  const from = chosen - (chosen % MOVES_SHOWN);
  const label = (option, index) => el("kbd", { "aria-current": from + index === chosen && "true" }, option.label);
  return el(
    "div",
    { class: "dice-moves card" },
    el("h3", {}, badge(table, turn), words.toMove(table.players[turn].name[language])),
    chosen !== null && [
      el("p", { class: "dice-move" }, options[chosen].words[language]),
      el(
        "p",
        { class: "dice-labels" },
        options.slice(from, from + MOVES_SHOWN).map(label),
        options.length > MOVES_SHOWN && `${chosen + 1}/${options.length}`,
      ),
    ],
    (chosen !== null || view.too_soon) && buttons(view),
  );
}
