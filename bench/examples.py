#!/usr/bin/python3
"""Times the examples as whole games, and prints the table of docs/performance.md. Usage: examples.py DIORAMA"""
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
ROUNDS = 3

# The scene that is played, if not the first; the ticks that it takes to settle; and how many are timed after those.
PLAYS = {
    "starter": ("", 600, 6000),
    "platformer": ("meadow", 600, 3000),
    "adventure": ("quay", 1200, 3000),
    "village": ("", 300, 2000),
    "gallery": ("", 600, 2000),
    "orrery": ("", 100, 500),
    "swarm": ("", 80, 60),
}


def children_time() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def milliseconds(example: str, ticks: int, *options: str) -> float:
    """The least processor time that a run takes."""
    times = []
    for _ in range(ROUNDS):
        before = children_time()
        subprocess.run([sys.argv[1], "run", EXAMPLES / example, "--headless", "--threads", "1", "--ticks", str(ticks),
                        *options], check=True, stdout=subprocess.DEVNULL)
        times.append(children_time() - before)
    return 1000 * min(times)


def main() -> None:
    print("| Example | To the first tick | To the first frame | A steady tick |\n|---|--:|--:|--:|")
    for example, (scene, settling, timed) in PLAYS.items():
        with tempfile.TemporaryDirectory() as folder:
            frame = milliseconds(example, 1, "--screenshot", f"{folder}/frame.png")
        options = ["--scene", scene] if scene else []
        steady = milliseconds(example, settling + timed, *options) - milliseconds(example, settling, *options)
        print(f"| {example} | {milliseconds(example, 1):.0f} | {frame:.0f} | {steady / timed:.2f} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main()
