"""Writes small .flameglass inference recordings whose answers can be worked out by hand."""

import json

NOT_PRECOMPILABLE, CONST_PROP, STALE, ROOT = 1, 2, 4, 256


class Recording:
    def __init__(self, outside):
        self.strings = [""]
        self.tables = {}
        self.weights = []
        self.root = self.infer(-1, "ROOT()", outside, flags=ROOT)

    def text(self, text):
        if text not in self.strings:
            self.strings.append(text)
        return self.strings.index(text)

    def add(self, table, **row):
        for column, value in row.items():
            self.tables.setdefault(table, {}).setdefault(column, []).append(value)
        return len(self.tables[table][column]) - 1

    def frame(self, signature, module="Demo", arguments="", **frame):
        function = self.add("functions", name=self.text(signature.split("(")[0]))
        method = self.add("methods", function=function, module=self.text(module), line=1,
                          file=self.text("demo.jl"), arguments=self.text(arguments))
        specialization = self.add("specializations", method=method, name=self.text(signature),
                                  has_signature=1)
        return self.add("frames", specialization=specialization, **{"line": 1, "flags": 0} | frame)

    def infer(self, parent, signature, weight, **frame):
        call = self.add("stacks", parent=parent, frame=self.frame(signature, **frame), calls=1)
        self.add("samples", stack=call)
        self.weights.append(weight)
        return call

    def enter(self, callers, *inference, **frame):
        """Callers are (signature, line), outermost first."""
        caller = -1
        for signature, line in callers:
            caller = self.add("stacks", parent=caller, frame=self.frame(signature, line=line),
                              calls=0)
        call = self.infer(self.root, *inference, **frame)
        self.add("triggers", call=call, caller=caller)
        return call

    def save(self, path):
        metric = {"name": "time", "unit": "nanoseconds", "counts_calls": True}
        self.tables["samples"]["weights"] = [self.weights]
        path.write_text(json.dumps({"flameglass": 1, "metrics": [metric], "traits": ["inference"],
                                    "clock": "order", "strings": self.strings} | self.tables))
        return path


def save_demo(path):
    """`draw` has four specializations, of which `shape` explains three."""
    demo = Recording(outside=5000)
    names = {"arguments": "io,shape"}
    main = demo.enter([], "main()", 40, module="Main", flags=NOT_PRECOMPILABLE)
    demo.infer(main, "log(::String, ::Int64, ::Int64)", 6, arguments="format,values")
    demo.infer(main, "log(::String, ::Char)", 4, arguments="format,values", flags=STALE)

    circle = demo.enter([("main()", 3), ("loop(::Int64)", 7)], "draw(::IO, ::Circle)", 100, **names)
    demo.infer(circle, "area(::Circle)", 600, module="Base")
    demo.enter([("loop(::Float64)", 7)], "draw(::IO, ::Box{Int64, 2})", 200, **names)
    line = demo.enter([("loop(::Int64)", 7)], "draw(::IO, ::Line)", 270, **names)
    demo.infer(line, "draw(::IO, ::Line)", 30, flags=CONST_PROP, **names)
    demo.enter([("loop(::Int64)", 9)], "draw(::File, ::Line)", 1500, **names)
    return demo.save(path)


def save_edited_demo(path):
    """The demo after an edit: `loop` draws only circles, a line further down, and `main` sorts."""
    demo = Recording(outside=5000)
    demo.enter([], "main()", 40, module="Main", flags=NOT_PRECOMPILABLE)
    circle = demo.enter([("main()", 3), ("loop(::Int64)", 8)], "draw(::IO, ::Circle)", 100,
                        arguments="io,shape")
    demo.infer(circle, "area(::Circle)", 600, module="Base")
    for number in range(1, 5):
        demo.enter([("main()", 4)], f"sort(::Row{number})", 10 * number, arguments="rows")
    return demo.save(path)


PHASES = ["load", "init", "inference", "codegen", "run"]
GENERATOR = 1024
MS = 10**6


def save_latency(path, init=5, speed=1, samples=False, edit=None):
    """A wait of 1 s unless changed: load 95 ms, init 5, inference 300, codegen 599 and run 1."""
    demo = Recording(outside=0)
    columns = {name: {} for name in ["time", "llvm", "inference", "codegen", "load"]
               + ["init"] * (init > 0) + ["sampled-time"] * samples}

    def add(parent, signature, calls=1, weights=(), **frame):
        stack = demo.infer(parent, signature, 0, **frame)
        demo.tables["stacks"]["calls"][-1] = calls
        demo.tables["specializations"]["has_signature"][-1] = int("(" in signature)
        for name, weight in dict(weights).items():
            columns.get(name, {})[stack] = weight * MS
        return stack

    using = add(-1, "using Shop", 0, {"load": 5}, module="Shop")
    shop = add(using, "Shop", 0, {"load": 20}, module="Shop")
    add(shop, "Shop.__init__", 0, {"init": init}, module="Shop")
    add(using, "Dates", 0, {"load": 70}, module="Dates")
    short = add(demo.root, "price(::Int64)", arguments="item",
                weights={"inference": 100 // speed, "time": 400, "codegen": 500, "llvm": 450})
    add(short, "price(::Int64, ::Bool)", arguments="item,tax", weights={"inference": 150})
    add(short, "@generated total", 0, {"inference": 50}, flags=GENERATOR)
    outer = add(demo.root, "price(::Char)", 0, arguments="item")
    add(outer, "price(::Float64)", 0, {"codegen": 99}, arguments="item")
    add(-1, "main", 0, {"sampled-time": 1})

    kinds = {"time": "inference", "llvm": "codegen", "init": "load", "sampled-time": "cpu"}
    file = json.loads(demo.save(path).read_text())
    file["metrics"] = [{"name": name, "unit": "nanoseconds", "kind": kinds.get(name, name),
                        "counts_calls": index < 4} for index, name in enumerate(columns)]
    file["default_metric"] = 2
    file["samples"]["weights"] = [[column.get(stack, 0) for stack in file["samples"]["stack"]]
                                  for column in columns.values()]
    times = [95, init, 200 + 100 // speed, 599, 1]
    phases = [{"name": name, "time": time * MS} for name, time in zip(PHASES, times)]
    for phase, metric in zip(phases, PHASES[:-1] + ["sampled-time"]):
        if metric in columns:
            phase["metric"] = list(columns).index(metric)
    file["wait"] = {"wall": sum(times) * MS, "cpu": 900 * MS, "compile": sum(times[2:4]) * MS,
                    "recompile": 10 * MS, "gc": 20 * MS, "phases": phases}
    if edit:
        edit(file)
    path.write_text(json.dumps(file))
    return path


RECOMPILED, INVALIDATED = 2048, 4096


def save_invalidations(path, fixed=False, edit=None):
    """`<` has 5 victims and costs 4 ms. `>` has 3 and costs 600 ms, unless it is fixed."""
    demo = Recording(outside=0)
    inference, codegen, victims = columns = {}, {}, {}

    def fall(parent, signature, flags=INVALIDATED, **frame):
        stack = demo.infer(parent, signature, 0, flags=flags, **frame)
        demo.tables["stacks"]["calls"][-1] = 0
        victims[stack] = int(flags == INVALIDATED)
        return stack

    def cause(signature, call):
        stack = fall(-1, signature, 0, module="Chains")
        demo.add("invalidations", cause=stack, reason=demo.text("inserted"))
        return fall(stack, call, 0, module="Base")

    def infer(parent, signature, times, victim=None):
        call = demo.infer(parent, signature, 0, flags=0 if victim is None else RECOMPILED)
        inference[call], codegen[call] = (time * MS for time in times)
        if victim is not None:
            demo.add("recompilations", call=call, victim=victim)
        return call

    less = cause("<(::Index, ::Int64)", "<(::Any, ::Int64)")
    clamp = fall(less, "clamp(::Any)")
    for name in "abcd":
        fall(clamp, f"{name}()")
    parent = infer(demo.root, "main()", (50, 20))
    if not fixed:
        greater = cause(">(::Index, ::Int64)", ">(::Any, ::Int64)")
        fall(greater, "idle(::Any)")
        pad = fall(greater, "pad(::Any)")
        parent = infer(parent, "show(::IO)", (100, 200), fall(pad, "show(::IO)"))
        infer(infer(parent, "pad(::Any)", (40, 60), pad), "fresh(::Int64)", (150, 50))
    infer(parent, "clamp(::Any)", (1, 3), clamp)

    file = json.loads(demo.save(path).read_text())
    file["metrics"] = [{"name": kind, "unit": "nanoseconds", "kind": kind, "counts_calls": True}
                       for kind in ("inference", "codegen")]
    file["metrics"].append({"name": "invalidations", "unit": "count", "kind": "invalidation"})
    file["samples"]["weights"] = [[column.get(stack, 0) for stack in file["samples"]["stack"]]
                                  for column in columns]
    if edit:
        edit(file)
    path.write_text(json.dumps(file))
    return path
