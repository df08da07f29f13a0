// @ts-check
// Which hidden tabs may keep an event stream open. A browser allows six connections to a host over
// all its tabs, so only the tabs that were hidden last do, and the rest are left for the one in view.

import { randomKey } from "../net/api.js";
import { recall, remember } from "../state/storage.js";

const MOST_LISTENING = 3;
// A tab that crashes stays in the list, until newer ones push it out.
const MOST_LISTED = 20;
const THIS_TAB = randomKey();

/** @returns {string[]} */
const hiddenTabs = () => recall("hiddenTabs") ?? [];

export const mayListenWhileHidden = () => hiddenTabs().slice(0, MOST_LISTENING).includes(THIS_TAB);

/** @param {boolean} isWaiting Whether this tab is hidden, and has a player who waits for news. */
export function waitInBackground(isWaiting) {
  if (hiddenTabs().includes(THIS_TAB) === isWaiting) return;
  const others = hiddenTabs().filter((tab) => tab !== THIS_TAB);
  remember("hiddenTabs", (isWaiting ? [THIS_TAB, ...others] : others).slice(0, MOST_LISTED));
}
