// The page's one state. Actions change it through `update`, and drawing only reads it.

export const state = {
  /** The address's fields: the screen, the game, the move and the line being tried. */
  place: {},
  /** What the history entry holds beside the address, so that a reload or Back finds it again. */
  kept: {},
  /** What the screen has fetched. Each visit begins with none. */
  screen: {},
  /** Hosted games by id, as last heard of. */
  games: {},
  /** Why a request is waiting to be tried again, by whatever made it. */
  troubles: new Map(),
  /** What went wrong with the last thing that the visitor did. */
  notice: "",
};

const drawers = new Set();
let isDue = false;

export function update(part = state, changes = {}) {
  Object.assign(part, changes);
  if (isDue) return;
  isDue = true;
  // A browser holds back the timers of a hidden tab, whose title must still change at once.
  (document.hidden ? queueMicrotask : setTimeout)(() => {
    isDue = false;
    for (const draw of drawers) draw();
  });
}

/** Draws now, and after every change until the signal aborts. */
export function render(draw, signal) {
  if (signal?.aborted) return;
  drawers.add(draw);
  signal?.addEventListener("abort", () => drawers.delete(draw));
  draw();
}

export const notify = (notice) => update(state, { notice });

export function setTrouble(source, problem) {
  if (problem) state.troubles.set(source, problem);
  else if (!state.troubles.delete(source)) return;
  update();
}
