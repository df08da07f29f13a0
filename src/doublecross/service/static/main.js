// Chooses the screen from the address's fragment. Leaving a screen aborts all that it began.

import { showAnalysis, showReview } from "./screens/analysis.js";
import { showGame } from "./screens/game.js";
import { showHome } from "./screens/home.js";
import { showOpen } from "./screens/open.js";

let visit;

function route() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const fragment = new URLSearchParams(location.hash.slice(1));
  const id = (name) => fragment.get(name).replace(/\W/g, "");
  const opened = history.state;
  if (fragment.get("game")) showGame(id("game"), fragment.get("invite"), signal);
  else if (fragment.get("review")) showReview(id("review"), signal);
  else if (fragment.has("analyse") && opened)
    showAnalysis(() => opened.record, opened.warnings, signal);
  else if (fragment.has("analyse") || fragment.has("open")) showOpen(signal);
  else showHome(signal);
}

addEventListener("hashchange", route);
route();
