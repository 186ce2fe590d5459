import { loadWords } from "../../common/language.js";

// The page's own phrases. Each key's label and help come from the prop, out of config/words.
export const words = loadWords({
  all: ["‹ All settings", "‹ 設定の一覧"],
  more: ["More settings", "詳しい設定"],
  others: ["Others", "そのほか"],
  save: ["Save", "保存"],
  discard: ["Discard", "破棄"],
  cancel: ["Cancel", "キャンセル"],
  unsaved: ["{count} not saved", "未保存：{count}件"],
  saved: ["Saved, and in force.", "保存して反映しました。"],
  undo: ["Undo the last change", "直前の変更を元に戻す"],
  undone: ["The last change is undone.", "元に戻しました。"],
  lastChange: ["Last changed: {keys}", "直前の変更：{keys}"],
  mistaken: ["Nothing was saved. Put right what is marked.", "保存していません。印のある項目を直してください。"],
  playing: [
    "Nothing was saved: the wiring, the lock and the code book can't change during a run. Save again when it is over.",
    "保存していません。プレイ中は配線、ロック、コードブックの設定を変えられません。終わってから保存してください。",
  ],
  changed: [
    "Nothing was saved: the settings were changed elsewhere meanwhile. The page now shows that. Look it over, and try again.",
    "保存していません。ほかの場所で設定が変更されました。最新の内容を表示したので、確認してからやり直してください。",
  ],
  overtaken: ["This was changed elsewhere, so your change to it was dropped.", "ほかの場所で変更されたため、ここでの変更は取り消しました。"],
  unwritable: [
    "The prop can't write its config file, so no change can be saved. Its disk may be read-only or full.",
    "設定ファイルに書き込めないため、変更を保存できません。ディスクが読み取り専用か、いっぱいの可能性があります。",
  ],
  forgets: [
    "This Pi's disk is read-only. A change works for now, but is lost when the Pi restarts.",
    "この Pi のディスクは読み取り専用です。変更はすぐ反映されますが、再起動すると失われます。",
  ],
  waiting: ["The config file was edited by hand, and this is not in force yet: {keys}", "設定ファイルが直接編集され、まだ反映されていません：{keys}"],
  apply: ["Put it in force", "反映する"],
  sure: ["Before you go ahead", "実行する前に"],
  goAhead: ["Go ahead", "実行する"],
  installer: ["After a change, run this on the Pi:", "変更後、Pi で次を実行します："],
  runInstaller: ["To finish, run this on the Pi:", "仕上げに、Pi で次を実行してください："],
  moved: ["The pages have moved to:", "ページは次のアドレスに移りました："],

  set: ["It is set, and can't be shown.", "設定済み（表示できません）"],
  replace: ["Replace", "変更"],
  remove: ["Remove", "削除"],
  keep: ["Keep the old one", "元のままにする"],
  own: ["Set a value", "値を指定"],
  nth: ["Panel {n}", "{n}枚目"],
  removeEntry: ["Remove this one", "この項目を削除"],
  add: ["Add one", "追加"],
  entry: ["No. {n}", "{n}番"],
  needed: ["Fill this in.", "入力してください。"],
  recipe: ["Start from a recipe", "レシピから始める"],
  recipeHelp: ["Pick your room's software, and what it needs is filled in. Nothing changes until you save.", "お使いのソフトを選ぶと、必要な設定が入ります。保存するまでは何も変わりません。"],
  pick: ["Pick one…", "選んでください…"],
  test: ["Test", "テスト"],
  testing: ["Testing…", "テスト中…"],
  listening: ["Listening. Have the room send the message now.", "受信を待っています。ルーム側からメッセージを送ってください。"],
  reallyCalls: [
    "The test really calls this address, as if its first ticked event had happened. A door, a light or a show behind it will act.",
    "テストでは、最初に選んだイベントが起きたものとして、実際にこのアドレスを呼び出します。つながっている扉や照明、演出が動きます。",
  ],
  reallySends: [
    "The test really sends this message. Whatever in the room listens for it will act.",
    "テストでは実際にこのメッセージを送ります。これを待っているルームの機器が動きます。",
  ],

  broken: ["The config file has a mistake", "設定ファイルに誤りがあります"],
  brokenHelp: ["With this file the prop can't start, and shows E-01.", "このままでは装置は起動できず、E-01 と表示されます。"],
  goBack: ["Go back to the settings that last worked", "最後に動いていた設定に戻す"],
  goBackHelp: ["This takes back every edit since then. The broken file is kept on the Pi.", "それ以降の編集はすべて取り消されます。誤りのあるファイルは Pi に残します。"],
  line: ["Line {n}", "{n}行目"],
  byHand: [
    "To keep the edits, put these mistakes right in the file on the Pi, and load this page again.",
    "編集した内容を残すには、Pi 上のファイルで誤りを直してから、このページを読み込み直してください。",
  ],
  starting: ["The file is right now, and the prop is starting…", "ファイルが直りました。装置を起動しています…"],
  otherLanguage: ["日本語", "English"],
});

export const say = (key, facts) => words[key].replace(/\{(\w+)\}/g, (_, name) => facts[name]);
