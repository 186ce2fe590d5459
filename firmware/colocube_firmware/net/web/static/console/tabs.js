import { $ } from "./page.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => tab.getAttribute("aria-controls");

// The open tab is kept in the address, so a reload or a bookmark comes back to it.
export function startTabs(onOpen) {
  function open(chosen) {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      $(panelOf(tab)).hidden = tab !== chosen;
    }
    history.replaceState(null, "", `#/${panelOf(chosen)}`);
    scrollTo(0, 0);
    onOpen(panelOf(chosen));
  }

  tabs.forEach((tab, place) => {
    tab.onclick = () => open(tab);
    tab.onkeydown = (event) => {
      const to = { ArrowLeft: place - 1, ArrowRight: (place + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      tabs.at(to).focus();
      open(tabs.at(to));
    };
  });
  const follow = () => open(tabs.find((tab) => location.hash === `#/${panelOf(tab)}`) ?? tabs[0]);
  addEventListener("hashchange", follow);
  follow();
}
