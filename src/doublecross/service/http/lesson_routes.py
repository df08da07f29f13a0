"""The routes of the course, and of the lessons that introduce the themes of puzzles."""

from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import Field

from doublecross.puzzles.lessons.model import Lesson, course_lessons, introductions
from doublecross.puzzles.themes import Theme
from doublecross.service import lessons
from doublecross.service.http.analysis_jobs import one_answer
from doublecross.service.http.bodies import AnyMove, StrictBody
from doublecross.service.http.problems import PROBLEMS
from doublecross.service.puzzles import ATTEMPT_SECONDS

_MOST_MOVES = 100  # More than any lesson's board has sticks.

router = APIRouter(prefix="/api", responses=PROBLEMS)


class LessonAttempt(StrictBody):
    moves: list[AnyMove] = Field(
        max_length=_MOST_MOVES,
        description="Every move since the start, by both sides. Send none for the first step.",
    )


@router.get("/course")
async def course() -> list[lessons.CourseLesson]:
    """The lessons for someone who has never played, in the order to take them."""
    return lessons.course()


@router.post("/course/{lesson}", response_model=lessons.LessonProgress)
async def lesson_attempt(lesson: str, body: LessonAttempt, request: Request) -> Response:
    """Judge the moves made in a lesson, reply to them, and say what to do next."""
    if lesson not in course_lessons():
        raise HTTPException(404, "the course has no such lesson")
    return await _judged(course_lessons()[lesson], body, request)


@router.post("/puzzles/themes/{theme}", response_model=lessons.LessonProgress)
async def introduction_attempt(theme: Theme, body: LessonAttempt, request: Request) -> Response:
    """The same for the lesson that introduces a theme. It is played on the theme's `example`."""
    return await _judged(introductions()[theme], body, request)


async def _judged(lesson: Lesson, body: LessonAttempt, request: Request) -> Response:
    return await one_answer(request, partial(lessons.attempt, lesson, body.moves), ATTEMPT_SECONDS)
