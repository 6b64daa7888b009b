"""Runs the release build of the command, and measures it. It needs GNU time."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

BINARY = Path(__file__).resolve().parents[1] / "target" / "release" / "brownopoly"


class Measured(NamedTuple):
    """The CPU time and the peak memory of one run, and what it printed."""

    seconds: float
    megabytes: float
    output: bytes


def measured(*arguments: str) -> Measured:
    """The quickest of three runs."""
    runs = []
    for _ in range(3):
        # The child reports its own peak memory. Waiting for it would count ours at the fork.
        with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile("w+") as said:
            timed = ["/usr/bin/time", "-f", "%M", "-o", peak.name, str(BINARY), *arguments]
            child = subprocess.Popen(timed, stdout=subprocess.PIPE, stderr=said)
            assert child.stdout
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
            said.seek(0)
            assert status == 0, f"{arguments}: {said.read()}"
            runs.append(Measured(usage.ru_utime + usage.ru_stime, int(peak.read()) / 1000, output))
    return min(runs, key=lambda run: run.seconds)
