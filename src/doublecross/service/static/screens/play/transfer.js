// @ts-check
// The private link that moves a seat to another device. It holds the seat's token, which the other
// device trades for a new one. So the link works once, and this browser then loses the seat.

import { post } from "../../games/outbox.js";
import { savedGame } from "../../games/seats.js";
import { amend, asField, linkTo, listIn } from "../../state/address.js";
import { render, state } from "../../state/store.js";
import { choose } from "../../widgets/dialog.js";
import { html } from "../../widgets/dom.js";
import { copy } from "../../widgets/saving.js";

/** @param {string} id */
function showLink(id) {
  const link = linkTo({ game: id, seat: asField(Object.values(savedGame(id).tokens)) });
  const button = html("button", { type: "button", class: "primary" }, "Copy the private link");
  button.onclick = () => copy(button, link);
  const box = html("input", { readonly: "", value: link, focus: () => box.select() });
  const warning =
    "Open this link on your other device. Keep it to yourself: whoever uses it takes your seat, and this browser then only watches.";
  choose(
    "Play on another device",
    { "": "Close" },
    html("p", {}, warning),
    html("label", {}, "Private link", box),
    button,
  );
}

/**
 * @param {Record<string, HTMLElement>} parts
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function showTransfer(parts, id, signal) {
  const linked = () => {
    const own = Object.values(savedGame(id).tokens);
    const { seat } = /** @type {{ seat?: string }} */ (state.place);
    // A chat program may have taken the punctuation after a link for a part of it.
    const tokens = listIn(seat?.replace(/[^\w.-]/g, "")).filter(Boolean);
    return tokens.filter((/** @type {string} */ token) => !own.includes(token));
  };
  parts.transfer.onclick = () => showLink(id);
  // It takes a press, so that a program which previews the link does not take the seat.
  parts.claim.onclick = () => {
    for (const token of linked()) post({ kind: "transfer", game: id, token });
    amend({ seat: null });
    parts.status.focus({ preventScroll: true });
  };
  render(() => {
    parts.claiming.hidden = !linked().length;
  }, signal);
}
