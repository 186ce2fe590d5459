// The game master's password signs a browser in, and yet leads back to this form.
fetch("/api/settings").then(
  ({ status }) => (document.querySelector("#staff").hidden = status !== 403),
  () => {},
);
