"""What one shell command costs."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("REEDOUT", ROOT / "target/release/reedout"))


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float
    printed: int

    def __str__(self) -> str:
        time = f"{self.seconds:.2f} s" if self.seconds >= 1 else f"{self.seconds * 1000:.1f} ms"
        return f"{time}, {self.megabytes:.0f} MB"


def cost(command: str, runs: int = 5) -> Cost:
    """The CPU time, peak memory and bytes of output of the median run."""
    return sorted(once(command) for _ in range(runs))[runs // 2]


def once(command: str) -> Cost:
    environment = os.environ | {"PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"}
    # A child starts with its parent's peak memory, so a small program has to stand between Python and the work.
    with tempfile.NamedTemporaryFile("r") as peak:
        words = ["time", "-f", "%M", "-o", peak.name, "sh", "-ec", command]
        child = subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert child.stdout is not None
        printed = 0
        while block := os.read(child.stdout.fileno(), 1 << 20):
            printed += len(block)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"this failed: {command}")
        return Cost(usage.ru_utime + usage.ru_stime, int(peak.read()) / 1000, printed)
