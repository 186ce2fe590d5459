import { el } from "./dom.js";
import { introduce } from "./live.js";

const PROBLEMS = {
  401: ["That is not the password.", "パスワードが違います。"],
  429: ["Too many wrong passwords. Wait a minute.", "間違いが多すぎます。1分待ってください。"],
};
const NO_ANSWER = ["The prop does not answer.", "装置が応答しません。"];

document.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  await introduce();
  const response = await fetch("/api/login", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ token: event.target.token.value.trim() }),
  }).catch(() => null);
  if (response?.ok) return location.reload();
  const [english, japanese] = PROBLEMS[response?.status] ?? NO_ANSWER;
  document.querySelector("#problem").replaceChildren(english, "\n", el("span", { lang: "ja" }, japanese));
});
