"""The kit as poppler and qpdf read it, and the workbook after LibreOffice has saved it."""

import collections
import re
import subprocess
from pathlib import Path

import brownopoly
import numpy
import pytest
from brownopoly import load

EXAMPLES = Path(__file__).parents[2] / "examples"
NOT_RULES = {"endgame", "faulty", "saver", "table", "ur-table"}
FILES = [it for it in sorted(EXAMPLES.glob("*.toml")) if it.stem not in NOT_RULES]
GAMES = [*brownopoly.presets(), *FILES, EXAMPLES / "lagoon" / "game.toml"]
POINTS_PER_MM = 72 / 25.4
Word = collections.namedtuple("Word", "text left top right bottom")


def run(*line):
    return subprocess.run(list(map(str, line)), capture_output=True, check=True).stdout


def pages_of(kit, name):
    part = next(it for it in kit.parts if it.name == name)
    return range(part.first_page, part.first_page + part.pages)


def text(pdf, pages):
    """In the order of drawing, and without the spaces that a line break would change."""
    found = run("pdftotext", "-raw", "-f", pages[0], "-l", pages[-1], pdf, "-").decode()
    return squeezed(found)


def squeezed(words):
    return "".join(words.split())


def words(pdf, page):
    """With their boxes in millimetres."""
    found = run("pdftotext", "-bbox", "-f", page, "-l", page, pdf, "-").decode()
    boxes = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', found)
    return [Word(it[4], *(float(side) / POINTS_PER_MM for side in it[:4])) for it in boxes]


def pixels(pdf, page):
    """The page in grey, with four pixels to the millimetre."""
    found = run("pdftoppm", "-gray", "-r", 101.6, "-f", page, "-l", page, pdf)
    _, size, _, data = found.split(b"\n", 3)
    return numpy.frombuffer(data, numpy.uint8).reshape(*map(int, size.split()[::-1]))


@pytest.mark.parametrize("game", GAMES, ids=lambda it: Path(it).stem)
def test_a_kit_is_sound_and_has_every_square_card_and_amount(game, tmp_path):
    rules, pdf = load(game), tmp_path / "kit.pdf"
    kit, written = rules.print(pdf), rules.to_dict()
    run("qpdf", "--check", pdf)
    assert int(run("qpdf", "--show-npages", pdf)) == kit.pages == sum(it.pages for it in kit.parts)
    assert all(it.first_page % 2 == 1 for it in kit.parts if it.two_sided)
    sheet, small_board = text(pdf, pages_of(kit, "rules")[1:]), text(pdf, [1])
    for square in written["squares"]:
        assert squeezed(square.get("name", "")) in sheet
        assert squeezed(square.get("name", "")) in small_board

    if deeds := [it for it in written["squares"] if "price" in it]:
        fronts = "".join(text(pdf, [page]) for page in pages_of(kit, "deeds")[::2])
        sign = re.escape(squeezed(written.get("currency", "$")))
        for deed in deeds:
            own = re.search(f"{re.escape(squeezed(deed['name']))}Square.*?(?=Square|$)", fronts)
            shown = {it.replace(",", "") for it in re.findall(rf"{sign}([\d,]+)", own[0])}
            rents = deed.get("rents", [])
            assert {str(it) for it in [deed["price"], *rents[:4], *rents[-1:]]} <= shown

    copies = collections.Counter()
    for name, deck in written.get("decks", {}).items():
        for card in deck["cards"]:
            copies[name.replace("_", " ").capitalize(), card.get("text", "")] += card.get(
                "copies", 1
            )
    if copies:
        fronts = "".join(text(pdf, [page]) for page in pages_of(kit, "cards")[::2])
        for (name, title), count in copies.items():
            heading = rf"{re.escape(squeezed(name))}(,\d+of\d+)?"
            if title:
                found = re.findall(f"{heading}{re.escape(squeezed(title))}[A-Z]", fronts)
                assert len(found) >= count, title
        backs = "".join(text(pdf, [page]) for page in pages_of(kit, "cards")[1::2])
        assert backs.count(squeezed(rules.name)) - backs.count("Character") == copies.total()


@pytest.mark.parametrize(("paper", "width"), [("a4", 210), ("letter", 215.9), ("a3", 297)])
@pytest.mark.parametrize("bleed", [False, True])
def test_each_back_lies_behind_its_own_front(paper, width, bleed, tmp_path):
    squares = [{"name": f"Q{at}", "group": "red", "price": 60, "rents": [2]} for at in range(23)]
    rules = load({"dice": "2d6", "money": {"start": 500}, "squares": squares})
    pdf, seen = tmp_path / "kit.pdf", []
    kit = rules.print(pdf, paper=paper, bleed=bleed, parts="deeds")
    for page in range(1, kit.pages, 2):
        front, back = (pixels(pdf, side) < 250 for side in (page, page + 1))
        behind = {it.text: it for it in words(pdf, page + 1)}
        for name in (it for it in words(pdf, page) if re.fullmatch(r"Q\d+", it.text)):
            other = behind[name.text]
            across = (name.left + name.right) / 2 - (width - (other.left + other.right) / 2)
            down = (name.top + name.bottom - other.top - other.bottom) / 2
            # Both names are centred, and they stand 21.8 and 43.5 mm from the top of the card.
            assert sorted([abs(across), abs(down)]) == pytest.approx([0, 21.7], abs=0.2)
            seen.append(name.text)
        # The colour of the backs, mirrored, covers the fronts' and no more.
        rows, columns = numpy.nonzero(back[: -4 * 11, ::-1])
        top, bottom, left, right = rows.min(), rows.max(), columns.min(), columns.max()
        assert front[top + 2, left + 2 : right - 2].mean() > 0.99
        assert front[top + 2 : bottom - 2, left + 2].mean() > 0.99
        assert front[top - 3, left:right].mean() < 0.05
        assert front[top:bottom, left - 3].mean() < 0.05
        sides = [(right - left) / 4, (bottom - top) / 4]
        cell = [side + 6 * bleed for side in (63, 88)]
        assert all(any(min(it % one, -it % one) < 0.6 for one in cell) for it in sides)
    assert seen and sorted(seen) == sorted(it["name"] for it in squares)


def test_the_sheets_of_a_board_join_and_keep_to_the_margins(tmp_path):
    pdf = tmp_path / "kit.pdf"
    kit = load("classic").print(pdf)
    for page in range(1, kit.pages + 1):
        sheet = pixels(pdf, page).copy()
        sheet[27:-27, 27:-27] = 255
        assert sheet.min() == 255, page
    # Three columns of 173.3 mm and two rows of 255 mm, less their overlaps, make 500 by 500.
    tiles = [pixels(pdf, page)[84:1104, 74:766].astype(int) for page in pages_of(kit, "board")]
    assert len(tiles) == 6
    for one, other in [(0, 1), (1, 2), (3, 4), (4, 5)]:
        assert abs(tiles[one][:, -39:] - tiles[other][:, :39]).mean() < 4
    for one in range(3):
        assert abs(tiles[one][-40:] - tiles[one + 3][:40]).mean() < 4
    assert abs(tiles[0][:, -39:] - tiles[2][:, :39]).mean() > 6


def test_long_names_are_whole_and_do_not_touch(tmp_path):
    parts = ["Donaudampfschifffahrtsgesellschaft", "Достопримечательность", "Ηρακλειώτισσα", "Way"]
    names = [" ".join(parts[at % 3 :]) + f" {at}" for at in range(120)]
    squares = [{"name": it, "group": "red", "price": 60, "rents": [2]} for it in names]
    pdf = tmp_path / "kit.pdf"
    kit = load({"dice": "2d6", "money": {"start": 500}, "squares": squares}).print(
        pdf, parts="board,deeds"
    )
    for part in ("board", "deeds"):
        found = text(pdf, pages_of(kit, part))
        assert all(squeezed(name) in found for name in names)
    for page in [*pages_of(kit, "board"), 1, 2]:
        boxes = numpy.array([it[1:] for it in words(pdf, page)])
        # A font's box is a little taller than its line.
        boxes += 0.12 * (boxes[:, 2:] - boxes[:, :2]).min(axis=1, keepdims=True) * [1, 1, -1, -1]
        meets = (boxes[:, None, :2] < boxes[:, 2:]) & (boxes[:, :2] < boxes[:, None, 2:])
        assert meets.all(axis=2).sum() == len(boxes), page


def test_another_script_takes_a_font(tmp_path):
    rules, pdf = load("goose").changed(name="東京の旅"), tmp_path / "kit.pdf"
    with pytest.raises(brownopoly.InputError, match=r"東 \(U\+6771\)"):
        rules.print(pdf)
    assert not pdf.exists()
    rules.print(pdf, font=run("fc-match", "-f", "%{file}", "Noto Sans CJK JP").decode())
    assert "東京の旅" in text(pdf, [1])


@pytest.mark.parametrize("ending", ["xlsx", pytest.param("ods", marks=pytest.mark.long)])
def test_every_game_goes_through_libreoffice_unchanged(ending, tmp_path):
    names = ["=1+1", "+1", "@x", "'a", '"b"', " c", "d  e", "f\ng", "12", "1/2", "TRUE", "_x0041_"]
    odd = {"name": "#N/A", "dice": "1d6", "squares": [{"name": it} for it in names]}
    games = [load(it) for it in [*GAMES, odd]]
    for at, rules in enumerate(games):
        rules.export("sheet", tmp_path / f"{at}.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    saving = ["--headless", "--convert-to", ending, "--outdir", tmp_path / "again"]
    run("soffice", profile, *saving, *tmp_path.glob("*.xlsx"))
    for at, rules in enumerate(games):
        again = brownopoly.import_board(tmp_path / "again" / f"{at}.{ending}")
        assert again.to_dict() == rules.to_dict()
