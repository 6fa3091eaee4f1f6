"""What the reader makes of a DAG file's code."""

import json
from unittest import mock

from support import IMPORTS, ReaderTest


def ids(dag):
    return [task["id"] for task in dag["tasks"]]


def strings(task):
    return [
        ("template", one[1]) if isinstance(one, list) else (one["role"], one["text"])
        for one in task["strings"]
    ]


class Interpreter(ReaderTest):
    def test_loops_lambdas_and_imported_helpers_make_tasks(self):
        self.write("helpers.py", IMPORTS + "make = lambda name: BashOperator(task_id=name)")
        dag = self.dag("""
            from helpers import make
            with DAG("d"):
                first, second = [make(f"t{n}") for n in range(2)]
                first >> second
        """)
        self.assertEqual((ids(dag), dag["edges"]), (["t0", "t1"], [[0, 1]]))
        self.assertFalse(dag["hidden_tasks"])

    def test_an_unknown_condition_gives_both_values(self):
        dag = self.dag("""
            import os
            command = "a"
            if os.environ["X"]:
                command = "b"
            BashOperator(task_id="t", dag=DAG("d"), bash_command=command)
        """)
        values = {one["text"]: one["uncertain"] for one in dag["tasks"][0]["strings"]}
        self.assertEqual(values, {"a": True, "b": True})

    def test_unknown_text_is_a_labelled_hole(self):
        self.assertEqual(self.command("f'echo {table}'")[1], "echo \ua7fbtable\ua7fc")

    def test_unseen_code_may_add_tasks(self):
        dag = self.dag("import elsewhere\nelsewhere.fill(DAG('d'))")
        self.assertTrue(dag["hidden_tasks"])

    def test_a_dag_function_is_read_even_if_nothing_calls_it(self):
        dag = self.dag("""
            @dag
            def pipeline(day="today"):
                @task
                def step(value=None): ...
                step(step())
        """)
        self.assertEqual((dag["id"], dag["params"]["known"]), ("pipeline", {"day": "today"}))
        self.assertEqual((ids(dag), dag["edges"]), (["step", "step__1"], [[0, 1]]))

    def test_an_operator_of_the_team_is_mapped_with_its_own_fields(self):
        dag = self.dag("""
            class Mine(BashOperator):
                template_fields = (*BashOperator.template_fields, "extra")
            with DAG("d"):
                Mine.partial(task_id="t", bash_command="a").expand(extra=["{{ ds }}"])
        """)
        (task,) = dag["tasks"]
        self.assertTrue(task["mapped"] and task["own_class"])
        self.assertEqual(strings(task), [("template", "a"), ("template", "{{ ds }}")])

    def test_jinja_in_a_function_and_its_pulls_have_roles(self):
        dag = self.dag("""
            @task
            def step(ti):
                print("{{ ds }}", ti.xcom_pull(task_ids="a"))
            with DAG("d"):
                step()
        """)
        self.assertEqual(
            strings(dag["tasks"][0]),
            [("body", "{{ ds }}"), ("pull", "{{ ti.xcom_pull(task_ids='a') }}")],
        )

    def test_a_key_that_is_not_known_is_left_out_of_a_field_name(self):
        dag = self.dag("""
            import os
            with DAG("d"):
                BashOperator.partial(task_id="a").expand_kwargs([{"bash_command": "{{ ds }}"}])
                BashOperator(task_id="b", env={os.getpid(): "{{ ds }}", os.sep: "{{ ts }}"})
        """)
        fields = {string["field"] for task in dag["tasks"] for string in task["strings"]}
        self.assertEqual(fields - {"bash_command"}, {"bash_command[0]", "env"})

    def test_none_of_the_code_runs(self):
        self.dag(f"open('{self.folder}/ran', 'w').write('x')\nDAG('d')")
        self.assertFalse((self.folder / "ran").exists())

    def test_a_file_is_never_run_as_a_script(self):
        dag = self.dag("DAG('live')\nif __name__ == '__main__':\n    DAG('trial')")
        self.assertEqual(dag["id"], "live")

    def test_a_costly_loop_or_call_gives_up_and_the_rest_is_read(self):
        dag = self.dag("""
            import os
            def slow(): return [[*range(999)] for _ in range(99)]
            total = []
            for a in range(9999):
                for b in range(9999):
                    total.append([*range(999)])
            if os.environ.get("SLOW"):
                [slow() for _ in range(99)]
            BashOperator(task_id="t", dag=DAG("d"), bash_command=f"echo {len(total)}")
        """)
        self.assertEqual(strings(dag["tasks"][0]), [("template", "echo \ua7fbunknown\ua7fc")])

    def test_what_was_not_followed_is_accounted_for(self):
        self.write("broken.py", "# airflow dag\ndef (")
        self.write("endless.py", "# dag\n" + "[*range(9999)]\n" * 999)
        self.write("loose.py", "import airflow\nX = '{{ ds }}'")
        description = self.describe()
        broken, endless = description["unread"]
        self.assertEqual((broken["file"], broken["line"]), (f"{self.folder}/broken.py", 2))
        self.assertIn("too much work", endless["cause"])
        self.assertEqual([one["text"] for one in description["untraced"]], ["{{ ds }}"])

    def test_many_files_give_each_dag_once(self):
        self.write("shared.py", IMPORTS + "shared = DAG('shared')")
        for number in range(210):
            self.write(f"d{number}.py", IMPORTS + f"import shared\nDAG('d{number}')")
        found = sorted(dag["id"] for dag in self.describe()["dags"])
        self.assertEqual(found, sorted(["shared", *(f"d{number}" for number in range(210))]))

    def test_dags_of_one_factory_are_kept_apart_when_their_ids_are_not_known(self):
        self.write(
            "factory.py",
            IMPORTS + "def make(name, text): BashOperator(task_id='t', dag=DAG(name), env=text)",
        )
        for name in ("a", "b"):
            self.write(f"{name}.py", f"# dag\nimport factory, os\nfactory.make(os.sep, '{name}')")
        found = [strings(dag["tasks"][0]) for dag in self.describe()["dags"]]
        self.assertEqual(found, [[("template", "a")], [("template", "b")]])

    def test_a_costly_call_gives_each_caller_its_own_result_of_the_present_inputs(self):
        dag = self.dag("""
            NAME, EXTRA = "a", []
            def load(): return {"names": [NAME], "padding": [n + 1 for n in range(999)]}
            def with_extra(): return [load()["names"][0], *EXTRA]
            with DAG("d"):
                for number in range(300):
                    load()["names"].append("changed")
                    with_extra()
                BashOperator(task_id="-".join(load()["names"]))
                NAME = "b"
                BashOperator(task_id="-".join(with_extra()))
                with_extra()
                EXTRA.append("c")
                BashOperator(task_id="-".join(with_extra()))
        """)
        self.assertEqual(ids(dag), ["a", "b", "b-c"])

    def test_a_costly_call_sees_changes_that_no_variable_leads_to(self):
        self.write("settings.py", "NAME = 'a'")
        for read in ("importlib.import_module('settings').NAME", "elsewhere.NAME"):
            dag = self.dag(f"""
                import elsewhere, importlib, settings
                def load(): return [{read}, [n + 1 for n in range(999)]]
                with DAG("d"):
                    for name in ["a", "a", "a", "b"]:
                        settings.NAME = elsewhere.NAME = name
                        found = load()[0]
                    BashOperator(task_id=found)
            """)
            self.assertEqual(ids(dag), ["b"], read)

    def test_a_costly_call_that_sets_a_variable_is_followed_each_time(self):
        dag = self.dag("""
            COUNT = 0
            def load():
                global COUNT
                COUNT += 1
                return [n + 1 for n in range(999)]
            load(), load(), load()
            DAG(f"d{COUNT}")
        """)
        self.assertEqual(dag["id"], "d3")

    def test_a_costly_call_of_unseen_code_may_add_tasks_each_time(self):
        dag = self.dag("""
            import elsewhere
            def load(): return [elsewhere.fill(), [n + 1 for n in range(999)]]
            load()
            with DAG("d"):
                load()
        """)
        self.assertTrue(dag["hidden_tasks"])

    def test_values_are_those_that_python_gives(self):
        for code in (
            "a = {}; b = a; b |= {'k': 1}; x = a",
            "x = {'a': 1, 'b': [1, 2, 3]}; del x['a'], x['b'][0]",
            "x = {'a': 1}; x.clear()",
            "s = {'a', 'a'}; s.add('a'); s.update(['b'], ['c']); x = sorted(s)",
            "x = [len(set(['a', 'a'])), len({n % 2 for n in range(9)})]",
            "x = [{'a'}, set(), frozenset([1]), frozenset(), {1, 2} - {1}, {1}.copy()]",
            "x = [{'a', 'b'} == {'b', 'a'}, {2} <= {1, 2}]",
            "x = [3, 1, 2]; x.sort(); x.reverse(); x.append(x.pop(0)); x += [*{'k': 1}]",
            "x = sorted(['bb', 'c', 'a'], key=len, reverse=True) + list(filter(None, ['', 'a']))",
            "x = [k for k, _ in sorted({'b': print, 'a': print}.items())]",
            "x = '%s-%s' % tuple(['a', 'b']) + '%s-%s' % (('c',) + ('d',))",
            "import copy; x = [[[[[[1]]]]]]; copy.deepcopy(x)[0][0][0][0][0].append(2)",
        ):
            exec(code, names := {})
            dag = self.dag(f"{code}\nDAG(str(x))")
            self.assertEqual(dag["id"], str(names["x"]), code)

    def test_a_yaml_dag_that_the_reader_gives_up_on_is_listed(self):
        self.write("conf/d.yml", "d:\n  tasks:\n    t:\n      operator: a.BashOperator\n")
        builder = "airpact_reader.interpreter.yaml_dags.loaders.build_file"
        with mock.patch(builder, side_effect=RecursionError):
            (unread,) = self.describe()["unread"]
        self.assertIn("too much work", unread["cause"])

    def spelt(self, code):
        """The text of `x` after the code, in which `c` is not known."""
        start = "from os import environ as c\nx = [0]\nd = {'k': 0}\n"
        found = self.dag(f"{start}{code}\nDAG(str(x))")["id"]
        return found.replace("\ua7fb", "<").replace("\ua7fc", ">")

    def test_a_change_that_may_not_be_made_is_not_certain(self):
        added = "[0, <if>1<endif>]"
        for code, expected in (
            ("if c: x.append(1)", added),
            ("if c: x.extend([1])", added),
            ("if c: x += [1]", added),
            ("if c: x.insert(1, 1)", added),
            ("c and x.append(1)", added),
            ("x.append(1) if c else None", added),
            ("x = x + ([1] if c else [])", added),
            ("x += [n for n in [1] if c]", added),
            ("x.append(1)\nif c: x.remove(1)", added),
            ("for n in [1]:\n if c: continue\n x.append(n)", added),
            ("for n in [0, 1]:\n if n: x.append(n)\n if c: break", added),
            ("def f():\n if c:\n  if c.b: return\n x.append(1)\nf()", added),
            ("def f():\n yield 0\n if c: yield 1\nx = list(f())", added),
            ("if c: d[1] = 1\nx = [0 if n == 'k' else n for n in d]", added),
            ("if c: x.append(5)\nx = [at for at, _ in enumerate(x)]", added),
            ("if c: x.append(1)\nx = list(map(lambda n: n, x))", added),
            ("x = {0}\nif c: x.add(1)", "{<in_any_order>0, <if>1<endif>}"),
            ("if c: d['n'] = 1\nx = d", "{'k': 0, <if>'n': 1<endif>}"),
            ("if c: d.update(n=1)\nx = dict(d.items())", "{'k': 0, <if>'n': 1<endif>}"),
            ("if c: d.setdefault('n', 1)\nx = {'n': 2, **d}", "{'n': <unknown>, 'k': 0}"),
            ("if c: del d['k']\nx = [d['k'], d.get('k'), 'k' in d]", "[0, <unknown>, <unknown>]"),
            ("if c: d.clear()\nx = [len(d), not d]", "[<unknown>, <unknown>]"),
            ("if c: d['n'] = 1\nx = [(lambda k, n=2: n)(**d)]", "[<unknown>]"),
            ("if c: x.append(1)\ns = ''\nfor n in x: s += str(n)\nx = s", "0<if>1<endif>"),
            ("x = '0'\nfor n in '1', '2':\n if c: break\n x += n", "0<if>1<if>2<endif><endif>"),
            ("x = '0'\nfor n in ['1']:\n if c: continue\n x += n", "0<if>1<endif>"),
            ("for n in [0, 1]:\n if not n and c: continue\n if n: x.append(n)\n break", added),
            ("for n in [0]:\n if c: break\nelse: x.append(1)", added),
            ("def f():\n for n in x:\n  if c: break\n  return\n x.append(1)\nf()", added),
            ("x = [9, 0]\nif c: x.append(1)\nx = x[1:]", added),
            ("if c: x.append(1)\nx = [x[:1], x[-1:]]", "[[0], [<if>0<endif>, <if>1<endif>]]"),
            ("if c: x.insert(0, 1)\nx = sorted(x)", added),
            ("x = [0, *filter(None, [1 if c else None])]", added),
            ("y = x if c else [0]\ny[0] = 1", "[<unknown>]"),
            ("d.pop(c.name, None)\nx = d", "{<if>'k': 0<endif>}"),
            ("x = {**d, **({'n': 1} if c else {})}", "{'k': 0, <if>'n': 1<endif>}"),
            ("def f():\n global x\n if c: return\n x = 1\nf()\nx = [x]", "[<unknown>]"),
            ("class O: a = 0\ndef f():\n if c: return\n O.a = 1\nf()\nx = [O.a]", "[<unknown>]"),
            ("x = '_'.join([*(['a'] if c else []), 'b'])", "<if>a_<endif>b"),
            ("x = ('{{ a }}' if c else '{{ b }}') + '.'", "<if>{{ a }}<else>{{ b }}<endif>."),
        ):
            self.assertEqual(self.spelt(code), expected, code)

    def test_a_change_is_certain_to_what_was_made_under_the_same_condition(self):
        for code in (
            "if c:\n y = [0]\n y.append(1)\nx = y",
            "if c:\n y = dict(a=0)\n y['b'] = 1\nx = list(y.values())",
            "for n in [1]:\n if c: continue\nx.append(1)",
            "for n in [0, 1]:\n if n: x.append(n)\n if c: continue",
            "while c:\n if c.b: break\nx.append(1)",
            "def f():\n if c: return\nf()\nx.append(1)",
            "if c: raise ValueError\nx.append(1)",
        ):
            self.assertEqual(self.spelt(code), "[0, 1]", code)

    def test_only_a_list_is_spelt_as_one(self):
        self.assertEqual(self.spelt("x = {'a', 'b'}"), "{<in_any_order>'a', 'b'}")
        self.assertEqual(self.spelt("x = ','.join({'a', 'b'})"), "<in_any_order>a,b")
        self.assertEqual(self.spelt("x = [n for n in {1, 2}]"), "[<in_any_order>1, 2]")
        self.assertEqual(self.spelt("x = [sorted([1, 2], key=c.get)[0]]"), "[<unknown>]")
        self.assertEqual(self.spelt("x = d.keys()"), "<unknown>")

    def test_replace_leaves_the_label_of_a_hole_alone(self):
        command = self.command("f'a_{my_table}'.replace('_', '-')")
        self.assertEqual(command[1], "a-\ua7fbmy_table\ua7fc")

    def test_unseen_code_that_is_called_for_its_effect_may_add_to_a_dict(self):
        for call, is_open in (("fill(p)", True), ("x = fill(p)", False), ("print(p)", False)):
            dag = self.dag(f"from elsewhere import fill\np = {{}}\n{call}\nDAG('d', params=p)")
            self.assertEqual(bool(dag["params"].get("open")), is_open, call)

    def test_a_dict_is_open_only_if_code_that_is_not_followed_may_change_it(self):
        start = "import os, operator, elsewhere\np = {}\nclass O: ...\no = O()\no.p = p\n"
        for code, is_open in (
            ("o.other['k'] = 1", True),
            ("o.other.update(k=1)", True),
            ("getattr(o, os.name)()", True),
            ("operator.setitem(p, 'k', 1)", True),
            ("os.environ.update(p)", False),
            ("q = {'p': p}\nq.update(os.environ)\np = q['p']", True),
            ("p = ({'p': p} | os.environ)['p']", True),
            ("{'p': p}.update(os.environ)", False),
            ("q = {'p': p, **os.environ}", False),
            ("q = {'p': p} | os.environ", False),
            ("def add(k): p[k] = 1\nelsewhere.each(add)", True),
            ("def read(k): return p[k]\nelsewhere.each(read)", False),
            ("q = ['a', 'b']\nwhile os.name:\n p[q[0]] = 1\n del q[0]", True),
            ("o.n = 0\nwhile os.name:\n p[f'k{o.n}'] = 1\n o.n += 1", True),
            ("while os.name: p['k'] = 1", False),
            ("o.other.get('k')", False),
            ("{'p': p}.update(k=os.environ)", False),
        ):
            dag = self.dag(f"{start}{code}\nDAG('d', params=p)")
            self.assertEqual(bool(dag["params"].get("open")), is_open, code)

    def test_a_loop_over_tasks_opens_the_params_of_each_dag_so_far(self):
        loop = "for each in d.tasks: each.params['k'] = 1"
        code = f"DAG('a')\nd = DAG('b')\n{loop}\nDAG('c')\nd = DAG('d')\n{loop}\n"
        self.write("dag.py", f"{IMPORTS}{code}d.params = {{}}\n{loop}\nDAG('e')")
        found = [dag["id"] for dag in self.describe()["dags"] if dag["params"].get("open")]
        self.assertEqual(found, ["a", "b", "c", "d"])

    def test_the_class_of_a_dag_may_add_params_and_names(self):
        for method, expected in (
            ("add_task(self, task): task.params['k'] = 1", (True, False)),
            ("add_task(self, task): task.queue = 'q'", (False, False)),
            ("get_template_env(self): ...", (True, True)),
        ):
            dag = self.dag(f"class Own(DAG):\n def {method}\nOwn('d')")
            found = tuple(bool(dag[part].get("open")) for part in ("params", "macros"))
            self.assertEqual(found, expected, method)

    def test_work_without_statements_and_large_values_count_toward_the_limit(self):
        long = "s = 'x' * 9999\n" + "s += s\n" * 7
        for code in (
            "r = [1, 2]\n[0 " + "for _ in r " * 40 + "if False]",
            long + "s + 'y'\n" * 999,
            long + "f'{s}y'\n" * 999,
            long + "s[1:]\n" * 999,
            "from airflow.sdk import cross_downstream\n"
            "r = [BashOperator(task_id=str(n)) for n in range(300)]\n"
            + "cross_downstream(r, r)\n"
            * 99,
            "r = [0] * 9999\n" + "r.copy()\n" * 9999,
        ):
            self.write("dag.py", IMPORTS + code)
            (unread,) = self.describe()["unread"]
            self.assertIn("too much work", unread["cause"])

    def test_only_a_written_file_that_a_task_could_load_opens_the_search_path(self):
        for name, is_open in (("made.sh", True), ("made.csv", False)):
            dag = self.dag(f"""
                with DAG("d"):
                    BashOperator(task_id="a", bash_command="make > {name} ")
                    BashOperator(task_id="b", bash_command="{name}")
            """)
            self.assertEqual(dag["search_path"]["open"], is_open)

    def test_json_is_written_as_python_writes_it(self):
        data = "{'b': ['é', (1.5, None)], 'a': {1: True}, 'c': [], 'd': '{{ ds }}'}"
        for options in (
            "",
            "indent=2",
            "indent='\\t', sort_keys=True",
            "separators=(',', ':'), ensure_ascii=False",
        ):
            expression = f"json.dumps({data}, {options})"
            dag = self.dag(
                f"import json\nBashOperator(task_id='t', dag=DAG('d'), env={expression})"
            )
            self.assertEqual(
                strings(dag["tasks"][0]), [("template", eval(expression, {"json": json}))]
            )
