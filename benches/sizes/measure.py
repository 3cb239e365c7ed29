"""Writes jobs of two sizes, runs the program on each, and prints a table of what they took."""

import math
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

Point = tuple[float, float, float]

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
    ("Bake terrain with 3,000 rocks", "1,265 m square", "bake rocks.obj --out rocks.level"),
    ("Bake a tower", "10 storeys", "bake tower.obj --out tower.level"),
    ("Load a ready navmesh", "16,000 polygons", "path --navmesh flat.obj --pairs pairs.csv"),
    ("Run a query", "90,000 items", "query query.yaml --at 0,0,0"),
    ("Play and record 10 s", "200 agents", "run scene.yaml --threads 1 --record r --inputs i"),
    ("Replay its input log", "200 agents", "replay i --threads 1"),
    ("Turn its recording into a page", "200 agents", "view r --out page.html"),
]


def ground(side: int, height: float, step: int = 1) -> str:
    points = [(x, z) for x in range(side + 1) for z in range(side + 1)]
    lines = [f"v {x * step} {height * wave(x, z):.3f} {z * step}" for x, z in points]
    for first, (x, z) in enumerate(points, 1):
        if max(x, z) < side:
            lines.append(f"f {first} {first + 1} {first + side + 2} {first + side + 1}")
    return "\n".join(lines)


def wave(x: float, z: float) -> float:
    return math.sin(x / 9) * math.cos(z / 7)


def box(low: Point, size: Point) -> str:
    corners = [[low[axis] + size[axis] * (at >> axis & 1) for axis in range(3)] for at in range(8)]
    faces = [(0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6), (0, 4, 6, 2), (1, 3, 7, 5)]
    lines = [f"v {x:.3f} {y:.3f} {z:.3f}" for x, y, z in corners]
    lines += ["f " + " ".join(str(corner - 8) for corner in face) for face in faces]
    return "".join(f"\n{line}" for line in lines)


def rocky_terrain(side: int, rocks: int) -> str:
    """Hills with a vertex every 8 m."""
    draw = random.Random(1).uniform
    places = [(draw(0, side), draw(0, side)) for _ in range(rocks)]
    boxes = (box((x * 8, 12 * wave(x, z) - 1, z * 8), (draw(1, 3), 3, draw(1, 3))) for x, z in places)
    return ground(side, 12, 8) + "".join(boxes)


def tower(storeys: int) -> str:
    """Floors 40 m square, with stairs up one side."""
    boxes = []
    for y in range(0, 4 * storeys, 4):
        boxes.append(box((0, y - 0.3, 0), (40, 0.3, 40)))
        boxes += [box((40, y + rise * 0.2 - 0.3, 4 + rise), (3, 0.3, 1)) for rise in range(21)]
    return "".join(boxes)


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
        "rocks.obj": rocky_terrain(round(158.1 * stretch), 3000 * scale),
        "tower.obj": tower(10 * scale),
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
