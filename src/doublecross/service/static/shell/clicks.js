// Ignores the second click of a double click or tap if the first one put another control under the
// pointer. On a `data-once` button, it is ignored if it comes too soon to be a second decision.

const DOUBLE_CLICK = { milliseconds: 500, pixels: 24 };
const QUICKEST_REPEAT = 220;
const CONTROLS = "a, button, label, summary, [role=button]";

export function guardAgainstDoubleClicks() {
  let first = null;

  function isStray({ timeStamp, clientX, clientY }) {
    if (!first?.control || timeStamp - first.time > DOUBLE_CLICK.milliseconds) return false;
    if (Math.hypot(clientX - first.x, clientY - first.y) > DOUBLE_CLICK.pixels) return false;
    const isStillThere = first.control.contains(document.elementFromPoint(first.x, first.y));
    const isHasty = "once" in first.control.dataset && timeStamp - first.time < QUICKEST_REPEAT;
    return !isStillThere || isHasty;
  }

  function check(event) {
    const { target, timeStamp: time, clientX: x, clientY: y, detail } = event;
    // Neither a key nor a label's own click on its field comes from the pointer.
    if (!detail || target.matches("label > input")) return;
    if (isStray(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else first = { control: target.closest(CONTROLS), time, x, y };
  }
  addEventListener("click", check, true);
}
