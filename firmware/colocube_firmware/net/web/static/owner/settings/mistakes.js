// The prop words its mistakes in English. In Japanese, what is allowed is said from the key's shape.
import { el } from "../../common/dom.js";
import { language } from "../../common/language.js";

export const clock = (seconds) => [Math.floor(seconds / 60), seconds % 60].map((n) => String(n).padStart(2, "0")).join(":");

function allowed({ control, low, high, options, item }) {
  if (control === "whole") return `${low}〜${high} の整数`;
  if (control === "number") return `${low}〜${high} の数`;
  if (control === "time") return `${clock(low)}〜${clock(high)} の時間（分:秒）`;
  if (control === "choice") return `${options.join("、")} のどれか`;
  if (control === "flag") return "オンかオフ";
  if (control === "list") return `${allowed(item)}を${low === high ? low : `${low}〜${high}`}個`;
  return `説明のとおりの形式の文字${high ? `（${high}文字まで）` : ""}`;
}

const JAPANESE = [
  [/pin (\d+) is already used/, "ピン $1 はほかの部品が使っています。部品ごとに別のピンを指定してください。"],
  [/^missing/, "この項目の入力が必要です。"],
  [/^unknown key/, "この名前の設定はありません。"],
  [/name each \w+ once/, "それぞれを1回ずつ指定してください。"],
  [/same as web\.token/, "ゲームマスター用とは別のパスワードにしてください。"],
];

export function mistakeText(message, field) {
  if (language !== "ja") return message[0].toUpperCase() + message.slice(1);
  if (field && message.includes(" is not allowed; ")) return `使えるのは、${allowed(field.shape)}です。`;
  const known = JAPANESE.find(([pattern]) => pattern.test(message));
  const lead = known ? message.match(known[0])[0].replace(...known) : "このままでは使えません。";
  return [lead, "\n", el("span", { lang: "en" }, message)];
}
