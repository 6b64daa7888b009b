"""The manual's guides, the notebook and the Dask example, run as they stand."""

import re
from pathlib import Path

import brownopoly
import nbclient
import nbformat
import sweep
from dask.distributed import Client

ROOT = Path(__file__).parents[2]


def run_guide(name):
    text = (ROOT / "docs/guides" / name).read_text()
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_guide_to_python_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_guide("python.md")
    assert (tmp_path / "classic.svg").exists()


def test_the_guide_to_bots_runs():
    run_guide("write-a-bot.md")


def test_the_notebook_shows_a_heat_map_and_tables():
    notebook = nbclient.execute(nbformat.read(ROOT / "examples/tour.ipynb", 4))
    shown = [
        cell.outputs[0].data["text/html"] for cell in notebook.cells if cell.cell_type == "code"
    ]
    assert "<svg" in shown[0] and "<table" in shown[1] and "Landlord" in shown[2]


def test_two_dask_workers_give_the_single_process_result():
    with sweep.local_cluster() as cluster, Client(cluster) as client:
        spread = sweep.sweep(client, [100, 400])
    for salary, standings in spread.items():
        whole = brownopoly.load("classic", money={"salary": salary}).play(games=sweep.GAMES, seed=1)
        assert standings == whole and standings.format("json") == whole.format("json")
