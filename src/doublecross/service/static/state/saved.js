// What this browser remembers. Each game has its own key, so that two tabs never undo each other.

const PREFIX = "doublecross.";
const GAME = "game.";
// Holds what the browser refused to store, until the page is closed.
const unstored = new Map();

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
}

/** `tokens` are by seat; `pending` is a move that has had no answer; `state` is as last seen. */
export const savedGame = (id) => ({ id, tokens: {}, ...recall(GAME + id) });

export function saveGame(id, changes) {
  remember(GAME + id, { ...savedGame(id), ...changes });
}

export function saveSeat({ id, seat, token, invite_url }) {
  const { tokens, invitation } = savedGame(id);
  saveGame(id, {
    tokens: { ...tokens, [seat]: token },
    invitation: invite_url ?? invitation,
    seen: Date.now(),
  });
}

function storedKeys() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export const savedGames = () =>
  [...new Set([...storedKeys(), ...unstored.keys()])]
    .filter((key) => key.startsWith(GAME))
    .map((key) => savedGame(key.slice(GAME.length)))
    .filter((game) => game.state)
    .sort((a, b) => b.seen - a.seen);
