"""What is published holds its licences, and builds with the lock file that it carries."""

import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LICENCES = {"LICENSE-APACHE", "LICENSE-MIT"}


@pytest.mark.parametrize("crate", ["brownopoly", "brownopoly-app", "brownopoly-cli"])
def test_a_crate_holds_the_licences(crate):
    line = ["cargo", "package", "--list", "--allow-dirty", "-p", crate]
    assert LICENCES <= set(subprocess.check_output(line, cwd=ROOT, text=True).split())
    for name in LICENCES:
        assert (ROOT / "crates" / crate / name).read_text() == (ROOT / name).read_text()


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="it is made from the files that git has")
def test_the_source_distribution_fits_its_lock_file(tmp_path):
    subprocess.run([sys.executable, "-m", "maturin", "sdist", "-o", tmp_path], cwd=ROOT, check=True)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as archive:
        archive.extractall(tmp_path / "unpacked", filter="data")
    folder = next((tmp_path / "unpacked").iterdir())
    assert LICENCES <= {path.name for path in folder.iterdir()}
    line = ["cargo", "metadata", "--locked", "--format-version=1"]
    subprocess.run(line, cwd=folder, check=True, stdout=subprocess.DEVNULL)
