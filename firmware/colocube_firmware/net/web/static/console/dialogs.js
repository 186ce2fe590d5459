import { post } from "./api.js";
import { $, t } from "./page.js";

const LONGEST_TEAM = 40;

export function confirmed(action, consequence) {
  const dialog = $("confirm");
  $("confirm-title").textContent = t("confirm.title", { action });
  $("confirm-text").textContent = consequence;
  $("confirm-yes").textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

export const withdrawQuestion = () => $("confirm").close("no");

// Resolves with the run as it is afterwards.
export function nameTeam(run) {
  const dialog = $("naming");
  $("naming-title").textContent = t("run", run);
  $("naming-problem").textContent = "";
  $("team").value = run.team ?? "";
  $("naming-cancel").onclick = () => dialog.close();
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    const name = $("team").value.trim().normalize();
    try {
      if ([...name].length > LONGEST_TEAM) throw new Error(t("team.too_long", { most: LONGEST_TEAM }));
      run = await post(`/api/runs/${run.number}/team`, { name });
      dialog.close();
    } catch (error) {
      $("naming-problem").textContent = error.message;
    }
  };
  dialog.showModal();
  $("team").select();
  return new Promise((resolve) => (dialog.onclose = () => resolve(run)));
}
