import { el } from "../../common/dom.js";
import { language, loadWords } from "../../common/language.js";
import { connect } from "../../common/live.js";
import { words as consoleWords } from "../../console/words.js";
import { call } from "../api.js";
import { card, downloader, english, explained, fillPage, problem } from "../backups/parts.js";

const words = loadWords({
  faults: ["Faults", "故障"],
  none: ["The prop reports no fault.", "故障は報告されていません。"],
  offline: ["The prop does not answer, so what you see is old.", "装置が応答しないため、表示は古い情報です。"],
  advice: ["What to do: ", "対処："],
  checks: ["Checks", "点検"],
  checking: ["Checking the Pi and the room's links. This takes a few seconds.", "Piと部屋との接続を点検しています。数秒かかります。"],
  allPassed: ["Every check passed.", "すべての点検に合格しました。"],
  someFailed: ["These checks found a problem. Each says how to put it right.", "次の点検で問題が見つかりました。直し方は英語で表示されます。"],
  passed: ["The checks that passed", "合格した点検"],
  again: ["Check again", "もう一度点検する"],
  failed: ["That did not work.", "実行できませんでした。"],
  selftest: ["Self-test", "セルフテスト"],
  tour: [
    "Stand at the front of the prop. It shows each face, colour, digit and tone in turn, and then asks for each button. The front button skips ahead. The lock is left alone.",
    "装置の前に立ってください。面、色、数字、音を順に出したあと、ボタンを押すよう求めます。前面のボタンで次に進めます。ロックは動かしません。",
  ],
  playing: ["A run is under way. The self-test can begin when it has ended.", "プレイ中です。終わってからセルフテストを始められます。"],
  begin: ["Start the self-test", "セルフテストを始める"],
  stop: ["Stop, and reset the prop", "中止して装置をリセットする"],
  stopped: ["The self-test was stopped before its end.", "セルフテストは途中で中止されました。"],
  well: ["Every part answered. Only you can judge the pictures, digits and tones.", "すべての部品が応答しました。絵、数字、音が正しかったかは、ご自身で判断してください。"],
  unwell: ["Something needs fixing.", "修理が必要な箇所があります。"],
  log: ["Recent log", "最近のログ"],
  logNote: [
    "What the prop has noted since it was switched on, newest first. Passwords, and presses that would give the code book away, are left out.",
    "電源を入れてからの記録を、新しい順に英語で表示します。パスワードと、コードブックの内容が分かる操作は省いています。",
  ],
  refresh: ["Refresh the log", "ログを更新する"],
  ask: ["Ask for help", "問い合わせる"],
  file: [
    "The support file holds the version, the faults, the checks, the log and the settings. It has no password, code book or reveal code in it, so you can send it to whoever helps you. It may name recent teams.",
    "サポート用ファイルには、バージョン、故障、点検結果、ログ、設定が入ります。パスワード、コードブック、クリア時に表示するコードは入らないので、そのまま送れます。最近のチーム名は入ることがあります。",
  ],
  download: ["Download the support file", "サポート用ファイルをダウンロード"],
  version: ["Version", "バージョン"],
});

const line = (kind, ...text) => el("p", { class: kind }, text);

export function show(node) {
  const [faults, findings, saving] = [0, 1, 2].map(() => el("div", { class: "stack", role: "status" }));
  const [version, log] = [el("p"), el("pre", { lang: "en", tabindex: 0, role: "log", "aria-live": "off", "aria-label": words.log })];
  const again = el("button", { onclick: examine }, words.again);
  const test = selfTest();
  let known, asked;

  async function summarise() {
    const asking = (asked = call("GET", "/api/support/summary").catch(() => null));
    const summary = await asking;
    if (asking !== asked) return;
    if (!summary) return offline();
    faults.replaceChildren(...(summary.faults.length ? summary.faults.map(fault) : [line("good", words.none)]));
    version.replaceChildren(`Colocube ${summary.version}`, el("br"), el("small", { class: "muted", lang: "en" }, summary.system));
    log.textContent = summary.log.reverse().join("\n");
  }

  function offline() {
    known = null;
    faults.replaceChildren(problem(words.offline));
  }

  async function examine() {
    again.disabled = true;
    findings.replaceChildren(line("muted", words.checking));
    const shown = await call("GET", "/api/support/findings").then(verdict, (error) => [explained(words.failed, error.message)]);
    findings.replaceChildren(...shown);
    again.disabled = false;
  }

  fillPage(
    node,
    card(words.faults, faults),
    card(words.checks, findings, again),
    test.card,
    card(words.ask, el("p", {}, words.file), downloader(words.download, "/api/support", saving, { class: "primary" }), saving),
    card(words.log, line("muted", words.logNote), log, el("button", { onclick: summarise }, words.refresh)),
    card(words.version, version),
  );
  examine();
  return follow({
    onStatus: (live) => live || offline(),
    onMessage({ state, selftest }) {
      test.show(selftest, ["running", "paused"].includes(state.status));
      if (known !== (known = JSON.stringify(state.faults))) summarise();
    },
  });
}

// A feed can't be closed, so every visit to this page shares one.
let listener, latest, feed;
function follow(newListener) {
  listener = newListener;
  feed ??= connect("/api/console", {
    onStatus: (live) => listener?.onStatus(live),
    onMessage(message) {
      latest = message;
      listener?.onMessage(message);
    },
  });
  if (latest) listener.onMessage(latest);
  return () => listener === newListener && (listener = null);
}

function fault({ part, code, message, advice }) {
  const name = consoleWords[`part.${part}`] ?? part.replace("_", " ");
  const title = [code, name[0].toUpperCase() + name.slice(1)].filter(Boolean).join(" ");
  return el("div", { class: "warning" }, el("h3", {}, title), line("muted", english(message)), el("p", {}, el("strong", {}, words.advice), advice[language]));
}

function verdict({ findings }) {
  const list = (ok) => el("ul", { lang: "en" }, findings.filter((each) => each.ok === ok).map(({ what, seen }) => el("li", { class: !ok && "warning" }, el("strong", {}, `${what}: `), seen)));
  const passed = el("details", {}, el("summary", {}, words.passed), list(true));
  return findings.every(({ ok }) => ok) ? [line("good", words.allPassed), passed] : [problem(words.someFailed), list(false), passed];
}

function selfTest() {
  const [steps, refusal] = [el("div", { class: "stack", role: "status" }), el("div", { role: "status" })];
  const send = (name) => call("POST", `/api/commands/${name}`, {}).then(() => refusal.replaceChildren(), (error) => refusal.replaceChildren(explained(words.failed, error.message)));
  const begin = el("button", { onclick: () => send("selftest") }, words.begin);
  const stop = el("button", { onclick: () => send("reset"), hidden: true }, words.stop);
  let last, shown;

  // The outcome stays on the page after the prop has left the test.
  function show(view, playing) {
    last = view ?? last;
    [begin.hidden, begin.disabled, stop.hidden] = [Boolean(view), playing, !view];
    if (shown === (shown = JSON.stringify([view, playing]))) return;
    const now = view && !view.done ? step(view) : last ? [outcome(last)] : [];
    steps.replaceChildren(...now, ...(last?.problems ?? []).map((text) => line("warning", english(text))), ...(playing ? [line("muted", words.playing)] : []));
  }
  return { card: card(words.selftest, el("p", {}, words.tour), steps, begin, stop, refusal), show };
}

function step({ step, number, of, expect, fix }) {
  const told = consoleWords[`selftest.${step.split(" ").pop()}`] ?? (step.includes(" ") ? "" : consoleWords["selftest.color"]);
  return [
    el("h3", {}, consoleWords["selftest.step"].replace("{number}", number).replace("{of}", of), ": ", english(step)),
    el("progress", { value: number, max: of, "aria-hidden": "true" }),
    el("p", {}, told),
    el("p", {}, english(expect)),
    line("muted", `${consoleWords["selftest.fix"]}: `, english(fix)),
  ];
}

function outcome({ done, problems }) {
  if (!done) return line("muted", words.stopped);
  return problems.length ? problem(words.unwell) : line("good", words.well);
}
