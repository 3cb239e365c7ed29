"""Writes jobs of two sizes, runs the program on each, and prints a table of what they took."""

import math
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 3

BRANCH = "    - { when: n > 3, cooldown: 2, sequence: [wait: 1, set: n += 1, move_to: spot] }\n"
GUARD = """---
version: 1
archetype: guard
tree: roam
senses: { sight: { radius: 8 } }
---
version: 1
query: near
generate: { circle: { radius: 4, points: 8 } }
---
version: 1
tree: roam
blackboard: { spot: point }
root: [query: { run: near, into: spot }, move_to: spot, wait: 1]
"""

# What is done, its usual size, and the command. Later jobs read what earlier ones wrote.
JOBS = [
    ("Check trees", "200 of 60 nodes", "check trees.yaml"),
    ("Import XML", "1,000 nodes", "import tree.xml --out imported"),
    ("Bake hilly ground", "125 m square", "bake hills.obj --out hills.level"),
    ("Load that baked level", "31,000 triangles", "path --level hills.level --pairs pairs.csv"),
    ("Load a ready navmesh", "16,000 polygons", "path --navmesh flat.obj --pairs pairs.csv"),
    ("Run a query", "90,000 items", "query query.yaml --at 0,0,0"),
    ("Play and record 10 s", "200 agents", "run scene.yaml --threads 1 --record r --inputs i"),
    ("Replay its input log", "200 agents", "replay i --threads 1"),
    ("Turn its recording into a page", "200 agents", "view r --out page.html"),
]


def ground(side: int, height: float) -> str:
    points = [(x, z) for x in range(side + 1) for z in range(side + 1)]
    lines = [f"v {x} {height * math.sin(x / 9) * math.cos(z / 7):.3f} {z}" for x, z in points]
    for first, (x, z) in enumerate(points, 1):
        if max(x, z) < side:
            lines.append(f"f {first} {first + 1} {first + side + 2} {first + side + 1}")
    return "\n".join(lines)


def inputs(scale: int) -> dict[str, str]:
    stretch = math.sqrt(scale)
    keys = "blackboard: { n: { type: int, default: 0 }, spot: point }"
    tree = f"{keys}\nroot:\n  selector:\n{BRANCH * 10}"
    branch = '<Fallback><ScriptCondition code="n &gt; 1"/><Go to="{p}"/><Wave/></Fallback>'
    nodes = f'<Sequence><Script code="n := 0"/>{branch * 250 * scale}</Sequence>'
    crowd = f"count: {200 * scale}, at: {{ around: [0, 0, 0], radius: {40 * stretch} }}"
    return {
        "trees.yaml": "".join(f"---\nversion: 1\ntree: t{n}\n{tree}" for n in range(200 * scale)),
        "tree.xml": f'<root BTCPP_format="4"><BehaviorTree ID="T">{nodes}</BehaviorTree></root>',
        "hills.obj": ground(round(125 * stretch), 2),
        "flat.obj": ground(round(125 * stretch), 0),
        "pairs.csv": "sx,sy,sz,ex,ey,ez\n2,0,2,9,0,9\n",
        "query.yaml": "version: 1\nquery: q\nproject: false\n"
        f"generate: {{ grid: {{ half_size: {150 * stretch}, spacing: 1 }} }}\n"
        "tests: [{ distance: { to: self }, score: linear }]\n",
        "scene.yaml": "version: 1\nscene: s\nseconds: 10\nassets: []\n"
        f"actors: [{{ name: guard, archetype: guard, {crowd} }}]\n{GUARD}",
    }


def measure(program: Path, arguments: str, folder: Path) -> tuple[float, float]:
    """Processor milliseconds, and peak megabytes."""
    command = ["/usr/bin/time", "-f", "%M", str(program), *arguments.split()]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        sys.exit(f"foeman {arguments}:\n{done.stderr}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds * 1000, int(done.stderr.split()[-1]) / 1000


def measure_all(program: Path, scale: int) -> list[tuple[float, float]]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in inputs(scale).items():
            Path(folder, name).write_text(text)
        return [
            min(measure(program, arguments, Path(folder)) for _ in range(ROUNDS))
            for _, _, arguments in JOBS
        ]


def main() -> None:
    program = Path(sys.argv[1]).resolve()
    print("| Job | Usual size | ms | MB | Ten times: ms | MB |\n|---|---|---|---|---|---|")
    for (job, size, _), usual, large in zip(JOBS, measure_all(program, 1), measure_all(program, 10)):
        figures = " | ".join(f"{figure:,.0f}" for figure in (*usual, *large))
        print(f"| {job} | {size} | {figures} |")


if __name__ == "__main__":
    main()
