// The screen of a hosted game, for its players and its spectators.

import { Board } from "../../board/board.js";
import { followGame } from "../../games/live.js";
import { post } from "../../games/outbox.js";
import { isOfferedRematch, isRematchTaken, isSeated, savedGame } from "../../games/seats.js";
import { askForHint, expectedMovers, hintIn, play, turnIn } from "../../games/turn.js";
import { roomOf } from "../../rooms/saved.js";
import { addressOf, idIn, linkTo } from "../../state/address.js";
import { isStorageRefused } from "../../state/storage.js";
import { render, state } from "../../state/store.js";
import { choose } from "../../widgets/dialog.js";
import { setAvailable, setText, setTitle, showScreen } from "../../widgets/dom.js";
import { hintLabel, hintMarks, isWhole, showHint } from "../../widgets/hint.js";
import { copy } from "../../widgets/saving.js";
import { showScores } from "../../widgets/scoreboard.js";
import { showSoundSwitch } from "../../widgets/sound.js";
import { explainTimeLimit } from "../../words/clocks.js";
import {
  describeAbsence,
  describeGame,
  describeOffer,
  describeProgress,
  describeSeries,
  howToMove,
  marksIn,
  namesIn,
  onlySeat,
  presenceIn,
  statusOf,
} from "../../words/hosted.js";
import { describeAction } from "../../words/problems.js";
import { runClocks } from "./clocks.js";
import { showEnding } from "./ending.js";
import { feedback } from "./feedback.js";
import { mayJoin, offerSeat, whyNotJoined } from "./joining.js";
import { showTakeback } from "./takeback.js";
import { showTransfer } from "./transfer.js";

export async function showGame(signal) {
  const id = idIn(state.place.game);
  const parts = showScreen("game", "Game");
  parts.hint.onclick = () => askForHint(id, signal);
  parts.resign.onclick = () => resign(id);
  parts.share.onclick = () => copy(parts.share, linkTo({ game: id }));
  showSoundSwitch(parts.sound, signal);

  // What was heard of the game on an earlier visit may be stale, and must not be played on.
  delete state.games[id];
  let board;
  const tell = feedback();
  const clocks = runClocks(id, signal);
  render(() => {
    const game = state.games[id];
    parts.root.hidden = !game;
    if (!game) return;
    board ??= new Board(parts.board, game, (move) => play(id, move));
    const [turn, oldAdvice] = [turnIn(id), parts.advice.textContent];
    drawBoard(board, game, turn, showHint(parts.advice, hintIn(id)));
    drawStanding(parts, game, turn, clocks);
    drawActions(parts, game, turn);
    // On a phone, a long hint would run off the screen.
    if (parts.advice.textContent !== oldAdvice) parts.advice.scrollIntoView({ block: "nearest" });
    tell(game, parts.status.textContent);
  }, signal);
  offerSeat(parts, id, signal);
  showTakeback(parts, id, signal);
  showTransfer(parts, id, signal);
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

function drawStanding(parts, game, { isPlaying, pending, other }, clocks) {
  const { id } = game;
  const saved = savedGame(id);
  const { tokens } = saved;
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
    isWatching && saved.wasMoved && "Your seat was moved to another device.",
    isWatching && !game.is_declined && "You are watching.",
    describeAbsence(game, tokens),
    describeProgress(game, tokens),
    isNewcomer && howToMove(game),
    game.clock && !game.clock.running && !game.is_over && explainTimeLimit(game.clock),
    game.clock && isNewcomer && saved.room && "Make your first move within a minute.",
    isOfferedRematch(saved) && `${describeOffer(game, tokens)}.`,
    isSeated(id) && isRematchTaken(saved) && "The rematch was taken up on another device.",
  ];
  const isAsked = isPlaying && game.takeback_offered_by && !(game.takeback_offered_by in tokens);
  const offer = isOfferedRematch(saved) && describeOffer(game, tokens);
  setTitle(isAsked ? "Allow a take-back?" : offer || status);
  setText(parts.title, describeGame(game));
  setText(parts.series, describeSeries(game, tokens));
  setText(parts.status, status);
  setText(parts.detail, notes.filter(Boolean).join(" "));
  showScores(
    parts.scoreboard,
    {
      names: namesIn(game, tokens),
      marks: marksIn(game, tokens),
      clocks: game.clock && clocks,
      connected: presenceIn(game, tokens),
    },
    game,
  );
  parts.unstored.hidden = !(isSeated(id) && isStorageRefused());
}

function drawActions(parts, game, { isPlaying, isAtRest, other }) {
  parts.playing.hidden = parts.keys.hidden = !isPlaying;
  // A seat's token in a room's game is the whole membership, which a link must not give away.
  const room = roomOf(game.id);
  parts.transfer.hidden = !isPlaying || Boolean(room);
  parts.room.hidden = !room || isPlaying;
  parts.room.href = addressOf({ room });
  parts.room.classList.toggle("primary", game.is_over);
  parts.hint.hidden = !game.players.some((player) => player.computer);
  const hint = hintIn(game.id);
  setText(parts.hint, hintLabel(hint));
  setAvailable(parts.hint, isAtRest && !state.screen.isHinting && !isWhole(hint));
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
