// Hands things to the visitor.

import { choose } from "./dialog.js";
import { announce, html } from "./dom.js";

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // There is no clipboard without HTTPS.
    const box = html("textarea", { readonly: "", rows: 6, "aria-label": "Text to copy" }, text);
    choose("Copy this", { "": "Close" }, box);
    box.select();
    return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  announce("Copied.");
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}
