// What is waiting or has gone wrong. It floats over every screen, so it never moves a board.

import { cancel, waiting } from "../games/outbox.js";
import { notify, render, state } from "../state/store.js";
import { fill, html, partsOf, setText } from "../widgets/dom.js";
import { capitalised } from "../words/names.js";
import { describeErrand, describeTrouble } from "../words/problems.js";

export function showTray() {
  const parts = partsOf(document.getElementById("tray"));
  parts.dismiss.onclick = () => notify("");
  render(() => {
    const [errands, [trouble]] = [waiting(), state.troubles.values()];
    setText(parts.trouble, trouble ? describeTrouble(trouble) : "");
    setText(parts.alert, state.notice);
    parts.dismiss.hidden = !state.notice;
    fill(parts.outbox, errands, () => errands.map(row));
  });
}

function row(errand) {
  const what = describeErrand(errand);
  return html(
    "li",
    {},
    html("a", { href: `#game=${errand.game}` }, `${capitalised(what)} will be sent.`),
    html(
      "button",
      { "data-key": errand.key, "aria-label": `Cancel ${what}`, click: () => cancel(errand) },
      "Cancel",
    ),
  );
}
