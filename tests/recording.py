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
