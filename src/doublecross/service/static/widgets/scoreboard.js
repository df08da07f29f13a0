import { classes, fill, html } from "./dom.js";

export function showScores(element, { names, marks }, { scores, player, is_over }) {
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
      html("span", { class: "letter" }, marks[number - 1]),
      html("bdi", { title: names[number - 1] }, names[number - 1]),
      scores && html("span", { class: "score" }, scores[number - 1]),
    );
  fill(element, [names, marks, scores, player, is_over], () => [seat(1), seat(2)]);
}
