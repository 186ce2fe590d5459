import { _ } from "./gettext.js";
import { introduce } from "./live.js";
import "./visitor.js";

document.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  await introduce();
  const response = await fetch("/api/login", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ token: event.target.token.value.trim() }),
  }).catch(() => null);
  if (response && response.ok) return location.reload();
  const problems = { 401: _("That is not the password."), 429: _("Too many wrong passwords. Wait a minute.") };
  document.querySelector("#problem").textContent = (response && problems[response.status]) || _("The prop does not answer.");
});
