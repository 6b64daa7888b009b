"""Drives reports in headless Chromium. It needs `cargo build` and a `chromium` on the PATH.

With SCREENSHOTS=folder, the layout tests leave their pictures there.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
BINARY = os.environ.get("BROWNOPOLY", ROOT / "target" / "debug" / "brownopoly")
NAMES = [
    "The Extraordinarily Long Promenade of the Northern Harbour",
    "東京スカイツリー前の大通り",
    "Невский проспект",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    "شارع الحمراء",
    "</title><script>throw 1</script><img src=//x>",
    "Go",
]


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture
def visit(browser, tmp_path):
    """Runs a command that ends in a report's path, and opens the report."""
    page, faults, path = browser.new_page(), [], tmp_path / "report.html"
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda it: it.url == path.as_uri() or faults.append(it.url))

    def run(*arguments):
        done = subprocess.run([BINARY, *arguments, path], cwd=ROOT, capture_output=True)
        assert done.returncode < 2, done.stderr
        page.goto(path.as_uri())
        return page

    yield run
    page.close()
    assert faults == []


def awkward_board(folder, size):
    squares = []
    for at in range(size):
        extra = {1: f", group = 'g{at % 5}'", 5: ", draw = 'd'"}.get(at % 6, "")
        squares.append(f"{{ name = {json.dumps(NAMES[at % 7], ensure_ascii=False)}{extra} }}")
    path = folder / "board.toml"
    path.write_text(
        f"name = '{NAMES[0]} {NAMES[1]} {NAMES[5]}'\ndice = '2d4'\n"
        f"squares = [{', '.join(squares)}]\njail.square = 2\n"
        f"decks.d.cards = [{{ go_to_jail = true }}, {{ move_by = -1 }}, {{ copies = {size} }}]",
        encoding="utf-8",
    )
    return str(path)


def jail_row(page):
    return page.locator(".view:visible tr", has_text="Jail").first.inner_text()


def test_the_switches_work_by_mouse_and_keyboard(visit):
    # The two figures per roll are Bill Butler's.
    page = visit("report", "classic", "--games", "50", "--output")
    assert "6.2195%" in jail_row(page)
    page.get_by_label("Roll for a double").check()
    assert "11.5277%" in jail_row(page)
    page.keyboard.press("ArrowLeft")
    assert "6.2195%" in jail_row(page)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowRight")
    assert page.locator(".view:visible").count() == 1
    assert "Share of turns" in page.locator(".view:visible svg").text_content()


def test_a_squares_figures_show_on_hover_and_focus(visit):
    page = visit("report", "euler84", "--output")
    caption = page.locator(".view:visible figcaption")
    page.locator(".view:visible .square").nth(10).hover()
    assert caption.inner_text().startswith("JAIL (10): 6.2422%")
    page.mouse.move(0, 0)
    page.get_by_label("Per roll").focus()
    page.keyboard.press("Tab")
    assert caption.inner_text().startswith("GO (0): 3.0952%")
    page.keyboard.press("ArrowLeft")
    assert caption.inner_text().startswith("H2 (39)")


def test_tables_sort_by_mouse_and_keyboard(visit):
    table = visit("report", "euler84", "--output").locator(".view:visible table").first
    squares = table.locator("td:nth-child(2)")
    table.get_by_role("button", name="Square").click()
    assert squares.all_inner_texts() == [str(at) for at in range(40)]
    table.page.keyboard.press("Enter")
    assert squares.first.inner_text() == "39"
    table.get_by_role("button", name="Per roll").press("Space")
    assert squares.first.inner_text() == "30"


# Lettering that leaves its square or its picture, texts that overlap, and sideways scrolling.
MISFITS = """() => {
  const faults = [];
  const box = (it) => it.getBoundingClientRect();
  for (const svg of document.querySelectorAll("svg")) {
    const texts = [...svg.querySelectorAll("text")].filter((it) => box(it).width > 0);
    for (const [at, text] of texts.entries()) {
      const own = box(text), frame = box(text.closest(".square")?.querySelector(".tile") ?? svg);
      const slack = Math.min(own.height, own.width) / 5;
      const out = Math.max(frame.left - own.left, own.right - frame.right,
                           frame.top - own.top, own.bottom - frame.bottom);
      if (out > slack) faults.push(`cut off: ${text.textContent}`);
      for (const other of texts.slice(0, at).map(box)) {
        const x = Math.min(own.right, other.right) - Math.max(own.left, other.left);
        const y = Math.min(own.bottom, other.bottom) - Math.max(own.top, other.top);
        if (Math.min(x, y) > 2 * slack) faults.push(`overlaps: ${text.textContent}`);
      }
    }
  }
  for (const it of [document.documentElement, ...document.querySelectorAll(".rows")]) {
    if (it.scrollWidth > it.clientWidth + 1) faults.push(`scrolls: ${it.textContent.slice(0, 40)}`);
  }
  return faults;
}"""

PRESETS = [
    "brownopoly",
    "euler84",
    "classic",
    "classic-pre2008",
    "classic-uk",
    "snakes-and-ladders",
]
COMMANDS = {
    **{preset: f"report {preset} --games 200 --seed 1 --output" for preset in PRESETS},
    **{f"awkward-{size}": f"report {size} --output" for size in (7, 53, 150, 1000)},
    "simulate": "simulate euler84 --rolls 1M --seed 1 --report",
    "diagnose": "diagnose examples/student-counts.txt --report",
    "play": "play classic --players trader,builder,random --games 200 --seed 1 --report",
    "compare": "compare classic --sweep money.salary=100,200,400 --games 200 --seed 1 --report",
}


@pytest.mark.parametrize("name", COMMANDS)
def test_nothing_overlaps_or_is_cut_off(visit, tmp_path, name):
    command = COMMANDS[name].split()
    if command[1].isdigit():
        command[1] = awkward_board(tmp_path, int(command[1]))
    page = visit(*command)
    faults = []
    for width, scheme in [(1200, "light"), (1200, "dark"), (375, "light"), (375, "dark")]:
        page.set_viewport_size({"width": width, "height": 2400})
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{width}-{scheme}.png"))
        faults += page.evaluate(MISFITS)
    assert faults == []
