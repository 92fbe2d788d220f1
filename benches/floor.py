#!/usr/bin/env python3
"""Prints whose code a build spends its processor time in, as a table of docs/performance.md.

  benches/floor.py SPEC...

Needs perf. A sample counts for the innermost frame that has an owner, so what is inlined into apiref counts as its own.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

APIREF = os.environ.get("APIREF", str(Path(__file__).resolve().parent.parent / "target/release/apiref"))
RUNS = 10
OWNERS = {
    "Files": r"__x64_sys_|do_syscall_64",
    "Memory": r"exc_page_fault",
    "Parsers": r"serde_saphyr|granit_parser|serde_json::(de|read)|apiref::load::node::Node.* as serde_core::de",
    "Tera": r"tera::",
    "Text": r"pulldown_cmark|syntect|onig|ammonia|html5ever",
    "Ours": r"apiref::",
}


def owner(frames: list[str]) -> str:
    found = (name for frame in frames for name, pattern in OWNERS.items() if re.search(pattern, frame))
    return next(found, "Ours")


def builds(spec: str, scratch: str) -> list[str]:
    return ["sh", "-c", f'for run in $(seq {RUNS}); do "$0" build "$1" -o "$2/$run"; done', APIREF, spec, scratch]


def processor_milliseconds(spec: str) -> float:
    """Taken apart from the samples, because sampling slows a build."""
    with tempfile.TemporaryDirectory() as scratch:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(builds(spec, scratch), stderr=subprocess.DEVNULL, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1000 / RUNS


def samples(spec: str) -> Counter[str]:
    with tempfile.TemporaryDirectory() as scratch:
        data = f"{scratch}/perf.data"
        record = ["perf", "record", "-F", "2000", "--call-graph", "dwarf", "-o", data, "--"]
        subprocess.run([*record, *builds(spec, scratch)], stderr=subprocess.DEVNULL, check=True)
        stacks = subprocess.check_output(["perf", "script", "-i", data, "--no-inline", "-F", "ip,sym"], text=True)
    return Counter(owner(stack.splitlines()) for stack in stacks.strip().split("\n\n"))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print(f"| Input | {' | '.join(OWNERS)} | Floor |\n{'|---' * (len(OWNERS) + 2)}|")
    for path in sys.argv[1:]:
        total, counted = processor_milliseconds(path), samples(path)
        shares = {name: total * counted[name] / counted.total() for name in OWNERS}
        cells = [*shares.values(), (total - shares["Ours"]) / (os.cpu_count() or 1)]
        print(f"| {Path(path).name} | {' | '.join(f'{cell:.0f}' for cell in cells)} |", flush=True)
