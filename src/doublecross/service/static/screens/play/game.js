// The screen of a hosted game, for its players and its spectators.

import { Board } from "../../board/board.js";
import { followGame } from "../../games/live.js";
import { post } from "../../games/outbox.js";
import { isOfferedRematch, isSeated, savedGame } from "../../games/seats.js";
import { askForHint, expectedMovers, hintIn, play, takeBack, turnIn } from "../../games/turn.js";
import { idIn, linkTo } from "../../state/address.js";
import { isStorageRefused } from "../../state/storage.js";
import { render, state } from "../../state/store.js";
import { choose } from "../../widgets/dialog.js";
import { setAvailable, setText, setTitle, showScreen } from "../../widgets/dom.js";
import { hintLabel, hintMarks, isWhole, showHint } from "../../widgets/hint.js";
import { copy } from "../../widgets/saving.js";
import { showScores } from "../../widgets/scoreboard.js";
import { showSoundSwitch } from "../../widgets/sound.js";
import {
  describeOffer,
  describeProgress,
  howToMove,
  marksIn,
  namesIn,
  onlySeat,
  statusOf,
} from "../../words/hosted.js";
import { describeBoard } from "../../words/names.js";
import { describeAction } from "../../words/problems.js";
import { showEnding } from "./ending.js";
import { feedback } from "./feedback.js";
import { mayJoin, offerSeat, whyNotJoined } from "./joining.js";

export async function showGame(signal) {
  const id = idIn(state.place.game);
  const parts = showScreen("game", "Game");
  parts.hint.onclick = () => askForHint(id, signal);
  parts.undo.onclick = () => takeBack(id);
  parts.resign.onclick = () => resign(id);
  parts.share.onclick = () => copy(parts.share, linkTo({ game: id }));
  showSoundSwitch(parts.sound, signal);

  // What was heard of the game on an earlier visit may be stale, and must not be played on.
  delete state.games[id];
  let board;
  const tell = feedback();
  render(() => {
    const game = state.games[id];
    parts.root.hidden = !game;
    if (!game) return;
    board ??= new Board(parts.board, game, (move) => play(id, move));
    const [turn, oldAdvice] = [turnIn(id), parts.advice.textContent];
    drawBoard(board, game, turn, showHint(parts.advice, hintIn(id)));
    drawStanding(parts, game, turn);
    drawActions(parts, game, turn);
    // On a phone, a long hint would run off the screen.
    if (parts.advice.textContent !== oldAdvice) parts.advice.scrollIntoView({ block: "nearest" });
    tell(game, parts.status.textContent);
  }, signal);
  offerSeat(parts, id, signal);
  showEnding(parts, id, signal);
  await followGame(id, signal);
}

function drawBoard(board, game, { mayMove, pending }, pointed) {
  const movers = expectedMovers(game.id);
  board.show({
    given: game.given,
    played: game.moves.map((move, index) => ({ move, mover: game.movers[index] })),
    pending: pending.map(({ move }, index) => ({ move, mover: movers[index] })),
    owners: game.owners,
    winningLine: game.winning_line,
    winner: game.winner,
    marks: marksIn(game, savedGame(game.id).tokens),
    picker: mayMove ? movers.at(-1) || game.player : null,
    pointed,
    marked: hintMarks(hintIn(game.id)),
  });
}

function drawStanding(parts, game, { isPlaying, pending, other }) {
  const { id } = game;
  const { tokens } = savedGame(id);
  const action = other ?? pending[0];
  const status = action
    ? `Sending ${describeAction(action)}…`
    : mayJoin(id)
      ? "You are invited to play"
      : statusOf(game, tokens);
  const isNewcomer = isPlaying && !game.movers.some((mover) => mover in tokens);
  const isWatching = !isSeated(id) && !mayJoin(id) && !action;
  const notes = [
    isWatching && whyNotJoined(id),
    isWatching && !game.is_declined && "You are watching.",
    describeProgress(game, tokens),
    isNewcomer && howToMove(game),
    isOfferedRematch(savedGame(id)) && `${describeOffer(game, tokens)}.`,
  ];
  setTitle(status);
  setText(parts.title, describeBoard(game));
  setText(parts.status, status);
  setText(parts.detail, notes.filter(Boolean).join(" "));
  showScores(
    parts.scoreboard,
    { names: namesIn(game, tokens), marks: marksIn(game, tokens) },
    game,
  );
  parts.unstored.hidden = !(isSeated(id) && isStorageRefused());
}

function drawActions(parts, game, { isPlaying, isAtRest, mayUndo, other }) {
  parts.playing.hidden = parts.keys.hidden = !isPlaying;
  parts.hint.hidden = parts.undo.hidden = !game.players.some((player) => player.computer);
  const hint = hintIn(game.id);
  setText(parts.hint, hintLabel(hint));
  setAvailable(parts.hint, isAtRest && !state.screen.isHinting && !isWhole(hint));
  setAvailable(parts.undo, mayUndo);
  setAvailable(parts.resign, !other);
}

async function resign(id) {
  if (turnIn(id).other) return;
  const { tokens } = savedGame(id);
  const [only, names] = [onlySeat(tokens), namesIn(state.games[id], tokens)];
  const seat = await (only
    ? choose("Resign this game?", { "": "Play on", [only]: "Yes, resign" })
    : choose("Who resigns?", {
        "": "Play on",
        1: `${names[0]} resigns`,
        2: `${names[1]} resigns`,
      }));
  if (!seat) return;
  post({ kind: "resign", game: id, seat: Number(seat) });
  document.querySelector("[data-part=status]").focus({ preventScroll: true });
}
