// Nothing here parses markup, so whatever a player or a file says stays text.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.filter((child) => child !== null));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** The names whose condition holds, as a class attribute. */
export const classes = (conditions) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");

/** Replaces the screen with a template, and returns its parts by name. */
export function showScreen(id, title) {
  const root = document.getElementById(id).content.firstElementChild.cloneNode(true);
  const main = document.querySelector("main");
  main.replaceChildren(root);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  setTitle(title);
  const parts = [...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]);
  return { root, ...Object.fromEntries(parts) };
}

export function showFailure(title, detail) {
  const parts = showScreen("failure", title);
  parts.title.textContent = title;
  parts.detail.textContent = detail;
}

export function setTitle(title) {
  document.title = `${title} · doublecross`;
}

/** Leaves equal text alone, since a screen reader would read a live region out again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function announce(text) {
  const announcer = document.getElementById("announcer");
  announcer.append(html("p", {}, text));
  if (announcer.childElementCount > 20) announcer.firstChild.remove();
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copyLink(button, link) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // There is no clipboard without HTTPS.
    prompt("Copy this link:", link);
    return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  announce("Link copied.");
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}
