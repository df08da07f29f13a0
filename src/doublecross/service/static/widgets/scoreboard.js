import { classes, fill, html } from "./dom.js";

function presence(isConnected) {
  if (typeof isConnected !== "boolean") return null;
  const title = isConnected ? "Connected" : "Not connected";
  const kind = classes({ presence: true, connected: isConnected });
  return html("span", { class: kind, role: "img", "aria-label": title, title });
}

/** `clocks` are elements to show under the names, and `connected` says who is there, if known. */
export function showScores(
  element,
  { names, marks, clocks, connected = [] },
  { scores, player, is_over },
) {
  const seat = (number) =>
    html(
      "div",
      {
        class: classes({
          seat: true,
          timed: clocks,
          [`player-${number}`]: true,
          "to-move": !is_over && player === number,
        }),
      },
      html("span", { class: "letter" }, marks[number - 1]),
      html("bdi", { title: names[number - 1] }, names[number - 1]),
      presence(connected[number - 1]),
      clocks?.[number - 1] ?? null,
      scores && html("span", { class: "score" }, scores[number - 1]),
    );
  fill(element, [names, marks, connected, scores, player, is_over], () => [seat(1), seat(2)]);
}
