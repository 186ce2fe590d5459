// What the expert has written. It lasts as long as the tab, through the manual, a reload or another language.
export function notebook(name) {
  const key = `colocube-expert-${name}`;
  return {
    read() {
      try {
        return JSON.parse(sessionStorage.getItem(key));
      } catch {
        return null; // a frame may have no storage
      }
    },
    write(notes) {
      try {
        sessionStorage.setItem(key, JSON.stringify(notes));
      } catch {
        // Then the notes last as long as the page.
      }
    },
  };
}
