// Strings among the children become text, never markup. An attribute such as `onclick` takes a function;
// true sets an empty attribute, and false, null and undefined set none.
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// For a script that only some pages load. `url` is its style sheet's.
export const useStyles = (url) => document.head.append(el("link", { rel: "stylesheet", href: url }));

const present = (value) => value !== null && value !== undefined && value !== false;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes || {})) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length).toLowerCase(), value);
    else if (present(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(present));
  return element;
}
