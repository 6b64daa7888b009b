"""For docs/how-it-works/figures.md: the time and the size of some kits."""

import json
import tempfile
from pathlib import Path

from command import measured

SEASIDE = str(Path(__file__).resolve().parents[1] / "examples" / "seaside.toml")


def main() -> None:
    baseline = measured(
        "play",
        "classic",
        "--players",
        "people,people,people,people",
        "--games",
        "200",
        "--threads",
        "1",
    )
    print("| Kit | Pages | Size | Seconds | Times the baseline |")
    with tempfile.TemporaryDirectory() as folder:
        pdf = Path(folder) / "kit.pdf"
        for title, rules in [("`classic`", "classic"), ("`ludo`", "ludo"), ("Seaside", SEASIDE)]:
            run = measured("print", rules, "--output", str(pdf), "--format", "json")
            pages, size = json.loads(run.output)["pages"], pdf.stat().st_size / 1000
            ratio = run.seconds / baseline.seconds
            print(f"| {title} | {pages} | {size:.0f} kB | {run.seconds:.2f} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
