import { html } from "./dom.js";

/** Asks a question with these labels by answer. Backing out answers "". */
export function choose(title, labels, ...more) {
  const buttons = Object.entries(labels)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([value, label]) => html("button", { value, class: value && "primary" }, label));
  const dialog = html(
    "dialog",
    { class: "card", "aria-label": title },
    html(
      "form",
      { method: "dialog", class: "stack" },
      html("h2", {}, title),
      ...more,
      html("div", { class: "actions" }, ...buttons),
    ),
  );
  document.querySelector("main").append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}
