import { asked } from "./gettext.js";

const SILENCE_MS = 5000; // the prop sends at least every two seconds
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

// Behind a proxy that hides its port, this tells the prop which origin is its own.
export const introduce = () =>
  fetch("/api/origin", { method: "POST", headers: { "Content-Type": "application/json" }, signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => {});

// Keeps a feed open. onStatus hears of each change: true with the first message, false when it is lost.
// Its text is in the language that `lang` gives when it opens, or else in one that the prop picks.
export function connect(path, { onMessage, onStatus = () => {}, lang = () => asked }) {
  let socket, timer, live;
  let retry = FIRST_RETRY_MS;

  function report(status) {
    if (status !== live) onStatus((live = status));
  }

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function open() {
    introduce();
    socket = new WebSocket(new URL(`${path}?${new URLSearchParams({ lang: lang() })}`, location.href).href.replace(/^http/, "ws"));
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      retry = FIRST_RETRY_MS;
      after(SILENCE_MS, lost);
      report(true);
      onMessage(JSON.parse(data));
    };
    after(SILENCE_MS, lost);
  }

  function lost() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    if (!live) reloadIfSignedOut();
    report(false);
    after(retry, open);
    retry = Math.min(2 * retry, LAST_RETRY_MS);
  }

  // A WebSocket never says why it was refused. If the sign-in has ended, reloading shows the login form.
  function reloadIfSignedOut() {
    fetch(path, { signal: AbortSignal.timeout(SILENCE_MS) }).then(
      (response) => response.status === 401 && location.reload(),
      () => {},
    );
  }

  open();
  return {
    reopen() {
      socket.onclose = socket.onmessage = null;
      socket.close();
      open();
    },
    send(text) {
      if (socket.readyState === WebSocket.OPEN) socket.send(text);
    },
  };
}
