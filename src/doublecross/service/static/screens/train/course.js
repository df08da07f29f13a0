// @ts-check
// The course for someone who has never played: its list of lessons, and each of them.

import { Problem } from "../../net/api.js";
import { question } from "../../net/questions.js";
import { addressOf } from "../../state/address.js";
import { isDone, saveDone } from "../../state/progress.js";
import { render, state } from "../../state/store.js";
import { fill, html, setText, showScreen } from "../../widgets/dom.js";
import { showLesson } from "./lesson.js";

/** @import { CourseLesson } from "payloads" */

/** @param {AbortSignal} signal */
export async function showCourse(signal) {
  /** @type {CourseLesson[]} */
  const lessons = await question("course", { signal });
  /** @type {{course?: string}} */
  const { course: id } = state.place;
  if (!id) return showList(lessons, signal);

  const index = lessons.findIndex((lesson) => lesson.id === id);
  if (index < 0) throw new Problem(404, { detail: "the course has no such lesson" });
  const [{ title, record }, next] = [lessons[index], lessons.at(index + 1)];
  // Each game ends at the list, which says where to go on.
  const goesOn = next && next.record.game === record.game && next.record.rules === record.rules;
  const onward = goesOn
    ? { place: { course: next.id }, label: "Next lesson" }
    : { place: { course: "" }, label: "Finish" };
  const up = { place: { course: "" }, label: `${index + 1} of ${lessons.length}` };
  const onDone = () => saveDone(id);
  return showLesson({ path: `course/${id}`, record, heading: title, up, onward, onDone }, signal);
}

/**
 * @param {CourseLesson[]} lessons
 * @param {AbortSignal} signal
 */
function showList(lessons, signal) {
  const parts = showScreen("course", "Learn");
  const main = lessons.filter(({ record }) => record.rules === lessons[0].record.rules);
  render(() => {
    const done = lessons.map(({ id }) => isDone(id));
    const next = main.find(({ id }) => !isDone(id));
    parts.onward.hidden = !next;
    parts.finished.hidden = Boolean(next);
    parts.onward.href = addressOf({ course: next?.id });
    setText(parts.onward, done.includes(true) ? `Continue: ${next?.title}` : "Begin");
    const headings = [...new Set(lessons.map(({ part }) => part))];
    fill(parts.parts, done, () => headings.map((heading) => partCard(heading, lessons)));
  }, signal);
}

/**
 * @param {string} heading
 * @param {CourseLesson[]} lessons
 */
function partCard(heading, lessons) {
  /** @type {(lesson: CourseLesson, index: number) => Element | null} */
  const item = ({ id, title, part }, index) =>
    part === heading
      ? html(
          "li",
          {},
          html(
            "a",
            { href: addressOf({ course: id }), class: isDone(id) ? "solved" : null },
            html("span", { class: "number" }, index + 1),
            title,
            isDone(id) ? html("span", { class: "tick" }, "✓ Done") : null,
          ),
        )
      : null;
  const list = html("ol", { class: "lessons" }, ...lessons.map(item));
  return html("section", { class: "card stack" }, html("h2", {}, heading), list);
}
