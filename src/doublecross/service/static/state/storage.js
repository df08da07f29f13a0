// What this browser remembers. Each thing has its own key, so that two tabs never undo each other.

import { update } from "./store.js";

const PREFIX = "doublecross.";
// Holds what the browser refused to store, until the page is closed.
const unstored = new Map();

addEventListener("storage", () => update());

export function recall(key) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
  update();
}

export function forget(key) {
  unstored.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(PREFIX + key);
  update();
}

export const isStorageRefused = () => unstored.size > 0;

function storedKeys() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** What follows `prefix` in each key that begins with it. */
export const namesUnder = (prefix) =>
  [...new Set([...storedKeys(), ...unstored.keys()])]
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
