import { _ } from "../common/gettext.js";
import { post } from "./api.js";
import { $ } from "./page.js";
import { rest } from "./taps.js";

// The second half of a double tap must neither answer a dialog nor fall through one that has just closed.
export function openDialog(dialog, risky) {
  dialog.showModal();
  if (risky) rest(risky);
  const closed = new Promise((resolve) => (dialog.onclose = resolve)).then(() => rest($("controls")));
  rest($("controls"), closed); // from now, since a dialog is gone some time before it says so
  return closed;
}

export async function confirmed(action, consequence) {
  const dialog = $("confirm");
  $("confirm-title").textContent = _("{action}?", { action });
  $("confirm-text").textContent = consequence;
  $("confirm-yes").textContent = action;
  dialog.returnValue = "";
  await openDialog(dialog, $("confirm-yes"));
  return dialog.returnValue === "yes";
}

export const withdrawQuestion = () => $("confirm").close("no");

// The dialog closes once `save` has worked. Until then it keeps what was typed, and says what is wrong.
export function openForm(dialog, save) {
  const problem = dialog.querySelector("[role=alert]");
  problem.textContent = "";
  dialog.querySelector(".cancel").onclick = () => dialog.close();
  dialog.onsubmit = (event) => {
    event.preventDefault();
    save(event.submitter?.value).then(
      () => dialog.close(),
      (error) => (problem.textContent = error.message),
    );
  };
  return openDialog(dialog);
}

// Resolves with the run as it is afterwards.
export async function nameTeam(run) {
  $("naming-title").textContent = _("Team {number}", run);
  $("team").value = run.team ?? "";
  const closed = openForm($("naming"), async () => (run = await post(`/api/runs/${run.number}/team`, { name: $("team").value })));
  $("team").select();
  await closed;
  return run;
}
