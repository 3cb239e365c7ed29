"""Runs random trees on BehaviorTree.CPP, and prints what each did as `import/btcpp_answers.tsv` holds it.

Needs `pip install behaviortreepy==0.1.4`, which wraps BehaviorTree.CPP 4.8.2. Takes a number of trees.
"""

import random
import sys
from typing import Any

import behaviortreepy as bt  # type: ignore

# Each leaf's result, and how many ticks after its start that comes.
LEAVES = {"Ok0": (True, 0), "Ok1": (True, 1), "Ok3": (True, 3), "No0": (False, 0), "No2": (False, 2)}
TESTS = ["a", "!a", "n == 0", "n == 1", "n != 2", "n &gt; 1", "a || n &gt; 2"]
SCRIPTS = ["a := true", "a := !a", "n += 1", "n := n * 2 + 1"]
MAX_TICKS = 200


class Writer:
    """Writes a random tree. A node that is ticked again and again while others run holds only tests,
    and nothing beside it writes a key, since the two libraries tick at different moments."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)

    def conditions(self) -> str:
        written = ""
        for name in ["_skipIf", "_successIf", "_failureIf"]:
            written += f' {name}="{self.rng.choice(TESTS)}"' if self.rng.random() < 0.07 else ""
        for name in ["_onSuccess", "_onFailure", "_post"]:
            written += f' {name}="{self.rng.choice(SCRIPTS)}"' if self.rng.random() < 0.07 else ""
        return written

    def action(self) -> str:
        return f"<{self.rng.choice(list(LEAVES))}/>"

    def test(self) -> str:
        return f'<ScriptCondition code="{self.rng.choice(TESTS)}"/>'

    def node(self, depth: int, calls: bool) -> str:
        rng = self.rng

        def below(count: int) -> str:
            return "".join(self.node(depth - 1, calls) for _ in range(count))

        def actions(count: int) -> str:
            return "".join(self.action() for _ in range(count))

        ports, inside = "", ""
        kind = rng.randrange(3 if depth == 0 else 16)
        if kind < 2:
            tag = rng.choice(list(LEAVES))
        elif kind == 2:
            tag, code = rng.choice([("Script", SCRIPTS), ("ScriptCondition", TESTS)])
            ports = f' code="{rng.choice(code)}"'
        elif kind < 7:
            tag, inside = rng.choice(["Sequence", "Fallback", "SequenceWithMemory"]), below(rng.randint(1, 3))
        elif kind == 7:
            tag, inside = rng.choice(["Inverter", "ForceSuccess", "ForceFailure"]), below(1)
        elif kind == 8:
            tag, port = rng.choice([("Repeat", "num_cycles"), ("RetryUntilSuccessful", "num_attempts")])
            ports, inside = f' {port}="{rng.randint(1, 3)}"', below(1)
        elif kind == 9:
            tag, inside = "IfThenElse", self.test() + below(rng.randint(1, 2))
        elif kind == 10:
            tag, inside = "RunOnce", below(1)
            ports = rng.choice(["", ' then_skip="false"'])
        elif kind == 11:
            tag, inside = "Precondition", below(1)
            ports = f' if="{rng.choice(TESTS)}" else="{rng.choice(["SUCCESS", "FAILURE", "SKIPPED"])}"'
        elif kind == 12:
            tag, inside = "Parallel", actions(3)
            ports = f' success_count="{rng.choice([-1, 1, 2])}" failure_count="{rng.choice([-1, 1, 2])}"'
        elif kind == 13:
            tag, ports, inside = "ParallelAll", f' max_failures="{rng.randint(1, 2)}"', actions(3)
        elif kind == 14 or not calls:
            tag, count = rng.choice([("ReactiveSequence", 1), ("ReactiveFallback", 1), ("WhileDoElse", 2)])
            inside = self.test() + actions(count)
        else:
            tag, ports = "SubTree", ' ID="Sub"' + rng.choice([' _autoremap="true"', ' a="{a}" n="{n}"'])
        return f"<{tag}{ports}{self.conditions()}" + (f">{inside}</{tag}>" if inside else "/>")


class Run:
    def __init__(self) -> None:
        self.log: list[str] = []
        self.tick = 0
        self.started: dict[int, int] = {}
        self.factory = bt.BehaviorTreeFactory()
        for name in LEAVES:
            self.register(name)

    def register(self, name: str) -> None:
        succeeds, ticks = LEAVES[name]

        def resume(node: Any) -> Any:
            if self.tick < self.started[node.uid()] + ticks:
                return bt.NodeStatus.RUNNING
            return bt.NodeStatus.SUCCESS if succeeds else bt.NodeStatus.FAILURE

        def start(node: Any) -> Any:
            self.log.append(name)
            self.started[node.uid()] = self.tick
            return resume(node)

        self.factory.register_simple_stateful_action(name, start, resume, lambda _: self.log.append(f"{name}!"))

    def answer(self, root: str, subtree: str) -> str:
        board = bt.Blackboard.create()
        tree = self.factory.create_tree_from_text(
            '<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">'
            f'<Sequence><Script code="a:=false; n:=0"/>{root}</Sequence></BehaviorTree>'
            f'<BehaviorTree ID="Sub">{subtree}</BehaviorTree></root>',
            board,
        )
        while (status := tree.tick_once()) == bt.NodeStatus.RUNNING and self.tick < MAX_TICKS:
            self.tick += 1
        self.log.append(status.name.capitalize())
        return f"{' '.join(self.log)} a={str(board.get_bool('a')).lower()} n={board.get_int('n')}"


def main() -> None:
    for seed in range(int(sys.argv[1])):
        writer = Writer(seed)
        root = writer.node(2 + seed % 2, calls=True)
        subtree = writer.node(1, calls=False) if "SubTree" in root else "<Ok0/>"
        print(root, subtree, Run().answer(root, subtree), sep="\t")


if __name__ == "__main__":
    main()
