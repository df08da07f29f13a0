"""Which reviews are shared and kept."""

import asyncio
import json

import pytest

from doublecross.service.analysis.kept_reviews import KeptReviews
from doublecross.service.problems import ProblemError
from doublecross.service.worker_pool import Ticket


def summary(solved):
    return json.dumps({"accuracy": [{"moves": 5, "solved": solved}]})


def review(reviews, source, ticket, last, shortened_to=None):
    async def search():
        ticket.seconds = shortened_to or ticket.seconds
        yield "verdict"
        if isinstance(last, Exception):
            raise last
        yield last

    async def read():
        return "".join([line async for line in reviews.share(source, ticket, search())])

    return asyncio.run(read())


def test_a_kept_review_never_stands_in_for_a_longer_search_unless_it_solved_everything():
    reviews = KeptReviews()
    text = review(reviews, "game", Ticket(seconds=8), summary(3))
    review(reviews, "game", Ticket(seconds=1), summary(2))
    assert [reviews.find("game", seconds) for seconds in (1, 8, 25)] == [text, text, None]
    text = review(reviews, "game", Ticket(seconds=1), summary(5))
    assert (reviews.find("game", 25), reviews.find("another", 1)) == (text, None)


def test_a_shortened_review_stands_in_for_a_whole_one_only_on_request():
    reviews = KeptReviews()
    text = review(reviews, "game", Ticket(seconds=8), summary(3), shortened_to=1)
    assert reviews.find("game", 8) is None
    assert [reviews.find("game", asked, may_be_shortened=True) for asked in (8, 25)] == [text, None]


def test_a_review_that_was_cut_short_is_not_kept():
    reviews = KeptReviews()
    review(reviews, "game", Ticket(seconds=8, is_preempted=True), summary(3))
    with pytest.raises(ProblemError):
        review(reviews, "game", Ticket(seconds=8), ProblemError("engine_busy", "it died"))
    assert reviews.find("game", 1) is None


def test_the_review_that_was_used_longest_ago_makes_room():
    reviews = KeptReviews(most_bytes=2 * len(f"averdict{summary(5)}"))
    for source in "abc":
        review(reviews, source, Ticket(seconds=1), summary(5))
        reviews.find("a", 1)
    assert [source for source in "abc" if reviews.find(source, 1)] == ["a", "c"]


@pytest.mark.parametrize("stays", [True, False])
def test_a_shared_search_goes_on_until_its_last_reader_leaves(stays):
    async def scenario():
        reviews, may_end, has_ended, searches = KeptReviews(), asyncio.Event(), asyncio.Event(), []

        async def search():
            searches.append("begun")
            try:
                yield "verdict"
                await may_end.wait()
                yield summary(5)
            finally:
                has_ended.set()

        first, second = (reviews.share("game", Ticket(seconds=8), search()) for _ in range(2))
        assert [await anext(first), await anext(second)] == ["verdict"] * 2
        await first.aclose()
        if stays:
            may_end.set()
            assert [line async for line in second] == [summary(5)]
        await second.aclose()
        await has_ended.wait()
        assert searches == ["begun"]

    asyncio.run(scenario())
