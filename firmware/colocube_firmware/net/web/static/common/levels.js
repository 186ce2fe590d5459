// The levels' names, and what their rules come to. A `level` is what level_facts.py makes.
import { minutes } from "./clock.js";
import { loadWords } from "./language.js";

export const levelWords = loadWords({
  en: {
    names: { lookup: "Lookup", signal: "Signal", full: "Full game", taster: "Taster", middle: "Middle", dice: "Dice" },
    practice: "practice",
    asPractice: (name) => `${name} (practice)`,
    goals: {
      colocuber: (wins, time) => `${wins} ${wins === 1 ? "win" : "wins"} in ${time}`,
      lookup: (wins, time) => `${wins} right presses in a row, in ${time}`,
      signal: (wins, time) => `${wins} right rounds in a row, in ${time}`,
    },
    endless: "Strikes don’t end the run.",
    costs: (time) => `A strike takes ${time} off the clock.`,
    locks: (seconds) => `A strike locks the buttons for ${seconds} s.`,
    costsAndLocks: (time, seconds) => `A strike costs ${time} and locks the buttons for ${seconds} s.`,
    grows: (seconds) => `Each one adds ${seconds} s to that.`,
    dots: "A dot on the clock is a strike.",
  },
  ja: {
    names: { lookup: "ルックアップ", signal: "シグナル", full: "フルゲーム", taster: "おためし", middle: "中級", dice: "ダイス" },
    practice: "練習用",
    asPractice: (name) => `${name}（練習用）`,
    goals: {
      colocuber: (wins, time) => `${time}以内に${wins}勝`,
      lookup: (wins, time) => `${time}以内に${wins}回連続で正解`,
      signal: (wins, time) => `${time}以内に${wins}ラウンド連続で正解`,
    },
    endless: "ミスの回数に上限はありません。",
    costs: (time) => `ミスをすると残り時間が${time}減ります。`,
    locks: (seconds) => `ミスをするとボタンが${seconds}秒間ロックされます。`,
    costsAndLocks: (time, seconds) => `ミスをすると${time}減り、${seconds}秒間ロックされます。`,
    grows: (seconds) => `ロックはミスのたびに${seconds}秒ずつ長くなります。`,
    dots: "タイマーの点はミスの印です。",
  },
});

export const levelName = ({ name, practice }) => (practice ? levelWords.asPractice(levelWords.names[name]) : levelWords.names[name]);
export const levelGoal = ({ puzzle, wins, time }) => levelWords.goals[puzzle](wins, minutes(time));

// Sentences on what a strike does, where that is more than to count towards the limit.
export function strikeRules({ strikes, strike_time, strike_lockout, lockout_step }) {
  if (strikes === 1) return [];
  const time = strike_time && minutes(strike_time);
  const cost =
    time && strike_lockout
      ? levelWords.costsAndLocks(time, strike_lockout)
      : (time && levelWords.costs(time)) || (strike_lockout && levelWords.locks(strike_lockout));
  return [strikes === null && levelWords.endless, cost, lockout_step && levelWords.grows(lockout_step)].filter(Boolean);
}
