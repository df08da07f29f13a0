// Everything that waits to be sent to a game. It is stored first, and goes in order from any
// screen, also after a reload. Every action is safe to repeat, so two tabs may both send it.
// An action can be cancelled only while it `isUnsent`: once it has left the browser it may have
// counted, whether or not an answer came.

import { ask, backoff, pause, randomKey } from "../net/api.js";
import { forget, namesUnder, recall, remember } from "../state/storage.js";
import { notify, setTrouble, state } from "../state/store.js";
import { describeRefusal } from "../words/problems.js";
import { acceptGame, acceptMove, refreshGames } from "./known.js";
import { allSaved, savedGame, saveGame, saveSeat } from "./seats.js";

const OUTBOX = "outbox.";
const OTHER_TABS_TURN = 3000;

const KINDS = {
  move: {
    route: "moves",
    json: ({ key, move, ply }) => ({ move_id: key, move, ply }),
    answered(action, result) {
      acceptMove(action.game, result);
      const next = followerOf(action);
      if (!next) return;
      if (!result.is_over && result.player in savedGame(action.game).tokens)
        save({ ...next, seat: result.player });
      else refuse(next, { code: result.is_over ? "game_over" : "not_your_turn" });
    },
  },
  undo: {
    route: "undo",
    json: ({ game, seat, key, ply }) => ({
      undo_id: key,
      ply,
      other_token: savedGame(game).tokens[3 - seat],
    }),
    answered: (_, game) => acceptGame(game),
  },
  takeback: {
    route: "takeback",
    json: ({ key, step, ply }) => ({ takeback_id: key, step, ply }),
    answered: (_, game) => acceptGame(game),
  },
  transfer: { route: "transfer", json: () => undefined, answered: sitDown },
  resign: { route: "resign", json: () => undefined, answered: (_, game) => acceptGame(game) },
  join: {
    route: "join",
    json: ({ invite, name }) => ({ invite, name }),
    answered: sitDown,
  },
};

function sitDown(_, seat) {
  saveSeat(seat);
  refreshGames([seat.id]);
}

/** Announces each answer, as "delivered". */
export const deliveries = new EventTarget();
const sending = new Set();

export const waiting = (game) =>
  namesUnder(OUTBOX)
    .map((key) => recall(OUTBOX + key))
    .filter((action) => action && (!game || action.game === game))
    .sort((a, b) => a.posted - b.posted);

/** A move that `follows` another's key is sent only if that one was played and kept the turn. */
export function post(action) {
  const posted = Math.max(Date.now(), (waiting().at(-1)?.posted ?? 0) + 1);
  save({ key: randomKey(), posted, isUnsent: true, ...action });
  sendAll();
}

/** The action is read again, since another tab may have sent it after it was shown here. */
export function cancel({ key }) {
  const action = recall(OUTBOX + key);
  if (action?.isUnsent) discard(action);
}

/** Forgets an action and the moves that follow it, whether or not it has been sent. */
export function discard(action) {
  const next = followerOf(action);
  if (next) discard(next);
  forget(OUTBOX + action.key);
}

export function openOutbox() {
  for (const saved of allSaved()) adoptFromFirstRelease(saved);
  // The tab that posted an action may be closed before it has sent it.
  addEventListener("storage", () => setTimeout(sendAll, OTHER_TABS_TURN));
  sendAll();
}

/** The first release kept an unanswered move or join with its game. */
function adoptFromFirstRelease({ id: game, pending, joining }) {
  if (joining) post({ kind: "join", game, key: joining.key, ...joining.json, isUnsent: false });
  if (pending) {
    const { move_id: key, mover: seat, move, ply } = pending;
    post({ kind: "move", game, key, seat, move, ply, isUnsent: false });
  }
  if (pending || joining) saveGame(game, { pending: undefined, joining: undefined });
}

const save = (action) => remember(OUTBOX + action.key, action);

const followerOf = ({ game, key }) => waiting(game).find(({ follows }) => follows === key);

function refuse(action, problem) {
  discard(action);
  notify(describeRefusal(action, problem));
}

function sendAll() {
  for (const { game } of waiting()) if (!sending.has(game)) sendInOrder(game);
}

async function sendInOrder(game) {
  sending.add(game);
  for (let failures = 0, isReachable = false, action; (action = waiting(game)[0]); ) {
    try {
      if (action.isUnsent && !isReachable && (!navigator.onLine || state.troubles.size)) {
        // Something harmless tries a doubtful connection first, so the action can still be cancelled.
        await ask(`games/${game}`);
        isReachable = true;
        continue;
      }
      await deliver(action);
      failures = 0;
    } catch (problem) {
      // A refusal with no code is a proxy's, and does not say whether an earlier attempt counted.
      const isFromProxy = problem.status && !problem.code;
      if (!problem.isTemporary && !isFromProxy) refuse(action, problem);
      else {
        isReachable = false;
        setTrouble(game, problem);
        await pause(backoff(failures++, problem, Boolean(savedGame(game).state?.clock)));
      }
    }
  }
  setTrouble(game, null);
  sending.delete(game);
}

async function deliver(action) {
  const { game, key, seat, kind, token } = action;
  const { route, json, answered } = KINDS[kind];
  const proof = seat ? { token: savedGame(game).tokens[seat] } : { key, token };
  save({ ...action, isUnsent: false });
  const answer = await ask(`games/${game}/${route}`, { json: json(action), ...proof });
  answered(action, answer);
  forget(OUTBOX + key);
  deliveries.dispatchEvent(new CustomEvent("delivered", { detail: { game, kind, answer } }));
}
