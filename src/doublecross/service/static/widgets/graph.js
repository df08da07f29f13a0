// The value graph that the service draws, with a cursor and a click that moves it.

import { svg } from "./dom.js";

const built = (node) =>
  typeof node === "string" ? node : svg(node.tag, node.attributes, ...node.children.map(built));

export class Graph {
  #frame;
  #picture;
  #source;
  #cursor = svg("line", { class: "cursor" });

  constructor(frame, onPick) {
    this.#frame = frame;
    frame.onclick = ({ clientX, clientY }) => {
      if (!this.#picture) return;
      const toPicture = this.#picture.getScreenCTM().inverse();
      const { x } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
      onPick(Math.round((x - this.#measure("start")) / this.#measure("step")));
    };
  }

  show(picture, ply) {
    if (!picture) return;
    if (picture !== this.#source) {
      this.#source = picture;
      this.#picture = built(picture);
      this.#picture.insertBefore(this.#cursor, this.#picture.querySelector(".slip"));
      this.#cursor.setAttribute("y2", this.#measure("height"));
      this.#frame.replaceChildren(this.#picture);
    }
    const x = this.#measure("start") + ply * this.#measure("step");
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, x);
  }

  #measure(name) {
    return Number(this.#picture.dataset[name]);
  }
}
