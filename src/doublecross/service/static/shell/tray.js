// What is waiting or has gone wrong. It floats over every screen, so it never moves a board.

import { cancel, waiting } from "../games/outbox.js";
import { notify, render, state } from "../state/store.js";
import { fill, html, partsOf, setText } from "../widgets/dom.js";
import { capitalised } from "../words/names.js";
import { describeAction, describeTrouble } from "../words/problems.js";

export function showTray() {
  const parts = partsOf(document.getElementById("tray"));
  parts.dismiss.onclick = () => notify("");
  render(() => {
    const [actions, [trouble]] = [waiting(), state.troubles.values()];
    setText(parts.trouble, trouble ? describeTrouble(trouble) : "");
    setText(parts.alert, state.notice);
    parts.dismiss.hidden = !state.notice;
    fill(parts.outbox, actions, () => actions.map(row));
  });
}

function row(action) {
  const what = describeAction(action);
  const fate = action.isUnsent ? "will be sent" : "is on its way";
  return html(
    "li",
    {},
    html("a", { href: `#game=${action.game}` }, `${capitalised(what)} ${fate}.`),
    action.isUnsent
      ? html(
          "button",
          { "data-key": action.key, "aria-label": `Cancel ${what}`, click: () => cancel(action) },
          "Cancel",
        )
      : null,
  );
}
