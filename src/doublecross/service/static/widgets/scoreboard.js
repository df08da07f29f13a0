import { classes, html } from "./dom.js";
import { letterOf } from "../words/names.js";

export function showScores(element, board, names, { scores, player, is_over }) {
  const seat = (number) =>
    html(
      "div",
      {
        class: classes({
          seat: true,
          [`player-${number}`]: true,
          "to-move": !is_over && player === number,
        }),
      },
      html("span", { class: "letter" }, letterOf(board, number)),
      html("bdi", { title: names[number - 1] }, names[number - 1]),
      scores && html("span", { class: "score" }, scores[number - 1]),
    );
  element.replaceChildren(seat(1), seat(2));
}
