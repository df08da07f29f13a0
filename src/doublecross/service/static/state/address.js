// Keeps `state.place` in the address's fragment, and `state.kept` in the history entry.

import { PUBLIC_URL } from "../choices.js";
import { state, update } from "./store.js";

// Browsers refuse more than about ten changes to the history in a second.
const BETWEEN_WRITES = 120;

let onArrival;
let resting = null;
let isBehind = false;

const stated = (place) => Object.entries(place).filter(([, value]) => (value ?? null) !== null);

export const addressOf = (place) =>
  `#${new URLSearchParams(stated(place))}`.replace(/=(&|$)/g, "$1");

/** A link for somebody else. Unlike the service, the page knows its address behind any proxy. */
export const linkTo = (place) => new URL(addressOf(place), PUBLIC_URL ?? location).href;

/** Lists in an address are joined by dots. */
export const listIn = (field) => (field ? field.split(".") : []);
export const asField = (list) => list.join(".") || null;

export const idIn = (field) => field.replace(/\W/g, "");

export function followAddress(arrived) {
  onArrival = arrived;
  history.scrollRestoration = "manual";
  addEventListener("popstate", arrive);
  // A link must not leave the entry before it is up to date.
  addEventListener("click", ({ target }) => target.closest?.("a") && catchUp(), true);
  arrive();
}

function arrive() {
  isBehind = false;
  const place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  update(state, { place, kept: history.state ?? {}, screen: {}, notice: "" });
  onArrival();
}

/** Opens another screen. */
export function go(place, kept = {}, { replace = false } = {}) {
  catchUp();
  history[replace ? "replaceState" : "pushState"](kept, "", addressOf(place));
  arrive();
}

/** Moves within a screen, which adds nothing to the history. */
export function amend(place, kept = {}) {
  update(state, { place: { ...state.place, ...place }, kept: { ...state.kept, ...kept } });
  isBehind = true;
  if (resting === null) writeAndRest();
}

function writeAndRest() {
  resting = isBehind ? setTimeout(writeAndRest, BETWEEN_WRITES) : null;
  catchUp();
}

function catchUp() {
  if (isBehind) history.replaceState(state.kept, "", addressOf(state.place));
  isBehind = false;
}
