// Chooses the screen from the address. Leaving a screen aborts all that it began.

import { openOutbox } from "./games/outbox.js";
import { showAnalysis } from "./screens/analyse/analysis.js";
import { showOpen } from "./screens/analyse/open.js";
import { showSetup } from "./screens/analyse/setup.js";
import { showGame } from "./screens/play/game.js";
import { showHome } from "./screens/play/home.js";
import { showRoom } from "./screens/room/room.js";
import { showCourse } from "./screens/train/course.js";
import { showMistake } from "./screens/train/mistakes.js";
import { showPuzzle } from "./screens/train/puzzle.js";
import { showThemes } from "./screens/train/themes.js";
import { guardAgainstDoubleClicks } from "./shell/clicks.js";
import { acceptDrops } from "./shell/drops.js";
import { showTray } from "./shell/tray.js";
import { followAddress, go } from "./state/address.js";
import { state } from "./state/store.js";
import { placeOfRecord } from "./study/source.js";
import { showFailure } from "./widgets/dom.js";
import { describeProblem } from "./words/problems.js";

function screenFor(place) {
  if (place.game) return showGame;
  if (place.room) return showRoom;
  if (place.review || place.record || place.analyse)
    return place.learn ? showMistake : showAnalysis;
  if ("open" in place || "analyse" in place) return showOpen;
  if ("setup" in place) return showSetup;
  if ("course" in place) return showCourse;
  if ("puzzles" in place) return place.puzzles ? showPuzzle : showThemes;
  return showHome;
}

let visit;

async function arrived() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  // The first release kept an analysed game in the history entry alone.
  const { record, warnings } = state.kept;
  if (record) return go(placeOfRecord(record), { warnings }, { replace: true });
  document.querySelector("main").replaceChildren();
  try {
    await screenFor(state.place)(signal);
  } catch (problem) {
    if (signal.aborted) return;
    visit.abort();
    showFailure("This cannot be opened", describeProblem(problem));
    if (!("status" in problem)) throw problem;
  }
}

guardAgainstDoubleClicks();
acceptDrops();
openOutbox();
showTray();
followAddress(arrived);
