"""compare.py READ IMPORTED: prints how two descriptions of one folder differ, then the counts.

A difference is `wrong` if the reader states something that the import contradicts, and `unknown`
if the reader says that it doesn't know.
"""

import collections
import json
import re
import sys

HOLE = re.compile("\ua7fb[^\ua7fc]*\ua7fc")
counts = collections.Counter()


def fits(read, real):
    return re.fullmatch(".*".join(map(re.escape, HOLE.split(read))), real, re.DOTALL)


def note(kind, verdict, *where):
    counts[kind, verdict] += 1
    if verdict != "same":
        print(verdict, kind, *where)


def reach(dag):
    """The pairs of tasks of which one comes after the other, and whether there may be more."""
    ids = [task["id"] for task in dag["tasks"]]
    after = collections.defaultdict(set)
    for source, target in dag["edges"]:
        after[source].add(target)
    is_open = any(len(ids) in edge for edge in dag["edges"])
    after.pop(len(ids), None)
    pairs = set()
    for start, name in enumerate(ids):
        seen, pending = set(), [start]
        while pending:
            fresh = after[pending.pop()] - seen
            seen |= fresh
            pending += fresh
        pairs |= {(name, ids[end]) for end in seen if end < len(ids)}
    return pairs, is_open


def strings_of(task):
    return [
        {"role": "template", "field": one[0], "text": one[1]} if isinstance(one, list) else one
        for one in task.get("strings", [])
    ]


def templates(task):
    strings = strings_of(task)
    rendered = (one for one in strings if one["role"] == "template")
    return [one for one in rendered if re.search(r"\{[{%]|\.(sh|sql)$", one["text"])]


def compare_strings(dag_id, read, real):
    is_open = any(one["role"] in ("unresolved", "doubtful") for one in strings_of(read))
    for one in templates(real):
        if any(other["text"] == one["text"] for other in templates(read)):
            verdict = "same"
        elif is_open or any(fits(other["text"], one["text"]) for other in strings_of(read)):
            verdict = "unknown"
        else:
            verdict = "wrong"
        note("template", verdict, dag_id, real["id"], one["field"])
    for one in templates(read):
        if not one.get("uncertain") and not any(
            fits(one["text"], x["text"]) for x in templates(real)
        ):
            note("template", "wrong", dag_id, real["id"], one["field"], "is made up")


def compare_tasks(read, real):
    by_id = {task["id"]: task for task in read["tasks"]}
    for task in real["tasks"]:
        if task["id"] in by_id:
            note("task", "same")
            compare_strings(real["id"], by_id[task["id"]], task)
        else:
            is_open = read["hidden_tasks"] or any(fits(name, task["id"]) for name in by_id)
            note("task", "unknown" if is_open else "wrong", real["id"], task["id"])
    for name in by_id:
        if not any(fits(name, task["id"]) for task in real["tasks"]):
            note("task", "wrong", real["id"], name, "is made up")


def compare_edges(read, real):
    (read_pairs, is_open), (real_pairs, _) = reach(read), reach(real)
    shared = {task["id"] for task in read["tasks"]} & {task["id"] for task in real["tasks"]}
    for pair in sorted(read_pairs | real_pairs):
        if pair in read_pairs and pair in real_pairs:
            note("order", "same")
        elif shared.issuperset(pair):
            verdict = "unknown" if is_open and pair in real_pairs else "wrong"
            note("order", verdict, real["id"], *pair, *["is made up"][: pair in read_pairs])


def compare_settings(read, real):
    given = [
        {key: value for key, value in dag["schedule"].items() if value} for dag in (read, real)
    ]
    is_open = (
        "hidden" in given[0] or "hidden_start" in given[0] or given[0].items() < given[1].items()
    )
    if given[0] == given[1]:
        note("schedule", "same")
    else:
        note("schedule", "unknown" if is_open else "wrong", real["id"], *given)
    if read["params"].get("known", {}).keys() == real["params"].get("known", {}).keys():
        note("params", "same")
    else:
        note("params", "unknown" if read["params"].get("open") else "wrong", real["id"])


def main(read_path, real_path):
    with open(read_path) as one, open(real_path) as other:
        read, real = json.load(one), json.load(other)
    failed = {file["file"] for file in real["unread"]}
    for file in real["unread"]:
        note("file", "unknown", file["file"].rpartition("/")[2], file["cause"])
    by_id = {dag["id"]: dag for dag in read["dags"] if read["paths"][dag["range"][0]] not in failed}
    for dag in (dag for dag in real["dags"] if real["paths"][dag["range"][0]] not in failed):
        twin = by_id.pop(dag["id"], None)
        note("dag", "same" if twin else "wrong", dag["id"])
        if twin:
            compare_settings(twin, dag)
            compare_tasks(twin, dag)
            compare_edges(twin, dag)
    for name in by_id:
        note("dag", "wrong", name, "is made up")
    for (kind, verdict), count in sorted(counts.items()):
        print("count", kind, verdict, count)


main(*sys.argv[1:])
