// Links to an analysis, and files of it.

import { send } from "../../net/api.js";
import { linkTo } from "../../state/address.js";
import { notify, state } from "../../state/store.js";
import { copy, download } from "../../widgets/saving.js";
import { describeProblem } from "../../words/problems.js";

const save = (name, record) => download(name, new Blob([JSON.stringify(record), "\n"]));

export function offerCopies(parts, study, explorer, signal) {
  parts.share.onclick = () => copy(parts.share, linkTo(state.place));
  parts.record.onclick = () => save("doublecross-game.json", study.original);
  // Nobody played a tried line, so it goes under nobody's name.
  const nobodys = { players: undefined, event: undefined, date: undefined };
  parts.saveLine.onclick = () => save("doublecross-line.json", { ...explorer.record, ...nobodys });
  parts.picture.onclick = () =>
    send("analysis/svg", { json: { record: explorer.record }, signal })
      .then(async (response) => download("doublecross-position.svg", await response.blob()))
      .catch((problem) => signal.aborted || notify(describeProblem(problem)));
}
