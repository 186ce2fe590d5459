import { asked, language, speak } from "../common/gettext.js";
import { connect } from "../common/live.js";
import { followTheme } from "../common/theme.js";
import { showAnswer } from "./answer.js";
import { complain, setPropClock } from "./api.js";
import { showControls } from "./controls.js";
import { showDial } from "./dial.js";
import { withdrawQuestion } from "./dialogs.js";
import { showFaults } from "./faults.js";
import { showGame } from "./game.js";
import { showHeader } from "./header.js";
import { learnLevels } from "./levels.js";
import { forgetOdds, showOdds } from "./odds.js";
import { $, playing } from "./page.js";
import { showPeers } from "./peers.js";
import { followRun, loadRuns } from "./runs.js";
import { loadScores } from "./scoreboard.js";
import { showScreen } from "./screen.js";
import { showSettings } from "./settings.js";
import { showSharing } from "./sharing.js";
import { startTabs } from "./tabs.js";
import { showStory } from "./story.js";
import { showTeams } from "./teams.js";
import { forgetTimeline, showTimeline } from "./timeline.js";

const WRITE_MS = 1500;
const STORED = "colocube-language";

let message = null;
let link = "connecting";
let chosen, tab, loaded, rereading;

const speakAndShow = () => speak(message?.settings.language, chosen).then(show);

function show() {
  showHeader(message?.state, link);
  if (!message) return;
  const live = link === "live";
  showAnswer(message, live);
  showScreen(message);
  showControls(message);
  showTeams(message, live);
  showFaults(message.state, tab);
  showGame(message);
  showStory(message.state);
  showDial(message, live);
  showSettings(message);
  showSharing(message, live, tab);
  showOdds(message, live && tab === "prop");
  showPeers(message, live);
  if (!live) return;
  showTimeline(message);
  showHistory(message);
}

function showHistory({ state, entries, edits, day, settings }) {
  followRun(state);
  const run = [state.run, playing(state), state.status === "solved", tab === "runs" && entries];
  const key = JSON.stringify([tab, language, run, edits, day, settings.offered]);
  if (key === loaded) return;
  loaded = key;
  clearTimeout(rereading);
  const load = { runs: loadRuns, scores: loadScores }[tab];
  if (!load) return;
  load(day, settings.offered).catch(complain);
  // The prop tells of a result first and writes it down afterwards, and a card can be slow. So look again, ever more rarely.
  const reread = (ms) => {
    rereading = setTimeout(() => {
      load(day, settings.offered).catch(() => {});
      reread(2 * ms);
    }, ms);
  };
  reread(WRITE_MS);
}

// A browser that refuses storage still keeps the choice while the page is open.
try {
  chosen = localStorage.getItem(STORED);
} catch {}
$("language").onchange = ({ target }) => {
  chosen = target.value;
  feed.reopen();
  speakAndShow();
  try {
    localStorage.setItem(STORED, chosen);
  } catch {}
};
speakAndShow();
startTabs((opened) => {
  tab = opened;
  show();
});
followTheme(show);
const feed = connect("/api/console", {
  lang: () => chosen || asked,
  onMessage(next) {
    [message, link] = [next, "live"];
    setPropClock(message.sent_at);
    learnLevels(message.settings);
    speakAndShow();
  },
  onStatus(live) {
    if (live) return;
    [link, loaded] = ["offline", null];
    withdrawQuestion();
    forgetTimeline();
    forgetOdds();
    show();
  },
});
