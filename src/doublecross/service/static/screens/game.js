// The screen of a hosted game, for its players and its spectators.

import { insist, randomKey } from "../state/api.js";
import { Board } from "../widgets/board.js";
import { announce, copyLink, setText, setTitle, showFailure, showScreen } from "../widgets/dom.js";
import { LiveGame, saveSummary } from "../state/live.js";
import { recall, remember, savedGame, saveGame, saveSeat } from "../state/saved.js";
import { showScores } from "../widgets/scoreboard.js";
import {
  countOf,
  describeBoard,
  moveName,
  namesIn,
  onlySeat,
  sentence,
  statusOf,
} from "../words/names.js";

const OFFLINE = "Offline. Trying to reconnect…";

export async function showGame(id, invite, signal) {
  const parts = showScreen("game", "Game");
  let board;
  let complaint = "";
  let spoken;

  function complain(problem) {
    complaint = sentence(problem.message);
    draw();
  }
  const post = (action, options) =>
    insist(`games/${id}/${action}`, { ...options, signal }, complain);
  const attempt = (action) => async (event) => {
    event.preventDefault();
    try {
      await action();
      complaint = "";
      draw();
    } catch (problem) {
      complain(problem);
    }
  };

  const game = new LiveGame(id, signal, {
    changed: draw,
    refused: complain,
    moved({ move, mover, gained }) {
      complaint = "";
      const { state } = game;
      const boxes = gained
        ? `, closing ${countOf(gained, "box", "boxes")}. Score ${state.scores.join(" to ")}`
        : "";
      announce(
        `${namesIn(state, savedGame(id).tokens)[mover - 1]} played ${moveName(move)}${boxes}.`,
      );
      spoken = null;
    },
  });

  function draw() {
    if (signal.aborted) return;
    const { state, pending, offline } = game;
    setText(
      parts.notice,
      offline ? OFFLINE + (pending ? " Your move will be sent." : "") : complaint,
    );
    if (!state) return;
    const { tokens, invitation } = savedGame(id);
    const isSeated = Object.keys(tokens).length > 0;
    const hasFreeSeat = !state.is_over && !state.players.every((player) => player.joined);
    const mayJoin = Boolean(invite) && !isSeated && hasFreeSeat;
    // An invitation's secret is of no more use, and the address is then the one to share.
    if (invite && !mayJoin) {
      invite = null;
      history.replaceState(null, "", `#game=${id}`);
    }

    const status = mayJoin ? "You are invited to play" : statusOf(state, tokens);
    if (status !== spoken) announce((spoken = status));
    setTitle(status);
    parts.title.textContent = describeBoard(state);
    parts.status.textContent = status;
    parts.detail.textContent = detailOf(state, tokens, isSeated || mayJoin);
    showScores(parts.scoreboard, state, namesIn(state, tokens), state);

    parts.join.hidden = !mayJoin;
    parts.invitation.hidden = !(hasFreeSeat && invitation);
    parts.link.value = invitation ?? "";
    parts.afterwards.hidden = !state.is_over;
    parts.rematch.hidden = !isSeated;
    parts.rematch.textContent = !state.rematch
      ? "Rematch"
      : savedGame(state.rematch).state
        ? "Go to the rematch"
        : "Accept the rematch";
    parts.next.hidden = isSeated || !state.rematch;
    parts.next.href = `#game=${state.rematch}`;
    parts.resign.hidden = parts.keys.hidden = !isSeated || hasFreeSeat || state.is_over;

    board ??= new Board(parts.board, state, (move) => game.play(move));
    const mayMove = !state.is_over && !hasFreeSeat && !pending && state.player in tokens;
    board.show({
      played: state.moves.map((move, index) => ({ move, mover: state.movers[index] })),
      owners: state.owners,
      winningLine: state.winning_line,
      winner: state.winner,
      picker: mayMove ? state.player : null,
      pending,
    });
  }

  async function join() {
    const { joining } = savedGame(id);
    saveSeat(await post("join", joining));
    saveGame(id, { joining: null });
    if (game.state) saveSummary(game.state);
  }

  parts.join.elements.name.value = recall("name") ?? "";
  parts.join.onsubmit = attempt(async () => {
    const name = parts.join.elements.name.value.trim();
    remember("name", name);
    // Kept before it is sent, so that a lost answer does not lose the seat.
    saveGame(id, {
      joining: {
        json: { invite, name: name || null },
        key: savedGame(id).joining?.key ?? randomKey(),
      },
    });
    await join();
    parts.status.focus();
  });
  if (savedGame(id).joining)
    join().then(draw, () => signal.aborted || saveGame(id, { joining: null }));

  parts.rematch.onclick = attempt(async () => {
    let seat;
    for (const token of Object.values(savedGame(id).tokens))
      saveSeat((seat = await post("rematch", { token })));
    location.hash = `game=${seat.id}`;
  });
  parts.resign.onclick = () => {
    parts.confirm.returnValue = "";
    parts.confirm.showModal();
  };
  parts.confirm.onclose = attempt(async () => {
    if (!parts.confirm.returnValue) return;
    const { tokens } = savedGame(id);
    game.accept(await post("resign", { token: tokens[onlySeat(tokens) ?? game.state.player] }));
    parts.status.focus();
  });
  parts.review.href = `#review=${id}`;
  parts.link.onfocus = () => parts.link.select();
  parts.copyInvitation.onclick = () => copyLink(parts.copyInvitation, parts.link.value);
  parts.share.onclick = () => copyLink(parts.share, new URL(`#game=${id}`, location).href);

  try {
    await game.follow();
  } catch (problem) {
    showFailure("This game cannot be opened", sentence(problem.message));
  }
}

function detailOf(state, tokens, isPlayer) {
  const notes = isPlayer ? [] : ["You are watching."];
  if (state.decided_at !== null && state.decided_at < state.ply + Number(!state.is_over)) {
    const leader = namesIn(state, tokens)[Number(state.scores[1] > state.scores[0])];
    notes.push(
      `Decided at move ${state.decided_at}${state.is_over ? "" : `: ${leader} cannot be caught`}.`,
    );
  } else if (state.ply) {
    notes.push(`Move ${state.ply}: ${moveName(state.moves.at(-1))}.`);
  }
  return notes.join(" ");
}
