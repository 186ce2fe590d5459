// The code on the display, and then the passwords. They are typed in plain view, since a slip would lock the owner out.
import { introduce } from "../common/live.js";
import "../common/visitor.js";
import { call } from "./api.js";

const [asking, choosing] = document.forms;
let pass;

function showForm(form, problem = "") {
  asking.hidden = form !== asking;
  choosing.hidden = form !== choosing;
  form.querySelector("[role=alert]").textContent = problem;
}

function onSubmit(form, action) {
  const button = form.querySelector("button");
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      await introduce();
      await action();
    } catch (error) {
      if (error.answer?.reason === "claimed") await signIn();
      else showForm(error.status === 403 ? asking : form, error.message);
    }
    button.disabled = false;
  };
}

// The prop is claimed already: in another tab, or by a try whose answer was lost.
async function signIn() {
  const token = choosing.owner.value.trim();
  if (token) await call("POST", "/api/login", { token }).catch(() => {});
  enter();
}

const enter = () => (location.pathname === "/owner" ? location.reload() : location.assign("/owner"));

onSubmit(asking, async () => {
  ({ pass } = await call("POST", "/api/claim", { code: asking.code.value }));
  showForm(choosing);
  choosing.owner.focus();
});

onSubmit(choosing, async () => {
  await call("POST", "/api/claim", { pass, owner_token: choosing.owner.value.trim(), token: choosing.staff.value.trim() });
  enter();
});
