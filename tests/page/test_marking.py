from playwright.sync_api import expect

MARKED_BOARD = """async (marked) => {
    const {Board} = await import("/page/board/board.js");
    const board = new Board(document.querySelector("main"), {game: "boxes", rows: 3, cols: 4});
    board.show({played: [], owners: [], marks: ["A", "B"], marked});
}"""
DASHES = "rects => rects.map((rect) => getComputedStyle(rect).strokeDasharray)"


def test_marked_groups_differ_by_more_than_colour(visit):
    page = visit("#open").page
    groups = [
        {"boxes": [[0, 0]], "label": 1, "words": "A chain"},
        {"boxes": [[1, 2]], "label": 2},
        {"moves": [[0, 1, 0, 2]]},
    ]
    page.evaluate(MARKED_BOARD, groups)
    expect(page.locator(".marking")).to_have_text(["1", "2", ""])
    expect(page.get_by_label("A chain: b2")).to_be_visible()
    assert len(set(page.locator(".marking rect").evaluate_all(DASHES))) == 3
