// The screen that steps through a game, with what the engine finds in each position.

import { notesFor } from "../../board/notes.js";
import { showTable } from "../../board/table.js";
import { addressOf } from "../../state/address.js";
import { render, state } from "../../state/store.js";
import { Explorer, isMistake } from "../../study/explorer.js";
import { studyAt } from "../../study/source.js";
import { announce, fill, html, setAvailable, setText } from "../../widgets/dom.js";
import { showEvaluation } from "../../widgets/evaluation.js";
import {
  describeDoubt,
  describeEstimate,
  describeMove,
  describeProof,
  describeResignation,
  describeValue,
} from "../../words/commentary.js";
import { showAssumed } from "./assumed.js";
import { showBestLine, showMistake } from "./lines.js";
import { decidingMarks, structureMarks } from "./marks.js";
import { showReview } from "./review.js";
import { offerCopies } from "./sharing.js";

export async function showAnalysis(signal) {
  const study = await studyAt(state.place, signal);
  const explorer = new Explorer(study, signal);
  const { parts, show } = showTable("analysis", "Analysis", study, (move) => explorer.play(move));
  // Earlier releases kept a file's warnings in the history entry.
  const warnings = state.place.warnings?.split("\n") ?? state.kept.warnings ?? [];
  parts.notice.textContent = warnings.map((warning) => `Warning: ${warning}.`).join("\n");
  for (const item of parts.root.querySelectorAll("[data-game]"))
    item.hidden = item.dataset.game !== study.replay.game;

  bindControls(parts, explorer, signal);
  showAssumed(parts, study, signal);
  offerCopies(parts, study, explorer, signal);

  let spoken;
  render(() => {
    const [{ found }, { mistake, verdict }] = [state.screen, explorer];
    const { steps, pending } = explorer.path;
    const marked = marksOf(explorer, found);
    const standing = show(steps, {
      pending,
      marked,
      chains: marked.length ? [] : found.chains,
      noteOn: steps.at(-1)?.is_over || pending.length ? null : notesFor(found),
      pointed: mistake && mistake === verdict && { move: mistake.best_move, kind: "instead" },
    });
    showEvaluation(parts.evaluation, study, standing, found);
    showBestLine(parts.best, study, explorer);
    showMistake(parts.mistake, study, explorer);
    drawPosition(parts, study, standing, found, explorer);
    drawStructure(parts, explorer, found);
    drawLine(parts, study, explorer, standing);
    const news = (found.searching ? parts.comment : parts.value).textContent;
    if (news !== spoken) announce((spoken = news));
  }, signal);
  showReview(parts, study, explorer, signal);
}

function marksOf({ showsStructure, mistake, guide }, { structure }) {
  if (showsStructure) return structure ? structureMarks(structure) : [];
  return mistake?.reason ? decidingMarks(mistake.reason, Boolean(guide?.isBetter)) : [];
}

function bindControls(parts, explorer, signal) {
  function toMistake(side) {
    const number = explorer.nearestMistakes[side];
    if (number) explorer.goTo(number);
  }
  const steps = {
    Home: () => explorer.goTo(0),
    ArrowLeft: () => explorer.back(),
    ArrowRight: () => explorer.forward(),
    End: () => explorer.goTo(Infinity),
    p: () => toMistake(0),
    n: () => toMistake(1),
  };
  const buttons = ["first", "previous", "following", "last", "previousMistake", "nextMistake"];
  for (const [index, go] of Object.values(steps).entries()) parts[buttons[index]].onclick = go;
  function step(event) {
    if (!(event.key in steps) || event.defaultPrevented || event.altKey || event.metaKey) return;
    if (event.ctrlKey || event.target.closest("input, select, textarea")) return;
    event.preventDefault();
    steps[event.key]();
  }
  addEventListener("keydown", step, { signal });
  parts.explain.onclick = () => explorer.toggleStructure();
  parts.back.onclick = () => explorer.goTo(explorer.guide?.mistake ?? explorer.ply);
  parts.prune.onclick = () => explorer.deleteLine();
}

function drawPosition(parts, study, standing, found, { bestLine }) {
  const [value, detail] = [
    describeValue(study, standing, found),
    describeProof(study, standing, found),
  ];
  const resignation = describeResignation(study, standing);
  setText(parts.value, resignation || value);
  // A proven line says as much as the sentence would.
  const proof = bestLine?.isBest ? "" : detail;
  setText(parts.detail, resignation ? `Had it gone on, ${value}. ${proof}` : proof);
  setText(parts.estimate, describeEstimate(study, standing, found));
  const code = standing.code ?? found.code;
  parts.edit.hidden = !code;
  parts.playOut.hidden = !code || standing.is_over;
  parts.playOut.href = addressOf({ start: code });
  parts.edit.href = addressOf({ setup: code });
}

function drawStructure(parts, { showsStructure }, { structure }) {
  parts.explain.setAttribute("aria-pressed", showsStructure);
  parts.structure.hidden = !showsStructure;
  const sentences = structure?.sentences ?? ["Working it out…"];
  fill(parts.structure, sentences, () => sentences.map((sentence) => html("li", {}, sentence)));
}

function drawLine(parts, study, explorer, standing) {
  const { ply, line, verdict, nearestMistakes } = explorer;
  const { length } = study.replay.moves;
  setText(parts.ply, line.length ? `Move ${ply} + ${line.length}` : `Move ${ply} of ${length}`);
  parts.ply.hidden = !length && !line.length;
  const inGame = () => (ply ? describeMove(study, standing, verdict) : "The starting position.");
  const tried = line.length > 4 ? [line[0], "…", line.at(-1)] : line;
  setText(parts.comment, line.length ? `Trying ${tried.join(" ")} after move ${ply}.` : inGame());
  parts.comment.classList.toggle("faulty", Boolean(verdict && isMistake(verdict)));
  setText(parts.doubt, describeDoubt(verdict));
  parts.trying.hidden = !line.length;
  setAvailable(parts.previousMistake, Boolean(nearestMistakes[0]));
  setAvailable(parts.nextMistake, Boolean(nearestMistakes[1]));
}
