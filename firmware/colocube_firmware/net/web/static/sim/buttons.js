const KEYS = { f: "front", b: "back" };

// Calls move("hold front"), move("release front") and so on, as pointers and keys come and go.
export function wireButtons(move) {
  const holders = new Map(); // a pointer's id or a key's code, to the button that it holds

  function set(holder, name) {
    const before = new Set(holders.values());
    if (name) holders.set(holder, name);
    else holders.delete(holder);
    const after = new Set(holders.values());
    for (const button of Object.values(KEYS)) {
      if (before.has(button) === after.has(button)) continue;
      document.getElementById(button).parentElement.classList.toggle("down", after.has(button));
      move(`${after.has(button) ? "hold" : "release"} ${button}`);
    }
  }

  for (const name of Object.values(KEYS)) {
    const button = document.getElementById(name);
    button.addEventListener("pointerdown", (event) => event.button === 0 && set(event.pointerId, name));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    button.addEventListener("keydown", (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      set(event.code, name);
    });
    button.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    // A screen reader clicks without a pointer or a key.
    button.addEventListener("click", (event) => {
      if (event.detail > 0) return;
      set("click", name);
      set("click", null);
    });
  }

  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => set(event.pointerId, null));
  addEventListener("keydown", (event) => {
    const name = KEYS[event.key.toLowerCase()];
    if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault(); // or the list of levels would jump to one with that initial
    set(event.code, name);
  });
  addEventListener("keyup", (event) => set(event.code, null));
  addEventListener("blur", () => [...holders.keys()].forEach((holder) => set(holder, null)));
}
