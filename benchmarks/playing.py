"""How large and how quick the playable page is.

Each book is written with `--play` and opened in the `chromium` on PATH, at 360 x 640. The script asks for a hint on the
Entrance, and then clicks along the route. The times are Chromium's count of its main thread's processor time.
"""

import shutil
import tempfile
from pathlib import Path

import figures
from playwright.sync_api import Browser, sync_playwright

import couloir

WALK = """async (cells) => {
  for (const cell of cells) {
    document.querySelector(`[data-cell="${cell}"]`).dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await new Promise(requestAnimationFrame);
  }
}"""


def measure(browser: Browser, book: couloir.Book, path: Path) -> list[str]:
    couloir.render(book, path, play=True)
    walk = [str(cell) for cell in couloir.check(book).routes[0][1:]]
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.goto(path.as_uri())
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration")

    start = busy()
    page.click("#hint")
    page.wait_for_selector(".hint:has-text('win')")
    hinted = busy()
    page.evaluate(WALK, walk)
    assert page.get_attribute("[data-state]", "data-state") == "won"
    move = (busy() - hinted) / len(walk)
    page.close()
    megabytes = path.stat().st_size / 1e6
    return [f"{megabytes:.1f}", f"{move:.0f}", f"{hinted - start:.0f}"]


def main() -> None:
    args = figures.parser(__doc__, books=True).parse_args()
    paths = map(Path, args.named or [figures.INSTANCES / "flagship.book"])
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rows = [[path.stem, *measure(browser, couloir.load(path), Path(folder) / "book.html")] for path in paths]
    figures.publish("playing", figures.table(["book", "file (MB)", "a move (ms)", "first hint (ms)"], rows), args)


if __name__ == "__main__":
    main()
