"""A DAG's edges as pairs of numbers.

Its tasks are numbered first. The next number stands for everything that could not be followed, and
the rest are labels and the two ends of groups, through which edges merely pass.
"""

from airpact_reader.state.model import Dag, Group, Node, Task


def edges(dag: Dag) -> list[tuple[int, int]]:
    hidden = len(dag.tasks)
    numbers: dict[tuple[Node, bool], int] = {(task, False): n for n, task in enumerate(dag.tasks)}
    pending: list[Node] = list(dag.tasks)

    def number(node: Node, as_source: bool) -> int:
        key = (node, as_source and isinstance(node, Group))
        if key not in numbers and isinstance(node, Task):
            return hidden  # a task of another DAG, or of one that we could not tell
        if key not in numbers:
            numbers[key] = len(numbers) + 1
            pending.append(node)
        return numbers[key]

    found: set[tuple[int, int]] = set()
    for node in pending:
        entrance, end = number(node, False), number(node, True)
        found.update((number(source, True), entrance) for source in node.upstream)
        if node.has_hidden_upstream or dag.has_hidden_edges:
            found.add((hidden, entrance))
        if node.has_hidden_downstream or dag.has_hidden_edges:
            found.add((end, hidden))
        if node.group:
            found |= {(number(node.group, False), entrance), (end, number(node.group, True))}
        if isinstance(node, Group):
            found.add((entrance, end))
    return sorted(found)


def adopt_orphans(tasks: list[Task]) -> list[Task]:
    """Puts each task made outside any DAG in that of its neighbours. Gives those left over."""
    orphans = [task for task in tasks if not task.dag]
    neighbours: dict[Node, list[Node]] = {task: list(task.upstream) for task in tasks if orphans}
    for task in list(neighbours):
        for source in task.upstream:
            neighbours.setdefault(source, []).append(task)
    placed = [task for task in tasks if task.dag and orphans]
    for task in placed:
        for other in neighbours[task]:
            if isinstance(other, Task) and not other.dag and task.dag:
                other.dag = task.dag
                task.dag.tasks.append(other)
                placed.append(other)
    return [task for task in orphans if not task.dag]
