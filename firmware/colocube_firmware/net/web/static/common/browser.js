// The prop puts this first in every page. It says so if the page can't run, and reloads it after an upgrade.
// It is ES5 and no module, so that a browser which can run nothing else still runs it.
// deno-lint-ignore-file no-var
(function () {
  var RECHECK_MS = 3000;
  var script = document.currentScript;
  var messages = {};
  var warned = false;

  function get(path, then) {
    var request = new XMLHttpRequest();
    request.open("GET", path);
    request.timeout = RECHECK_MS;
    request.onloadend = function () {
      then(request.status === 200 ? JSON.parse(request.responseText) : null);
    };
    request.send();
  }

  function _(text) {
    return messages[text] || text;
  }

  function warn(sentence) {
    if (warned) return;
    warned = true;
    var asked = /[?&]lang=(\w+)/.exec(location.search);
    get("/words/" + (asked ? asked[1] : navigator.language.split("-")[0]) + ".json", function (catalogue) {
      if (catalogue) messages = catalogue.messages;
      var notice = document.createElement("p");
      notice.id = "cannot-run";
      notice.setAttribute("role", "alert");
      notice.style.cssText = "margin:0;padding:1em;background:#ffd23f;color:#111;font:bold 20px sans-serif";
      notice.textContent = sentence();
      document.documentElement.insertBefore(notice, document.body);
    });
  }

  function tooOld() {
    return _("This browser is too old for this page. Update it, or open the page on a newer phone or computer.");
  }

  function notLoaded() {
    return _("Part of this page did not load. Check the Wi-Fi, and then reload the page.");
  }

  // Each stands for the oldest browsers that such a page is written for.
  var forPlayers = Object.fromEntries && window.ResizeObserver;
  var forStaff = forPlayers && Object.hasOwn && window.HTMLDialogElement;
  if (!(script.getAttribute("data-for") === "staff" ? forStaff : forPlayers)) warn(tooOld);

  addEventListener(
    "error",
    function (event) {
      if (event.target.tagName === "SCRIPT") warn(notLoaded);
      else if (event.error instanceof SyntaxError && !/JSON/.test(event.message)) warn(tooOld);
    },
    true
  );

  var watch = setInterval(function () {
    if (document.hidden) return;
    get("/version", function (now) {
      if (!now || now.version === script.getAttribute("data-version")) return;
      clearInterval(watch); // an owner with unsaved changes is asked once
      location.reload();
    });
  }, RECHECK_MS);

  // The two newer calls that the players' pages use.
  if (!Element.prototype.replaceChildren) {
    Element.prototype.replaceChildren = function () {
      this.textContent = "";
      this.append.apply(this, arguments);
    };
  }
  if (window.AbortSignal && !AbortSignal.timeout) {
    AbortSignal.timeout = function (ms) {
      var controller = new AbortController();
      setTimeout(controller.abort.bind(controller), ms);
      return controller.signal;
    };
  }
})();
