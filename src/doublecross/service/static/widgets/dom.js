// Nothing here parses markup, so whatever a player or a file says stays text.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null) element.setAttribute(name, value);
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
  return partsOf(root);
}

export function partsOf(root) {
  const parts = [...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]);
  return { root, ...Object.fromEntries(parts) };
}

const shownBy = new WeakMap();

/** Builds children afresh only if `shown` has changed. The focus follows its `data-key`. */
export function fill(element, shown, build) {
  const signature = JSON.stringify(shown);
  if (shownBy.get(element) === signature) return;
  shownBy.set(element, signature);
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...build());
  if (!key) return;
  const successor = element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  (successor ?? element.closest("[tabindex]"))?.focus({ preventScroll: true });
}

/** Unlike `disabled`, this lets a button keep the focus. */
export const setAvailable = (button, isAvailable) =>
  button.setAttribute("aria-disabled", !isAvailable);

export const valuesOf = (form) => Object.fromEntries(new FormData(form));

export function setValues(form, values) {
  for (const [name, value] of Object.entries(values))
    if (form.elements[name] && form.elements[name].value !== String(value))
      form.elements[name].value = value;
}

export function openField(field) {
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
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
