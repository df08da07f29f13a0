// The screen that steps through a game, with what the engine finds in each position.

import { notesFor } from "../../board/notes.js";
import { showTable } from "../../board/table.js";
import { addressOf } from "../../state/address.js";
import { render, state } from "../../state/store.js";
import { Explorer } from "../../study/explorer.js";
import { studyAt } from "../../study/source.js";
import { announce, setText } from "../../widgets/dom.js";
import { showTree } from "../../widgets/tree.js";
import {
  describeDoubt,
  describeEstimate,
  describeMove,
  describePosition,
  describeResignation,
  describeValue,
} from "../../words/commentary.js";
import { showAssumed } from "./assumed.js";
import { showReview } from "./review.js";
import { offerCopies } from "./sharing.js";

export async function showAnalysis(signal) {
  const study = await studyAt(state.place, signal);
  const explorer = new Explorer(study, signal);
  const { parts, show } = showTable("analysis", "Analysis", study, (move) => explorer.play(move));
  const warnings = state.kept.warnings ?? [];
  parts.notice.textContent = warnings.map((warning) => `Warning: ${warning}.`).join("\n");
  for (const item of parts.root.querySelectorAll("[data-game]"))
    item.hidden = item.dataset.game !== study.replay.game;

  bindControls(parts, explorer, signal);
  showAssumed(parts, study, signal);
  offerCopies(parts, study, explorer, signal);

  let spoken;
  render(() => {
    const [{ found }, { mistake }, { steps, pending }] = [state.screen, explorer, explorer.path];
    const standing = show(steps, {
      pending,
      chains: found.chains,
      noteOn: steps.at(-1)?.is_over || pending.length ? null : notesFor(found, mistake),
      pointed: mistake && { move: mistake.best_move, kind: "instead" },
    });
    drawPosition(parts, study, standing, found);
    drawLine(parts, study, explorer, standing);
    const news = (found.searching ? parts.comment : parts.value).textContent;
    if (news !== spoken) announce((spoken = news));
  }, signal);
  showReview(parts, study, explorer, signal);
}

function bindControls(parts, explorer, signal) {
  const steps = {
    Home: () => explorer.goTo(0),
    ArrowLeft: () => explorer.back(),
    ArrowRight: () => explorer.forward(),
    End: () => explorer.goTo(Infinity),
  };
  [parts.first.onclick, parts.previous.onclick, parts.following.onclick, parts.last.onclick] =
    Object.values(steps);
  function step(event) {
    if (!(event.key in steps) || event.defaultPrevented || event.altKey || event.metaKey) return;
    if (event.target.closest("input, select, textarea")) return;
    event.preventDefault();
    steps[event.key]();
  }
  addEventListener("keydown", step, { signal });
  parts.back.onclick = () => explorer.goTo(explorer.ply);
  parts.prune.onclick = () => explorer.deleteLine();
}

function drawPosition(parts, study, standing, found) {
  const [value, detail] = [
    describeValue(study, standing, found),
    describePosition(standing, found),
  ];
  const resignation = describeResignation(study, standing);
  setText(parts.value, resignation || value);
  setText(parts.detail, resignation ? `Had it gone on, ${value}. ${detail}` : detail);
  setText(parts.estimate, describeEstimate(study, standing, found));
  const code = standing.code ?? found.code;
  parts.edit.hidden = !code;
  parts.playOut.hidden = !code || standing.is_over;
  parts.playOut.href = addressOf({ start: code });
  parts.edit.href = addressOf({ setup: code });
}

function drawLine(parts, study, explorer, standing) {
  const { ply, line, tried, verdict } = explorer;
  const { length } = study.replay.moves;
  setText(parts.ply, line.length ? `Move ${ply} + ${line.length}` : `Move ${ply} of ${length}`);
  const inGame = () => (ply ? describeMove(study, standing, verdict) : "The starting position.");
  setText(parts.comment, line.length ? `Trying ${line.join(" ")} after move ${ply}.` : inGame());
  setText(parts.doubt, describeDoubt(verdict));
  parts.trying.hidden = !line.length;
  parts.lines.hidden = !tried.length;
  showTree(parts.tree, tried, { ply, line }, (...place) => explorer.goTo(...place));
}
