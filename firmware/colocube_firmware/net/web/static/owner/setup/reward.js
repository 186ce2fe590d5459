// What a solve gives. Nothing is chosen beforehand, so no owner passes this step without saying.
import { el } from "../../common/dom.js";
import { _, pgettext, sentences } from "../../common/gettext.js";
import { call } from "../api.js";
import { answer, hint, save, say } from "./step.js";
import { headerPicture } from "./wires.js";

const CODE_LENGTH = 4;

export function whatASolveDoes({ reward: { box, code, pulse, resets_after: seconds } }) {
  if (!box && !code) return _("A solve stops the countdown and lights the cube. It opens nothing and shows no code.");
  return sentences(
    box && (pulse ? _("A solve releases the box's lock for {pulse} s.", { pulse }) : _("A solve opens the box until the next reset.")),
    code && _("After a solve, the display shows {code}.", { code }),
    seconds && _("The prop resets by itself {seconds} s after a solve.", { seconds }),
  );
}

export function chooseReward(page, { setup, more: [stage] }) {
  if (stage === "box") return testTheLock(page, setup);
  if (stage === "code") return chooseCode(page, setup);
  const { box, code } = setup.reward;
  const go = (to) => () => location.assign(`#setup/reward/${to}`);
  const nothing = () => save({ ...withoutLock(setup), theme: { reveal: null } }).then(page.next);
  page.fill(
    answer(go("box"), box, _("A box opens"), _("You have wired a magnetic lock, as in the build guide.")),
    answer(go("code"), Boolean(code), _("The display shows a code"), _("It can be the code of a padlock that you already have.")),
    answer(page.act(nothing), false, _("Only the win"), _("The cube lights up, and nothing opens. Room software can still react.")),
    page.foot((box || code) && page.button(_("Leave it as it is"), page.next)),
  );
}

const withoutLock = ({ reward }) => (reward.box ? { lock: { pin: null } } : {});
const foot = (...buttons) => el("div", { class: "foot" }, el("a", { class: "button", href: "#setup/reward" }, pgettext("to the step before", "Back")), buttons);

function chooseCode(page, setup) {
  const fresh = [...crypto.getRandomValues(new Uint32Array(CODE_LENGTH))].map((number) => number % 10).join("");
  const code = el("input", { name: "code", value: setup.reward.code ?? fresh, required: true, autocomplete: "off", autocapitalize: "characters" });
  function submit() {
    const reveal = code.value.normalize("NFKC").replace(/[\s-]/g, "");
    if (!/^[0-9ACEFHJLPU]{1,8}$/i.test(reveal)) throw new Error(_("The display can show up to 8 digits, or letters of A C E F H J L P U."));
    return save({ ...(setup.reward.code ? {} : withoutLock(setup)), theme: { reveal } }).then(page.next);
  }
  page.fill(
    el(
      "form",
      { class: "stack", onsubmit: page.act(submit) },
      el("label", { class: "stack" }, _("Type your padlock's code, or set the padlock to this one."), code),
      foot(el("button", { class: "primary" }, pgettext("first visit", "Next"))),
    ),
  );
}

function testTheLock(page, { reward, guide }) {
  let open = false;
  async function release(wanted) {
    open ||= wanted;
    await call("POST", "/api/setup/lock", { open: wanted });
    open = wanted;
  }

  // A lock that is set up already keeps its own wiring, and any code that goes with it.
  async function shut() {
    if (!reward.box) await save({ ...guide.lock.settings, theme: { reveal: null } });
    await release(false);
    page.fill(
      el("p", { class: "question" }, _("Close the empty box, and pull at its lid. Does the lock hold?")),
      trouble(_("Check that the lock's own supply is on, that the release switch is closed, and that the two wires are on the pins in the picture.")),
      foot(page.button(_("It holds: now open it"), letGo, true)),
    );
  }

  async function letGo() {
    await release(true);
    page.fill(
      el("p", { class: "question" }, _("The prop has released the lock. Does the box open?")),
      trouble(_("Open it with the release switch. Then check the lock's transistor and its wires against the build guide.")),
      foot(page.button(_("It opens: lock it and go on"), () => release(false).then(page.next), true)),
    );
  }

  const picture = () => (!reward.box || guide.lock.in_use) && headerPicture(guide.lock.pins);
  const trouble = (advice) => el("details", {}, el("summary", {}, _("No, it doesn't")), el("div", { class: "stack" }, say(advice), picture()));
  page.fill(
    picture() && say(_("The lock's circuit from the build guide goes on these two pins of the Pi.")),
    picture(),
    el("p", { class: "problem" }, _("Lock only a box, never a door that people go through.")),
    hint(_("The test locks the box, so empty it first.")),
    foot(page.button(_("Test the lock"), shut, true)),
  );
  return () => open && release(false).catch(() => {});
}
