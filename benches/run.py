#!/usr/bin/env python3
"""Times the release binary beside its peers, and prints the tables of docs/performance.md.

  benches/run.py SHARED [PATTERN]

SHARED holds `corpus/` and `tools/scalespec`; PATTERN, a regex, picks rows. APIREF names another binary.
Each file in the folder that MORE_SPECS names is also timed beside Redocly.
Needs npm and GNU time. The peers are installed into target/bench.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target/bench"
OUT = WORK / "out"
APIREF = os.environ.get("APIREF", str(ROOT / "target/release/apiref"))
EMBED = ROOT / "target/release/examples/embed"
REDOCLY = WORK / "node_modules/.bin/redocly"
PYTHON = WORK / "venv/bin"
ROUNDS = 11

Command = list[str | Path]


@dataclass
class Row:
    name: str
    ours: Command
    beside: str = ""
    other: Command | None = None
    megabytes: float = 0


def run(command: Command) -> float:
    """Milliseconds for one run into an empty folder."""
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir()
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    elapsed = time.perf_counter() - start
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return elapsed * 1000


def peak_mebibytes(command: Command) -> float:
    run(["time", "-f", "%M", "-o", WORK / "memory", *command])
    return int((WORK / "memory").read_text()) / 1024


def measure(row: Row) -> str:
    """The two sides take turns, so that a busy moment falls on both."""
    memory = peak_mebibytes(row.ours)
    other_memory = peak_mebibytes(row.other) if row.other else 0
    ours: list[float] = []
    theirs: list[float] = []
    for _ in range(ROUNDS):
        ours += [run(row.ours) for _ in range(3)]
        theirs += [run(row.other)] if row.other else []
    own = statistics.median(ours)
    cells = [row.name, f"{own:.0f}", f"{memory:.0f}"]
    if not theirs:
        return " | ".join([*cells, f"{row.megabytes:.2f}", f"{own / row.megabytes:.0f}" if row.megabytes > 0.1 else ""])
    other = statistics.median(theirs)
    ratio = f"{own / other:.1f}× the time" if row.other and row.other[0] == APIREF else f"{other / own:.1f}× as fast"
    return " | ".join([*cells, row.beside, f"{other:.0f}", f"{other_memory:.0f}", ratio])


def install_peers() -> None:
    os.environ.update(REDOCLY_TELEMETRY="off", REDOCLY_SUPPRESS_UPDATE_NOTICE="true")
    if not REDOCLY.exists():
        run(["npm", "install", "--prefix", WORK, "@redocly/cli@2.83.0"])
    if not (PYTHON / "generate-schema-doc").exists():
        run([sys.executable, "-m", "venv", PYTHON.parent])
        run([PYTHON / "pip", "install", "json-schema-for-humans", "PyYAML"])


def made(name: str, command: Command) -> Path:
    """A file with a command's output."""
    if not (WORK / name).exists():
        (WORK / name).write_bytes(subprocess.check_output(command))
    return WORK / name


def as_json(spec: Path) -> Path:
    script = "import json, sys, yaml; json.dump(yaml.safe_load(open(sys.argv[1])), sys.stdout, default=str)"
    return made(f"{spec.stem}.json", [PYTHON / "python", "-c", script, spec])


def many_crds(count: int) -> tuple[Path, Path]:
    """Copies of the sample CRD with their own names and descriptions, as a folder and as one List."""
    sample = ROOT / "specs/v1.2/greenhouse.yaml"
    folder, listed = WORK / f"crds-{count}", WORK / f"list-{count}.json"
    folder.mkdir(exist_ok=True)

    def copy(text: str, number: int) -> str:
        text = text.replace("garden.", f"garden{number // 10}.").replace("reenhouse", f"reenhouse{number}")
        return text.replace("The ", f"The {number} ").replace("What ", f"What {number} ")

    for number in range(count):
        (folder / f"{number}.yaml").write_text(copy(sample.read_text(), number))
    items = [json.loads(copy(as_json(sample).read_text(), number)) for number in range(count)]
    listed.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": items}))
    return folder, listed


def build(*arguments: str | Path) -> Command:
    return [APIREF, "build", *arguments, "-o", OUT]


def comparisons(shared: Path, sets: dict[str, Path]) -> Iterator[Row]:
    def beside_redocly(name: str, spec: Path, theirs: Path | None = None) -> Row:
        command: Command = [REDOCLY, "build-docs", theirs or spec, "--inlineBundle", "-o", OUT / "index.html"]
        return Row(name, build(spec), "Redocly", command)

    kubernetes, compose, docker = sets["kubernetes-v1.32"], sets["compose-spec"], sets["docker-engine"]
    yield beside_redocly("Kubernetes v1.32", kubernetes)
    yield beside_redocly("Docker Engine, JSON", as_json(docker))
    yield beside_redocly("Docker Engine, YAML (the peer gets JSON)", docker, as_json(docker))
    for name in ["argo-cd", "discord", "twilio-messaging", "digitalocean"]:
        yield beside_redocly(name, sets[name])
    for spec in sorted(Path(os.environ["MORE_SPECS"]).iterdir() if "MORE_SPECS" in os.environ else []):
        yield beside_redocly(f"{spec.name}, {spec.stat().st_size / 1e6:.1f} MB", spec)
    for_humans: Command = [PYTHON / "generate-schema-doc", compose, OUT / "index.html"]
    yield Row("compose-spec", build(compose), "json-schema-for-humans", for_humans)
    pair: Command = ["diff", kubernetes.with_name("v1.31.json"), kubernetes]
    yield Row("Diff of v1.31 and v1.32", [APIREF, *pair], "`redocly diff`", [REDOCLY, *pair])

    releases = [f"--release={spec.stem}={spec}" for spec in sorted(kubernetes.parent.glob("*.json"))]
    tenfold = made("tenfold.json", [shared / "tools/scalespec", "10", kubernetes])
    yield Row("Five Kubernetes releases", build(*releases), "v1.32", build(kubernetes))
    yield Row("Ten times v1.32", build(tenfold), "v1.32", build(kubernetes))
    older = made("tenfold-older.json", [shared / "tools/scalespec", "10", pair[1]])
    yield Row("Diff at ten times the size", [APIREF, "diff", older, tenfold], "v1.31 and v1.32", [APIREF, *pair])
    yield Row("prometheus-operator-v0.93.0", build(sets["prometheus-operator-v0.93.0"]), "v1.32", build(kubernetes))
    for form, many, few in zip(["a folder", "a List"], many_crds(1000), many_crds(100), strict=True):
        yield Row(f"1,000 CRDs in {form}", build(many), "100", build(few))


def singles(sets: dict[str, Path]) -> Iterator[Row]:
    def megabytes(name: str) -> float:
        """A spec in many files counts with all of them."""
        folder = sets[name].parent if name == "digitalocean" else sets[name]
        return sum(path.stat().st_size for path in [folder, *folder.rglob("*")] if path.is_file()) / 1e6

    for name, spec in sets.items():
        yield Row(name, build(spec), megabytes=megabytes(name))
    kubernetes, size = sets["kubernetes-v1.32"], megabytes("kubernetes-v1.32")
    for flags in ["--layout single", "--format markdown", "--flavor docusaurus", "--format json", "--minify"]:
        yield Row(f"v1.32 `{flags}`", build(kubernetes, *flags.split()), megabytes=size)
    yield Row("v1.32 `check`", [APIREF, "check", kubernetes], megabytes=size)
    for name in ["oai-petstore-expanded", "discord", "kubernetes-v1.32"]:
        yield Row(f"{name} through the library", [EMBED, sets[name], OUT], megabytes=megabytes(name))


def main(shared: Path, pattern: str = "") -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    if "APIREF" not in os.environ:
        # One after the other, or the binary would get the features that the tests turn on.
        for target in ["--examples", "--bins"]:
            subprocess.run(["cargo", "build", "--release", target], cwd=ROOT, check=True)
    install_peers()
    lines = (line.split("\t") for line in (shared / "corpus/sets.tsv").read_text().splitlines())
    sets = {name: shared / "corpus" / path for name, path in lines}
    tables = [
        (["Work", "ms", "MiB", "Beside", "ms", "MiB", "Ratio"], comparisons(shared, sets)),
        (["Input", "ms", "MiB", "MB read", "ms per MB"], singles(sets)),
    ]
    for heads, rows in tables:
        print(f"\n| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
        for row in rows:
            if re.search(pattern, row.name):
                print(f"| {measure(row)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), *sys.argv[2:3])
