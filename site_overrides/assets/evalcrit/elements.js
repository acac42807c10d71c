// Builds elements. Text is only ever appended as text, so nobody's words can become markup.

export const VERDICTS = {
  pass: "pass",
  fail: "fail",
  insufficient_evidence: "insufficient evidence",
  not_applicable: "n/a",
};

/** Attributes that start with "on" are listeners. Children that are false or null are left out. */
export function element(name, attributes = {}, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value !== false) made.setAttribute(key, value === true ? "" : value);
  }
  fill(made, ...children);
  return made;
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

export function verdict(value, short = false) {
  const label = short ? VERDICTS[value].split(" ")[0] : VERDICTS[value];
  return element("span", { class: `ec-verdict ec-${value}` }, label);
}

export function tag(text) {
  return [" ", element("span", { class: `ec-tag ec-tag-${text.replaceAll(" ", "-")}` }, text)];
}

export function aside(...children) {
  return element("span", { class: "ec-aside" }, ...children);
}

export function action(text, onclick, attributes = {}) {
  return element("button", { type: "button", class: "ec-link", onclick, ...attributes }, text);
}

/** Contributors' text, in which only `code` has a meaning. */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element("code", {}, part) : part));
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export async function fetchJson(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.json();
}

/** Puts a page's state in its URL, leaving out what is empty. */
export function remember(state) {
  const query = new URLSearchParams([...state].filter(([, value]) => value)).toString();
  history.replaceState(null, "", location.pathname + (query && `?${query}`) + location.hash);
}
