import { connect } from "../common/live.js";
import { showAnswer } from "./answer.js";
import { complain } from "./api.js";
import { showControls } from "./controls.js";
import { showDial } from "./dial.js";
import { withdrawQuestion } from "./dialogs.js";
import { showHeader } from "./header.js";
import { $, playing } from "./page.js";
import { loadRuns } from "./runs.js";
import { loadScores } from "./scoreboard.js";
import { showSettings } from "./settings.js";
import { showTable } from "./table.js";
import { startTabs } from "./tabs.js";
import { forgetTimeline, showTimeline } from "./timeline.js";
import { choose, chosenLanguage, language, speak } from "./words.js";

const WRITE_MS = 1500;

let message = null;
let link = "connecting";
let tab, loaded, rereading;

function show() {
  const wanted = chosenLanguage() ?? message?.language ?? language;
  if (wanted !== language) speak(wanted);
  showHeader(message?.state, link);
  if (!message) return;
  const live = link === "live";
  showAnswer(message, live);
  showControls(message.state);
  showTable(message);
  showDial(message, live);
  showSettings(message);
  if (!live) return;
  showTimeline(message);
  showHistory(message);
}

function showHistory({ state, edits, day }) {
  const key = JSON.stringify([tab, language, state.run, playing(state), state.status === "solved", edits, day]);
  if (key === loaded) return;
  loaded = key;
  clearTimeout(rereading);
  const load = { runs: loadRuns, scores: loadScores }[tab];
  if (!load) return;
  load(day).catch(complain);
  // The prop tells of a result first and writes it down afterwards, so look once more.
  rereading = setTimeout(() => load(day).catch(() => {}), WRITE_MS);
}

speak(chosenLanguage() ?? language);
$("language").onclick = () => {
  choose(language === "en" ? "ja" : "en");
  show();
};
startTabs((opened) => {
  tab = opened;
  show();
});
connect("/api/console", {
  onMessage(next) {
    [message, link] = [next, "live"];
    show();
  },
  onStatus(live) {
    if (live) return;
    [link, loaded] = ["offline", null];
    withdrawQuestion();
    forgetTimeline();
    show();
  },
});
