"""The values that the reader works out. Where Python can run the code, it is the authority."""

import textwrap

from support import IMPORTS, ReaderTest

PRELUDE = """\
import contextlib, enum, functools, os
from collections import defaultdict, namedtuple
from dataclasses import KW_ONLY, asdict, dataclass, field
from typing import ClassVar
"""

# Each sets `result` to a string.
EXACT = {
    "percent": 'result = "%5s|%-4s|%-5d|%05d|%d|%.2s" % ("a", "b", 1, 2, 3.7, "xyz")',
    "partition": 'result = str("a,b".partition(",") == ("a", ",", "b"))',
    "starred": "a, *b, c = 1, 2, 3, 4; result = str([a, b, c])",
    "next": 'result = next(x for x in ["a", "b"] if x > "a") + next((x for x in []), "c")',
    "any and all": "result = str([any([0, 1]), any([]), all([1, 0]), all([])])",
    "type checking": """
        import typing
        from typing import TYPE_CHECKING
        result = "checked" if TYPE_CHECKING or typing.TYPE_CHECKING else "run"
    """,
    "fromkeys": 'result = str(dict.fromkeys(["a", "b", "a"], 1))',
    "defaultdict": """
        groups = defaultdict(list)
        for key, item in ("a", "x"), ("b", "y"), ("a", "z"):
            groups[key].append(item)
        result = str(dict(groups))
    """,
    "namedtuple": """
        Job = namedtuple("Job", "name, size", defaults=["big"])
        name, size = job = Job("a")
        result = name + size + job[0] + job._replace(size="small").size
    """,
    "dataclass": """
        @dataclass
        class Base:
            kind: ClassVar[str] = "k"
            name: str
            _: KW_ONLY
            tags: list = field(default_factory=list)
        @dataclass
        class Job(Base):
            inner: object = None
            def __post_init__(self):
                self.tags.append(self.name)
        result = str(asdict(Job("a", Job("b"))))
    """,
    "enum": """
        class Mode(enum.Enum):
            FULL = "f"
            WHOLE = "f"
            DAILY = "d"
            @property
            def flag(self):
                return "--" + self.value
        tests = [Mode("f") is Mode.WHOLE, Mode["DAILY"] in (Mode.FULL,)]
        result = str([mode.name + mode.flag for mode in Mode] + tests)
    """,
    "match": """
        def size(count):
            match count:
                case 1 | 2:
                    return "few"
                case many if many > 5:
                    return f"all {many}"
            return "some"
        result = size(2) + size(3) + size(9)
    """,
    "try": """
        steps = []
        def work(fails):
            try:
                if fails:
                    raise ValueError
                return "done"
            except ValueError:
                return "failed"
            finally:
                steps.append("end")
        result = work(False) + work(True) + str(steps)
    """,
    "caches": """
        @functools.lru_cache(maxsize=None)
        def shelf(name):
            return []
        class Room:
            @functools.cached_property
            def shelf(self):
                return []
        room = Room()
        room.shelf.append(1)
        shelf("a").append(2)
        result = str([room.shelf, shelf("a"), shelf("b")])
    """,
    "hooks on classes": """
        names = []
        class Base:
            def __init_subclass__(cls, prefix):
                names.append(prefix + cls.__name__)
        def marked(cls):
            setattr(cls, "mark", "!")
            return cls
        @marked
        class Job(Base, prefix="a"):
            def __call__(self):
                return type(self).mark
        result = names[0] + Job()() + str(isinstance(Job(), (str, Base)))
    """,
    "setters": """
        seen = []
        class Upper:
            def __set_name__(self, owner, name): self.name = "_" + name
            def __get__(self, job, owner): return getattr(job, self.name)
            def __set__(self, job, value): setattr(job, self.name, value.upper())
        class Base:
            kind = Upper()
            @property
            def name(self): return self._name
            @name.setter
            def name(self, value): self._name = value + "!"
        class Job(Base):
            def __setattr__(self, name, value):
                seen.append(name)
                super().__setattr__(name, value)
        job = Job()
        job.name, job.kind = "a", "b"
        result = job.name + job.kind + str(seen)
    """,
    "attributes that are kept elsewhere": """
        class Options(dict):
            def __getattr__(self, name): return self[name]
            def __setattr__(self, name, value): self[name] = value
        options = Options()
        options.name = "a"
        options.name += "b"
        result = options.name
    """,
    "__dict__": """
        class Job:
            size = "big"
        job = Job()
        job.__dict__.update(name="a", size="small")
        vars(job)["kind"] = "b"
        result = job.name + job.size + job.kind
        del job.size
        result += job.size
    """,
    "operators": """
        class Word:
            def __init__(self, text): self.text = text
            def __rshift__(self, other): return Word(self.text + other)
            def __rrshift__(self, other): return Word(other + self.text)
            def __or__(self, other): return NotImplemented
            def __getitem__(self, key): return self.text + key
            def __setitem__(self, key, value): self.text += key + value
            def __iter__(self): yield self.text
            def __iadd__(self, other):
                self.text += other
                return self
        class Other:
            def __ror__(self, word): return word["f"]
        word = same = "a" >> Word("b") >> "c"
        word += "d"
        word["e"] = "="
        result = (same | Other()) + str([text for text in same])
    """,
    "__new__": """
        class Shelf:
            only = None
            def __new__(cls, name):
                if cls.only is None:
                    cls.only = super().__new__(cls)
                    cls.only.names = []
                return cls.only
            def __init__(self, name): self.names.append(name)
        Shelf("a")
        result = str(Shelf("b").names)
    """,
    "metaclass": """
        class Single(type):
            made = {}
            def __new__(mcs, name, bases, names):
                names["title"] = name.lower()
                made = super().__new__(mcs, name, bases, names)
                made.mark = "!"
                return made
            def __call__(cls):
                if cls not in cls.made:
                    cls.made[cls] = super().__call__()
                return cls.made[cls]
        class Shelf(metaclass=Single):
            def __init__(self): self.names = []
        Shelf().names.append(Shelf.title + Shelf.mark)
        result = str(Shelf().names)
    """,
    "a base's method by its name": """
        import abc
        class Single(abc.ABCMeta):
            def __call__(cls): return abc.ABCMeta.__call__(cls, "a")
        class Job(abc.ABC, metaclass=Single):
            def __init__(self, name): self.name = name
            def __setattr__(self, name, value): abc.ABC.__setattr__(self, name, value + "!")
        result = Job().name
    """,
    "names of functions": """
        def work(): ...
        @functools.wraps(work)
        def wrapper(): ...
        work.__name__ = "other"
        result = wrapper.__name__ + work.__name__
    """,
    "context managers": """
        steps = []
        class Door:
            def __enter__(self): return "in"
            def __exit__(self, *error): steps.append("out")
        @contextlib.contextmanager
        def stage(name):
            steps.append(name)
            try:
                yield name.upper()
            finally:
                steps.append("/" + name)
        def work():
            with stage("a") as first, stage("b"), contextlib.ExitStack() as stack:
                stack.callback(steps.append, "last")
                steps.extend([first, stack.enter_context(Door())])
                return "done"
        result = work() + str(steps)
    """,
    "suppress": """
        def work():
            steps = ["a"]
            with contextlib.suppress(ValueError):
                raise ValueError
                steps.append("b")
            steps.append("c")
            return steps
        result = str(work())
    """,
    "while": """
        queue, seen, count = [1, 2, 3, 4], [], 0
        while queue:
            if (item := queue.pop(0)) == 2:
                continue
            seen.append(item)
        else:
            seen.append("end")
        while True:
            count += 1
            if count > 2:
                break
        else:
            count = 0
        result = str([seen, count])
    """,
}


def commands(dag):
    """What each task's command may be, with `?` for a value that is not known."""
    found = {}
    for task in dag["tasks"]:
        for one in task["strings"]:
            text = one[1] if isinstance(one, list) else one.get("text") or "?"
            found.setdefault(task["id"], set()).add(text)
    return found


class Values(ReaderTest):
    def tasks(self, code):
        """The commands of the tasks that `code` makes, as with `run(id, command)`."""
        body = textwrap.indent(textwrap.dedent(code), "    ")
        helper = "def run(name, command): BashOperator(task_id=name, bash_command=command)\n"
        return commands(self.dag(f"{PRELUDE}{helper}with DAG('d'):\n{body}"))

    def results(self, code):
        return self.tasks(textwrap.dedent(code) + "\nrun('t', result)")["t"]

    def test_known_values_are_those_of_python(self):
        for name, code in EXACT.items():
            with self.subTest(name):
                self.setUp()
                names = {"__name__": __name__}
                exec(PRELUDE + textwrap.dedent(code), names)
                self.assertEqual(self.results(code), {names["result"]})

    def test_an_object_with_a_length_may_be_false(self):
        code = """
            class Steps:
                def __len__(self): return 0
            result = "some" if Steps() else "none"
        """
        self.assertEqual(self.results(code), {"some", "none"})

    def test_a_handler_is_a_branch_only_if_the_body_may_fail(self):
        found = self.tasks("""
            try:
                unknown = os.environ["A"]
            except KeyError:
                unknown = "fallback"
                run("warn", "x")
            try:
                known = "sure"
            except KeyError:
                known = "never"
            kept = "default"
            try:
                kept = os.environ["B"]
            except KeyError:
                pass
            run("a", unknown), run("b", known), run("c", kept)
        """)
        expected = {"warn": {"x"}, "a": {"?", "fallback"}, "b": {"sure"}, "c": {"?", "default"}}
        self.assertEqual(found, expected)

    def test_a_handler_may_import_what_the_body_cannot(self):
        self.write("texts.py", "result = 'here'")
        code = """
            try:
                from deployed.texts import result
            except ImportError:
                from texts import result
        """
        self.assertEqual(self.results(code), {"here"})

    def test_the_default_of_an_unknown_look_up_counts_if_it_is_a_template(self):
        found = self.tasks("run('a', os.getenv('A', '{{ ds }}')), run('b', os.getenv('B', 'x'))")
        self.assertEqual(found, {"a": {"?", "{{ ds }}"}, "b": {"?"}})

    def test_a_test_of_a_member_divides_the_records(self):
        found = self.tasks("""
            jobs = {"a": {"kind": "sql", "text": "select"}, "b": {"kind": "sh", "text": "ls"}}
            job = jobs[os.environ["JOB"]]
            if job["kind"] == "sql":
                run("query", job["text"])
            else:
                run("shell", job["text"])
        """)
        self.assertEqual(found, {"query": {"?", "select"}, "shell": {"?", "ls"}})

    def test_a_context_manager_keeps_its_group_open(self):
        found = self.tasks("""
            from airflow.sdk import TaskGroup
            @contextlib.contextmanager
            def stage(name):
                with TaskGroup(name):
                    yield name
            with stage("load") as name:
                run("inside", name)
            run("outside", "x")
        """)
        self.assertEqual(found, {"load.inside": {"load"}, "outside": {"x"}})

    def test_a_pydantic_model_has_its_defaults_and_nested_members(self):
        found = self.tasks("""
            from pydantic import BaseModel, Field
            class Plan(BaseModel):
                jobs: list
                shell: str = Field("sh", description="")
            plan = Plan.model_validate({"jobs": [{"name": "a"}]})
            run(plan.jobs[0].name, plan.model_dump()["shell"])
        """)
        self.assertEqual(found, {"a": {"sh"}})

    def test_the_validators_of_a_model_are_called_in_pydantics_order(self):
        code = """
            from pydantic import BaseModel, field_validator, model_validator
            class Job(BaseModel):
                name: str
                @model_validator(mode="after")
                def last(self):
                    self.name += "4"
                    return self
                @field_validator("name")
                def late(cls, name): return name + "3"
                @field_validator("name", mode="before")
                def early(cls, name): return name + "2"
                @model_validator(mode="before")
                def first(cls, given): return {"name": given["title"] + "1"}
            class Plan(BaseModel):
                jobs: dict[str, Job | None]
            result = Plan(jobs={"a": {"title": "a"}}).jobs["a"].name
        """
        self.assertEqual(self.results(code), {"a1234"})

    def test_what_follows_a_call_that_raises_may_not_run(self):
        code = """
            def check(): raise ValueError
            result = "kept"
            with contextlib.suppress(ValueError):
                check()
                result = "replaced"
                print(result)
        """
        self.assertEqual(self.results(code), {"kept", "replaced"})

    def test_a_while_loop_that_is_not_seen_to_end_leaves_its_counter_unknown(self):
        for test, last in (("os.environ", "pass"), ("True", "if os.environ: break"), ("1", "pass")):
            code = f"result = 0\nwhile {test}:\n result += 1\n {last}\nresult = str(result)"
            self.assertEqual(self.results(code), {"\ua7fbunknown\ua7fc"}, test)

    def test_a_while_loop_that_is_not_seen_to_end_leaves_the_steps_to_the_tasks(self):
        found = self.tasks("""
            import elsewhere
            def drain(queue):
                while queue:
                    print(elsewhere.take(queue))
            for number in range(100):
                drain([number])
                run(f"t{number}", "date")
        """)
        self.assertEqual(found, {f"t{number}": {"date"} for number in range(100)})

    def test_modules_are_found_by_name_and_on_added_paths(self):
        self.write("vendor/sql/queries.py", "text = 'select'")
        code = """
            import importlib, sys
            sys.path.append(os.path.join(os.path.dirname(__file__), "vendor", "sql"))
            result = importlib.import_module("queries").text
        """
        self.assertEqual(self.results(code), {"select"})

    def test_airflows_jinja_is_untraced_in_a_module_that_nothing_is_seen_to_import(self):
        self.write("dag.py", IMPORTS + "DAG('d')")
        self.write("dags/settings.py", "day = '{{ ds }}'\npage = '{{ title }}'")
        self.write("site/pages.py", "page = '{{ task.name }}'")
        self.assertEqual([one["text"] for one in self.describe()["untraced"]], ["{{ ds }}"])
