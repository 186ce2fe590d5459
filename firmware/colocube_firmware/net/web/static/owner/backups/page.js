import { el } from "../../common/dom.js";
import { language, loadWords } from "../../common/language.js";
import { call } from "../api.js";
import { busy, card, downloader, english, explained, fillPage, problem } from "./parts.js";

const words = loadWords({
  backup: ["Make a backup", "バックアップを作る"],
  holds: [
    "One file holds the settings, every run, the code book, and your story, pictures and sounds. You can make it during a game.",
    "設定、すべてのプレイ記録、コードブック、ストーリーと画像と音を1つのファイルにまとめます。ゲーム中でも作れます。",
  ],
  secrets: [
    "A backup holds secrets: your passwords, the code book and the reveal code. Keep it away from players, and don't send it when you ask for help.",
    "バックアップには、パスワード、コードブック、クリア時に表示するコードなどの秘密が入っています。プレイヤーの目に触れない所に保管し、問い合わせのときも送らないでください。",
  ],
  download: ["Download a backup", "バックアップをダウンロード"],
  restore: ["Restore a backup", "バックアップから復元する"],
  replaces: [
    "This replaces the settings, the runs and the story with the backup's. The prop comes up reset and locked. It can't be done during a run.",
    "設定、プレイ記録、ストーリーをバックアップの内容に置き換えます。装置はリセットされ、施錠された状態になります。プレイ中は復元できません。",
  ],
  file: ["The backup's file", "バックアップのファイル"],
  keeps: ["You will reach this prop and sign in as you do now.", "アドレスとサインインの方法は今のままです。"],
  go: ["Restore", "復元する"],
  sure: ["Replace this prop's settings and runs with those in {name}?", "この装置の設定と記録を「{name}」の内容に置き換えますか？"],
  working: ["Checking and restoring. A long history takes a few minutes.", "確認して復元しています。記録が多いと数分かかります。"],
  done: ["The backup is restored, and the prop is reset and locked. Runs in its history: {runs}.", "復元しました。装置はリセットされ、施錠されています。プレイ記録は{runs}件です。"],
  check: ["If it came from a prop that is wired differently, see the checks on the Help page.", "配線の違う装置のバックアップだった場合は、「困ったとき」の点検結果を確かめてください。"],
  lock_kept: [
    "The backup has the lock wired differently. This prop's own lock wiring was kept, so that the box stays shut. You can change it in Settings.",
    "バックアップではロックの配線が異なります。箱が開かないよう、この装置のロックの配線設定を残しました。設定ページで変更できます。",
  ],
  wiring_kept: [
    "The backup has other parts wired differently. This prop's own wiring was kept. You can change it in Settings.",
    "バックアップでは部品の配線が異なります。この装置の配線設定を残しました。設定ページで変更できます。",
  ],
  damaged_history: ["The history was damaged when this backup was made, so some runs may be unreadable.", "バックアップを作った時点で記録が壊れていたため、読めない記録があるかもしれません。"],
  other_book: [
    "The backup has another code book. Use the pages printed for it, or print them again.",
    "バックアップのコードブックは、これまでのものと異なります。対応する印刷物を使うか、印刷し直してください。",
  ],
  sample_book: [
    "The backup has the simulator's sample code book, which anyone can look up, so this prop keeps its own. Pages printed in the simulator don't fit it. Print them again under Story and sound.",
    "バックアップのコードブックは、だれでも調べられるシミュレーターの見本のため、この装置のコードブックを残しました。シミュレーターで印刷したものは使えません。「ストーリーと音」で印刷し直してください。",
  ],
  secret_book: [
    "The backup lets anyone see the code book, but this prop keeps it secret. If you want it public, as at a convention, turn on “Anyone may see the book”.",
    "バックアップではコードブックが公開されていますが、この装置では秘密のままにしました。イベントなどで公開する場合は、ゲームの設定で変更してください。",
  ],
  toGame: ["Open the game's settings", "ゲームの設定を開く"],
  failed: ["The restore did not go through.", "復元できませんでした。"],
  unknown: [
    "The connection broke off. Reload this page: if the restore went through, there is a new entry under “What restores replaced”.",
    "接続が切れました。ページを開き直してください。復元できていれば、「復元前の状態」に新しい項目があります。",
  ],
  unchanged: ["Nothing has changed.", "何も変更していません。"],
  replaced: ["What restores replaced", "復元前の状態"],
  kept: [
    "The prop keeps what the last three restores replaced, and the longest history from before those. To go back, download one and restore it.",
    "直近3回の復元で置き換えた内容と、それ以前で最も記録の多いものを残しています。元に戻すには、ダウンロードしてから復元してください。",
  ],
  before: ["Before restore {number}, {at}", "{number}回目の復元の前（{at}）"],
  fetch: ["Download", "ダウンロード"],
});
const reasons = loadWords({
  broken: ["This file is cut short or damaged, or it is not a zip. Copy it again, or try another backup.", "ファイルが途中で切れているか、壊れているか、zipではありません。コピーし直すか、別のバックアップをお試しください。"],
  foreign: ["This zip is not a Colocube backup.", "このzipはColocubeのバックアップではありません。"],
  newer: ["This backup is from a newer Colocube. Upgrade this prop first.", "新しい版のColocubeで作られたバックアップです。先にこの装置を更新してください。"],
  oversized: ["This zip is larger, when unpacked, than a backup may be.", "展開したときの大きさが、バックアップの上限を超えています。"],
  outside: ["This zip would write outside its own folder, which no backup does.", "このzipはフォルダーの外に書き込もうとするため、バックアップとして使えません。"],
  no_room: ["There is too little free space on the prop to unpack this backup.", "装置の空き容量が足りず、バックアップを展開できません。"],
  config: ["The settings in this backup can't be used.", "このバックアップの設定は使えません。"],
  playing: ["A run is under way. Restore when it has ended.", "プレイ中です。終わってから復元してください。"],
});

const say = (key, values) => words[key].replace(/{(\w+)}/g, (_, name) => values[name]);

export async function show(node) {
  const saving = el("div", { role: "status" });
  const replaced = card(words.replaced);
  replaced.hidden = true;
  fillPage(
    node,
    card(words.backup, el("p", {}, words.holds), el("p", { class: "warning" }, words.secrets), downloader(words.download, "/api/backup", saving, { class: "primary" }), saving),
    restoring(() => listReplaced(replaced)),
    replaced,
  );
  await listReplaced(replaced);
}

function restoring(afterwards) {
  const status = el("div", { class: "stack", role: "status" });
  const file = el("input", { type: "file", accept: ".zip,application/zip", onchange: () => (status.replaceChildren(), offer()) });
  const button = el("button", { class: "danger", onclick: restore }, words.go);

  function offer() {
    button.disabled = !file.files.length;
  }

  async function restore() {
    const [backup] = file.files;
    if (!confirm([say("sure", backup), words.keeps].join("\n\n"))) return;
    button.disabled = file.disabled = true;
    status.replaceChildren(el("p", {}, words.working), el("progress", { "aria-hidden": "true" }));
    try {
      // Asked first, since a browser that is refused half-way through an upload may not hear why.
      if (["running", "paused"].includes((await call("GET", "/api/state")).status)) throw { answer: { reason: "playing" } };
      const { runs, notes } = await call("POST", "/api/restore", backup, { "Content-Type": "application/zip" });
      file.value = "";
      status.replaceChildren(
        el("p", { class: "good" }, say("done", { runs: runs.toLocaleString(language) })),
        ...Object.keys(notes).map((note) => el("p", { class: "warning" }, words[note])),
        "secret_book" in notes ? el("a", { class: "button", href: "#settings/game" }, words.toGame) : "",
        el("p", { class: "muted" }, words.check),
      );
      afterwards();
    } catch (error) {
      status.replaceChildren(refusal(error));
    }
    file.disabled = false;
    offer();
  }

  offer();
  return card(words.restore, el("p", {}, words.replaces), el("label", {}, words.file, file), el("p", { class: "muted" }, words.keeps), button, status);
}

function refusal({ message, answer }) {
  if (!answer) return problem(words.unknown);
  if (answer.reason === "busy") return busy();
  if (!reasons[answer.reason]) return explained(words.failed, message);
  return problem(`${reasons[answer.reason]} ${words.unchanged}`, (answer.details ?? []).map((detail) => english(`\n${detail}`)));
}

async function listReplaced(node) {
  const { replaced } = await call("GET", "/api/restore").catch(() => ({ replaced: [] }));
  const status = el("div", { role: "status" });
  const item = ({ number, at }) => {
    const when = new Date(1000 * at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    return el("li", { class: "row" }, el("span", {}, say("before", { number, at: when })), downloader(words.fetch, `/api/backup?replaced=${number}`, status));
  };
  node.hidden = !replaced.length;
  node.replaceChildren(node.firstChild, el("p", {}, words.kept), el("ul", {}, replaced.map(item)), status);
}
