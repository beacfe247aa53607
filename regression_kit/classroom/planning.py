"""Choose the statements that a child runs for each exercise of one notebook."""

from collections.abc import Collection
from typing import TypedDict

from regression_kit.classroom.course import Lesson
from regression_kit.classroom.program import Program, Statement, Step

# Libraries that are slow to import. Once one student needs one, it is loaded for all.
SLOW_IMPORTS = """pandas seaborn scipy.stats scipy.optimize scipy.spatial scipy.special
    scipy.interpolate sklearn.linear_model sklearn.metrics sklearn.model_selection
    sklearn.preprocessing sklearn.kernel_ridge statsmodels.api"""


class Plan(TypedDict):
    name: str
    steps: list[Step]
    definition: int | None  # which step defines the function
    uses: list[str]  # the other exercises that it names


class Answer:
    """An exercise's last definition, and what it needs as things stand at its check.

    If a helper is defined again further down, `edited` is the answer that `progress` then tries.
    """

    def __init__(
        self, program: Program, lesson: Lesson, name: str, edits: Collection[int] = ()
    ) -> None:
        last = program.definitions(name)[-1]
        at = program.checked_at(last, name, lesson.exercises)
        positions, uses = program.needs(last, at, lesson.exercises)
        found = [] if edits else program.edits(set(positions) - {last}, max(at, positions[-1] + 1))
        self.edited = Answer(program, lesson, name, found) if found else None
        for edit in edits:
            more, more_uses = program.needs(edit, edit, lesson.exercises)
            positions, uses = sorted({*positions, *more}), uses | more_uses
        self.plan = Plan(
            name=name,
            steps=program.steps(positions),
            definition=positions.index(last),
            uses=sorted(uses - {name}),
        )
        self.definition = program.statements[last]
        self.statements: list[Statement] = [program.statements[p] for p in positions]

    @property
    def code(self) -> str:
        """The functions, for a person to read."""
        own = (s for s in self.statements if s.kind == "function" or s is self.definition)
        return "\n\n".join(statement.source.strip("\n") for statement in own)[:6000]

    @property
    def slow_imports(self) -> list[str]:
        modules = [f"{module}." for statement in self.statements for module in statement.modules]
        names = SLOW_IMPORTS.split()
        return [name for name in names if any(m.startswith(f"{name}.") for m in modules)]


def answers(program: Program, lesson: Lesson) -> dict[str, Answer]:
    names = (name for name in lesson.exercises if program.definitions(name))
    return {name: Answer(program, lesson, name) for name in names}


def plans(name: str, found: dict[str, Answer], stand_ins: Collection[str]) -> dict[str, Plan]:
    """Return the plans of an exercise and of the student's own exercises that it calls.

    The child takes the kit's version of any other, so only `stand_ins` may be left without one.
    """
    chosen: dict[str, Plan] = {}
    waiting = [name]
    while waiting:
        if (current := waiting.pop()) not in chosen:
            plan = chosen[current] = found[current].plan.copy()
            plan["uses"] = [other for other in plan["uses"] if other in found or other in stand_ins]
            waiting += [other for other in plan["uses"] if other not in stand_ins]
    return chosen


def own_data_call(program: Program, lesson: Lesson, name: str) -> Plan | None:
    """Return the plan for the statement that runs a report on the student's own data."""
    for position, statement in enumerate(program.statements):
        if name in statement.reads_now and "check" not in statement.reads_now:
            positions, uses = program.needs(
                position, position, [*lesson.exercises, "STUDENT_NUMBER"]
            )
            if any("own_data" in program.statements[p].mentions for p in positions):
                others = sorted(uses - {name, "STUDENT_NUMBER"})
                return Plan(name=name, steps=program.steps(positions), definition=None, uses=others)
    return None
