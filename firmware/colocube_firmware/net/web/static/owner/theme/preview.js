// How a theme that is not saved yet would look: on screens, on the cube and on paper.
import { el } from "../../common/dom.js";
import { _, language } from "../../common/gettext.js";
import { LedCube, propFrame } from "../../common/prop.js";
import { dress, storyOf } from "../../common/theme.js";
import { query } from "../api.js";

const PAUSE_MS = 250;
const PAGE_PX = 840; // wide enough that the manual keeps its layout for paper

// onAnswer hears the prop's view of each draft: `theme` as pages get it, and `mistakes` by key.
export function preview(onAnswer) {
  const screen = el("div", { class: "screen" });
  const stage = el("div", { class: "prop-stage" });
  const cube = new LedCube(stage);
  const page = el("iframe", { sandbox: "", title: _("On paper"), tabindex: -1, scrolling: "no", width: PAGE_PX, height: 1168 });
  const paper = el("div", { class: "paper" }, page);
  const problem = el("p", { class: "problem", role: "alert" });
  const sizes = new ResizeObserver(() => (page.style.scale = paper.clientWidth / PAGE_PX));
  sizes.observe(paper);
  let pause, playing, look;
  let asking = Promise.resolve();

  function play({ frames, seconds }) {
    clearInterval(playing);
    let frame = Math.floor(frames.length / 2);
    cube.show(frames[frame]);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches || !screen.isConnected) return;
    playing = setInterval(() => cube.show(frames[++frame % frames.length]), (1000 * seconds) / frames.length);
  }

  async function ask(draft) {
    const answer = await query(`/api/theme/preview?lang=${language}`, draft);
    const { theme, manual } = answer;
    const parts = [
      el("h3", {}, el("img", { "data-logo": true, alt: "" }), el("bdi", {}, theme.title ?? _("Uncolored Cube"))),
      storyOf(theme),
      theme.success && el("p", { class: "good" }, theme.success),
      theme.failure && el("p", { class: "problem" }, theme.failure),
      el("span", { class: "button primary" }, _("A button")),
    ];
    screen.replaceChildren(...parts.filter(Boolean));
    dress(screen, theme);
    if (page.srcdoc !== manual) page.srcdoc = manual;
    problem.textContent = "";
    onAnswer(answer);
    const lights = { idle_look: draft.idle_look, accent: draft.accent };
    if (JSON.stringify(lights) === look) return;
    play(await query("/api/theme/look", lights));
    look = JSON.stringify(lights);
  }

  const figure = (content, caption) => el("figure", {}, content, el("figcaption", { class: "muted" }, caption));
  return {
    parts: [
      problem,
      figure(screen, _("On screens")),
      el("div", { class: "pair" }, figure(propFrame(stage), _("The cube between runs")), figure(paper, _("On paper"))),
    ],
    // One question at a time, so that a slow answer can't overtake a newer one.
    show(draft) {
      clearTimeout(pause);
      const mine = (pause = setTimeout(() => {
        asking = asking.then(() => mine === pause && ask(draft)).catch((error) => (problem.textContent = error.message));
      }, PAUSE_MS));
    },
    stop() {
      clearTimeout(pause);
      clearInterval(playing);
      sizes.disconnect();
    },
  };
}
