import json
import re

from program import DATA, ProgramTest
from recording import GENERATOR, MS, NOT_PRECOMPILABLE, Recording, save_latency
from support import SOURCE_DIR

RECOMPILED, INVALIDATED, ALWAYS_SPECIALIZED = 2048, 4096, 8192
FILES = {"Main": "/home/me/run.jl", "Shop": "/home/me/Shop/src/Shop.jl",
         "Base": "/opt/julia/share/julia/base/array.jl",
         "Base.JuliaSyntax": "/home/builder/work/base/JuliaSyntax/src/kinds.jl",
         "Lib": "/home/me/.julia/packages/Lib/aB3dE/src/Lib.jl"}


class Session(Recording):
    """Signatures are terms, as Julia saves them, and weights are in milliseconds."""

    def __init__(self):
        self.terms = {}
        super().__init__(outside=0)

    def term(self, kind, head, *children):
        if (kind, head, children) not in self.terms:
            self.terms[kind, head, children] = self.add("terms", kind=kind, head=self.text(head),
                                                        children=list(children))
        return self.terms[kind, head, children]

    def frame(self, signature, module="Shop", arguments="x", **frame):
        name, types = signature.split("(")[0], re.findall(r"::(\w+)", signature)
        method = self.add("methods", function=self.add("functions", name=self.text(name)), line=10,
                          module=self.text(module), file=self.text(FILES[module]),
                          arguments=self.text(arguments))
        term = self.term(3, name, *(self.term(0, type) for type in types))
        specialization = self.add("specializations", method=method, term=term, has_signature=1)
        return self.add("frames", specialization=specialization, **{"line": 10, "flags": 0} | frame)

    def infer(self, parent, signature, weight, **frame):
        return super().infer(parent, signature, weight * MS, **frame)

    def enter(self, callers, *inference, **frame):
        """Callers are (module, signature, line), outermost first."""
        caller = -1
        for module, signature, line in callers:
            caller = self.add("stacks", parent=caller, calls=0,
                              frame=self.frame(signature, module, line=line))
        call = self.infer(self.root, *inference, **frame)
        self.add("triggers", call=call, caller=caller)
        return call


class FindingsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.session = Session()
        self.path = self.folder / "session.flameglass"

    def find(self, kind, *options):
        rows = self.report("findings", self.session.save(self.path), *options)["rows"]
        return [row for row in rows if row["kind"] == kind]

    def advice(self, name):
        text = self.cli("specializations", self.session.save(self.path), "--match", name).stdout
        return re.search(rf"^{name}: (.*)", text, re.M).group(1)


class Specialization(FindingsTest):
    def enter_show(self, callee=0, **frame):
        for kind in "ABCD":
            call = self.session.enter([], f"show(::IO, ::{kind})", 100, arguments="io,item",
                                      **frame)
            self.session.infer(call, f"print(::{kind})", callee, module="Base")

    def test_dynamic_calls_become_one_that_costs_their_mean(self):
        self.enter_show(callee=50)
        [row] = self.find("specialization")
        self.assertEqual([row[key] for key in ("weight", "name", "module", "file", "line")],
                         [300 * MS, "show", "Shop", FILES["Shop"], 10])
        self.assertIn("4 types of its argument “item”", row["title"])
        self.assertIn("@nospecialize(item)", row["advice"])
        rows = self.report("specializations", self.path)["rows"]
        self.assertEqual({row["name"]: row["could_save"] for row in rows},
                         {"show": 300 * MS, "print": 0})

    def test_signatures_that_differ_in_another_argument_stay_apart(self):
        for io, kind in ("IO", "A"), ("IO", "B"), ("IO", "C"), ("File", "D"):
            self.session.enter([], f"show(::{io}, ::{kind})", 100, arguments="io,item")
        self.assertEqual(self.find("specialization")[0]["weight"], 200 * MS)

    def test_no_advice_where_the_callers_know_the_types(self):
        main = self.session.enter([], "main()", 1)
        for kind in "ABCD":
            self.session.infer(main, f"show(::{kind})", 100)
        self.assertEqual(self.find("specialization"), [])
        self.assertIn("callers know the types", self.advice("show"))

    def test_no_advice_where_the_time_is_in_callees(self):
        self.enter_show(callee=900)
        self.assertEqual(self.find("specialization"), [])
        self.assertIn("in what it calls", self.advice("show"))

    def test_no_advice_on_a_method_with_type_parameters(self):
        self.enter_show(flags=ALWAYS_SPECIALIZED)
        self.assertEqual(self.find("specialization"), [])
        self.assertIn("type parameters", self.advice("show"))

    def test_advice_on_a_library_only_once_it_is_called_mine(self):
        self.enter_show(module="Lib")
        self.session.enter([], "main()", 1, module="Main")
        self.assertEqual(self.find("specialization"), [])
        self.assertIn("not your code", self.advice("show"))
        self.assertEqual(len(self.find("specialization", "--mine", "@module=Lib")), 1)


class Dispatch(FindingsTest):
    def test_a_line_that_meets_several_types_could_save_all_but_the_heaviest(self):
        for kind, weight in ("A", 100), ("B", 300), ("C", 50):
            self.session.enter([("Shop", "loop()", 17)], f"sort(::{kind})", weight, module="Base")
        [row] = self.find("dispatch")
        self.assertEqual([row[key] for key in ("weight", "name", "line")], [150 * MS, "loop", 17])
        self.assertRegex(row["title"], "^Shop.jl:17 .*“sort”.* 3 signatures in 450 ms")

    def test_one_type_for_each_specialization_of_the_caller_saves_nothing(self):
        for kind in "ABC":
            self.session.enter([("Shop", f"loop(::{kind})", 17)], f"sort(::{kind})", 100,
                               module="Base")
        self.assertEqual(self.find("dispatch"), [])

    def test_a_library_line_is_not_mine_to_change(self):
        for kind in "ABC":
            self.session.enter([("Shop", "loop()", 17), ("Base", "println()", 46)],
                               f"print(::{kind})", 100, module="Base")
        self.assertEqual(self.find("dispatch"), [])


class Precompiling(FindingsTest):
    def test_entry_points_and_what_is_left(self):
        session = self.session
        work = session.enter([], "work()", 10, module="Main", flags=NOT_PRECOMPILABLE)
        session.infer(session.infer(work, "checkout(::Cart)", 100), "sum(::Cart)", 200,
                      module="Base")
        session.infer(work, "println(::String)", 40, module="Base")
        foreign = session.infer(work, "each(::Closure)", 20, flags=NOT_PRECOMPILABLE)
        session.infer(foreign, "length(::Cart)", 30, module="Base")
        session.enter([("Main", "work()", 3), ("Shop", "checkout(::Cart)", 11),
                       ("Shop", "helper()", 30)], "round(::Float64)", 400, module="Base")
        session.enter([("Shop", "checkout(::Cart)", 12)], "show(::Expr)", 80, module="Base",
                      flags=RECOMPILED)

        [row] = self.find("precompile")
        self.assertEqual(row["weight"], 730 * MS)
        self.assertEqual([(point["name"], point["weight"]) for point in row["entry_points"]],
                         [("checkout", 700 * MS), ("each", 30 * MS)])
        self.assertIn("to Shop that calls “checkout”, “each”", row["advice"])
        parts = self.report("findings", self.path)["compilation"]
        self.assertEqual({name: time // MS for name, time in parts.items()},
                         {"workload": 730, "invalidated": 80, "script": 10, "foreign_type": 20,
                          "library": 40})

    def test_a_closure_is_no_entry_point(self):
        self.session.enter([], "#3(::Cart)", 300)
        self.session.enter([], "checkout(::Cart)", 100)
        [row] = self.find("precompile")
        self.assertEqual([row["weight"], len(row["entry_points"]), row["name"]],
                         [400 * MS, 1, "checkout"])

    def test_a_part_of_base_is_a_library_wherever_it_was_built(self):
        self.session.enter([], "checkout(::Cart)", 100)
        self.session.enter([], "parse(::String)", 300, module="Base.JuliaSyntax")
        self.assertEqual([row["module"] for row in self.find("precompile")], ["Shop"])

    def test_a_script_is_told_to_become_a_package_only_if_nothing_else_helps(self):
        work = self.session.enter([], "work()", 10, module="Main")
        self.session.infer(work, "plot()", 500, module="Lib")
        [row] = self.find("precompile")
        self.assertEqual([row["weight"], row["file"]], [510 * MS, FILES["Main"]])
        self.assertIn("into a package", row["advice"])

        for kind in "ABCD":
            self.session.enter([], f"show(::{kind})", 100, module="Main")
        self.assertEqual(self.find("precompile"), [])

    def test_code_generation_is_named_only_where_it_is_counted(self):
        for module in "Main", "Shop":
            self.session = Session()
            self.session.enter([], "work()", 500, module=module)
            [row] = self.find("precompile")
            self.assertIn("500 ms on inference", row["title"])
            self.assertNotIn("code generation", row["title"])
        self.assertRegex(self.cli("findings", self.path).stdout, "Inference +Why it was not cached")
        self.assertIn("3.28 s on inference and code generation",
                      self.cli("findings", SOURCE_DIR / "data/examples/weather.flameglass").stdout)

    def test_a_generator_inside_another_counts_once(self):
        call = self.session.enter([], "convert(::A)", 5)
        outer = self.session.infer(call, "@generated convert()", 100, flags=GENERATOR)
        self.session.infer(outer, "@generated factor()", 300, flags=GENERATOR)
        self.assertEqual([(row["name"], row["weight"]) for row in self.find("generated")],
                         [("@generated convert", 400 * MS)])


class Invalidation(FindingsTest):
    def invalidate(self, cause_module, caller_module):
        session = self.session
        cause = session.add("stacks", parent=-1, calls=0,
                            frame=session.frame(">(::Index)", cause_module))
        victim = session.add("stacks", parent=cause, calls=0,
                             frame=session.frame("count()", caller_module, flags=INVALIDATED))
        session.add("invalidations", cause=cause, reason=session.text("inserted"))
        call = session.enter([], "count()", 200, module=caller_module, flags=RECOMPILED)
        session.infer(call, "helper()", 50, module="Base")
        session.add("recompilations", call=call, victim=victim)
        session.enter([], "work()", 20, module="Main")

        file = json.loads(session.save(self.path).read_text())
        file["metrics"][0]["kind"] = "inference"
        file["metrics"].append({"name": "invalidations", "unit": "count", "kind": "invalidation"})
        samples = file["samples"]
        samples["weights"] = [samples["weights"][0] + [0], [0] * len(samples["stack"]) + [1]]
        samples["stack"].append(victim)
        self.path.write_text(json.dumps(file))
        row = self.report("findings", self.path)["rows"][0]
        self.assertEqual([row[key] for key in ("kind", "name", "module", "weight")],
                         ["invalidation", ">", cause_module, 250 * MS])
        return row

    def test_my_method_is_the_line_to_edit(self):
        row = self.invalidate("Shop", "Base")
        self.assertEqual(row["file"], FILES["Shop"])
        self.assertIn("Remove the method", row["advice"])

    def test_else_my_poorly_inferred_caller_is(self):
        row = self.invalidate("Lib", "Shop")
        self.assertEqual(row["file"], FILES["Shop"])
        self.assertIn("In “count”, declare the types", row["advice"])

    def test_a_view_without_the_victims_still_knows_their_number(self):
        self.invalidate("Shop", "Base")
        row = self.report("findings", self.path, "--focus", "helper")["rows"][0]
        self.assertRegex(row["title"], "invalidated 1 specialization, which cost 50.0 ms")

    def test_only_my_code_keeps_what_my_method_invalidated(self):
        row = self.invalidate("Shop", "Base")
        self.assertEqual(self.report("findings", self.path, "--only-mine")["rows"][0], row)

    def test_else_the_package_should_hear_of_it(self):
        self.assertIn("Report it to Lib", self.invalidate("Lib", "Base")["advice"])


class Loading(ProgramTest):
    def test_my_init_and_a_dependency_are_apart_from_my_package(self):
        path = save_latency(self.folder / "wait.flameglass", init=200)
        rows = self.report("findings", path, "--mine", "@module=Shop")["rows"]
        self.assertEqual([(row["name"], row["weight"]) for row in rows if row["kind"] == "load"],
                         [("Shop.__init__", 200 * MS), ("Dates", 70 * MS)])

    def test_a_library_counts_with_all_that_it_brings_in(self):
        path = save_latency(self.folder / "wait.flameglass", init=200)
        rows = self.report("findings", path, "--mine", "@module=Demo")["rows"]
        self.assertEqual([(row["name"], row["weight"]) for row in rows if row["kind"] == "load"],
                         [("using Shop", 295 * MS)])

    def test_the_parts_of_compilation_add_up_to_its_phases(self):
        report = self.report("findings", save_latency(self.folder / "wait.flameglass"))
        self.assertEqual(sum(report["compilation"].values()), (300 + 599) * MS)


class RunTime(ProgramTest):
    def find(self, stacks, *options):
        path = self.folder / "run.folded"
        path.write_text(stacks)
        return self.cli("findings", path, "--mine", "^my_", *options).stdout

    def test_library_time_falls_on_my_nearest_function(self):
        stacks = "my_main;my_parse;split;copy 60\nmy_main;my_parse 10\nmy_main;sort;my_less 30\n"
        rows = json.loads(self.find(stacks, "--json"))["rows"]
        self.assertEqual([(row["kind"], row["name"], row["weight"]) for row in rows],
                         [("hot", "my_parse", 70), ("hot", "my_less", 30)])
        self.assertIn("85.7% of that is in “split”", rows[0]["advice"])

    def test_counted_instructions_have_hot_spots_and_a_log_of_compilations_has_none(self):
        def find(name, *options):
            rows = json.loads(self.cli("findings", DATA / name, "--json", *options).stdout)["rows"]
            return [(row["name"], row["weight"]) for row in rows]

        self.assertEqual(find("relative-positions.callgrind"), [("scale_row", 940), ("main", 60)])
        self.assertEqual(find("trace-compile-timing-1.12.txt", "--mine", "."), [])

    def test_a_share_of_memory_is_not_called_a_share_of_the_run(self):
        text = self.cli("findings", DATA / "allocs-1.10.pb.gz").stdout
        self.assertIn("of the allocations", text)
        self.assertNotIn("of the run", text)

    def test_nothing_stands_out_in_a_flat_profile(self):
        text = self.find("".join(f"my_{number} 1\n" for number in range(100)))
        self.assertIn("Nothing stands out.", text)

    def test_a_name_stays_text(self):
        self.assertIn("my_\\x1b[2J", self.find("my_\x1b[2J 5\n"))

    def test_a_file_without_times_by_signature_says_what_to_record(self):
        path = SOURCE_DIR / "tests/data/infer-medium-1.10.pb.gz"
        self.assertIn("@latency", self.cli("findings", path).stdout)
