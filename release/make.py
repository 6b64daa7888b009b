"""Makes the files of a release in dist/, for the system that it runs on, and tries them."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
IS_WINDOWS = sys.platform == "win32"
COMMAND = "brownopoly.exe" if IS_WINDOWS else "brownopoly"
# Beside the command, an archive holds the manual, the examples that it uses, and the licences.
CONTENTS = [
    "README.md",
    "CHANGELOG.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "crates/brownopoly/fonts/OFL.txt",
    "docs",
    "examples",
]
MAIN_JOB = ["odds", "euler84", "--dice", "2d4"]
# Project Euler's answer to its problem 84.
ANSWER = "101524"


def output(*command: str | Path, folder: Path = ROOT, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(
        command, cwd=folder, env=env, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    )
    return done.stdout


def workspace() -> tuple[str, Path]:
    """The version, and the folder that Cargo builds in."""
    metadata = json.loads(output("cargo", "metadata", "--no-deps", "--format-version", "1"))
    return metadata["packages"][0]["version"], Path(metadata["target_directory"])


def archive_name() -> str:
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    machine = platform.machine().lower().replace("amd64", "x86_64")
    return f"brownopoly-{workspace()[0]}-{system}-{machine}"


def make_studio() -> None:
    output(ROOT / "web/build")
    shutil.copy(ROOT / "web/dist/brownopoly.html", DIST)


def make_command() -> None:
    # Windows does not come with the C runtime that Rust would otherwise load.
    env = {**os.environ, "RUSTFLAGS": "-C target-feature=+crt-static"} if IS_WINDOWS else None
    output("cargo", "build", "--locked", "--release", "-p", "brownopoly-cli", env=env)
    name = archive_name()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        folder.mkdir()
        shutil.copy(workspace()[1] / "release" / COMMAND, folder)
        for source in (ROOT / path for path in CONTENTS):
            (shutil.copytree if source.is_dir() else shutil.copy)(source, folder / source.name)
        shutil.make_archive(str(DIST / name), "zip" if IS_WINDOWS else "gztar", scratch, name)


def make_wheel() -> None:
    output(sys.executable, "-m", "maturin", "build", "--locked", "--release", "--out", DIST)


def only(pattern: str) -> Path:
    found = list(DIST.glob(pattern))
    if len(found) != 1:
        sys.exit(f"There should be one {pattern} in {DIST}, and there are {len(found)}.")
    return found[0]


def check() -> None:
    """Runs the archive and the wheel in an empty folder, with no program on the path."""
    archive, wheel = only(f"{archive_name()}.*"), only(f"brownopoly-{workspace()[0]}-*.whl")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        empty = folder / "empty"
        empty.mkdir()
        env = {**os.environ, "PATH": str(empty)}
        shutil.unpack_archive(archive, folder)
        venv.create(folder / "venv", with_pip=True, symlinks=not IS_WINDOWS)
        scripts = folder / "venv" / ("Scripts" if IS_WINDOWS else "bin")
        output(scripts / "python", "-m", "pip", "install", "--no-index", wheel, env=env)
        script = "import brownopoly; print(brownopoly.load('euler84', dice='2d4').odds())"
        runs: list[list[str | Path]] = [
            [folder / archive_name() / COMMAND, *MAIN_JOB],
            [scripts / COMMAND, *MAIN_JOB],
            [scripts / "python", "-X", "utf8", "-c", script],
        ]
        for run in runs:
            if ANSWER not in output(*run, folder=empty, env=env):
                sys.exit(f"{run[0]} does not give the answer {ANSWER}.")
    print(f"{archive.name} and {wheel.name} work.")


STEPS = {"studio": make_studio, "command": make_command, "wheel": make_wheel, "check": check}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="+", choices=STEPS)
    parser.add_argument("--tag", help="the release's tag, which has to be v and the version")
    arguments = parser.parse_args()
    version = workspace()[0]
    if arguments.tag not in (None, f"v{version}"):
        sys.exit(f"The tag is {arguments.tag}, but Cargo.toml has the version {version}.")
    DIST.mkdir(exist_ok=True)
    for step in arguments.steps:
        STEPS[step]()


if __name__ == "__main__":
    main()
