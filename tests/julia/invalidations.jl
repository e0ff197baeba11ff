# Each kind of invalidation, with victims that can be counted in the source.

causes(path) = cli("invalidations", path, "-n", "0")["rows"]
tree(path, pattern) = [(node["depth"], node["name"]) for node in
                       only(cli("invalidations", path, "--cause", pattern)["rows"])["tree"]]
summary_of(cause) = (cause["reason"], cause["victims"], cause["recompiled"])

"Return a new module in which `outer` has been compiled, through a call that is poorly inferred."
function compiled_module()
    mod = Module(:Subject)
    Core.eval(mod, quote
        leaf(x) = 1
        middle(items) = leaf(items[1])
        outer(items) = middle(items) + 1
        unused(items) = middle(items) + 2
    end)
    Core.eval(mod, :(outer(Any[1]), unused(Any[1])))
    return mod
end

function record_change(change, mod=compiled_module())
    again = :(outer(Any[1]))
    return saved(Flameglass.@inference (Core.eval(mod, change); Core.eval(mod, again)))
end

const INSERTED_LINE = @__LINE__() + 1
const inserted_path = record_change(:(leaf(x::Int) = 2))

case("an inserted method has its line, its victims, and the price of those that ran again") do
    cause = only(causes(inserted_path))
    @test (cause["name"], cause["file"], cause["line"]) ==
          ("leaf(::Int64)", @__FILE__, INSERTED_LINE)
    @test summary_of(cause) == ("inserted", 3, 2)
    @test (cause["caller"], cause["call"]) == ("middle(::Vector{Any})", "leaf(::Any)")
    @test tree(inserted_path, "leaf") == [(1, "leaf(::Any)"), (2, "middle(::Vector{Any})"),
                                          (3, "outer(::Vector{Any})"), (3, "unused(::Vector{Any})")]
    under(metric) = cli("top", inserted_path, "--metric", metric, "--root-at", "@flag=recompiled",
                        "--focus", "@flag=recompiled")["total"]
    @test 0 < cause["time"] == under("inference") + under("codegen")
    @test cause["time"] <= info(inserted_path)["wait"]["wall"]
end

case("a deleted method is a cause") do
    mod = compiled_module()
    Core.eval(mod, :(leaf(x::Int) = 2; outer(Any[1])))
    cause = only(causes(record_change(:(Base.delete_method(which(leaf, (Int,)))), mod)))
    @test cause["name"] == "leaf(::Int64)" && cause["reason"] == "deleted"
    @test cause["recompiled"] == 2 && cause["time"] > 0
end

case("an overwritten method is one cause") do
    cause = only(causes(record_change(:(leaf(x) = 3))))
    @test cause["name"] == "leaf(::Any)" && cause["recompiled"] == 2
    @test cause["victims"] == 3
end

case("each recompilation is charged to the cause before it") do
    path = record_change(quote
        eval_here(code) = Core.eval(@__MODULE__, code)
        eval_here(:(leaf(x::Int) = 2))
        eval_here(:(unused(Any[1])))
        eval_here(:(leaf(x::Char) = 3))
    end)
    @test summary_of(named(causes(path), "leaf(::Int64)")) == ("inserted", 3, 3)
    @test summary_of(named(causes(path), "leaf(::Char)")) == ("inserted", 2, 1)
end

VERSION >= v"1.12" && case("a redefined constant is a cause") do
    mod = Module(:Subject)
    Core.eval(Main, :(const Subject = $mod))
    Core.eval(mod, :(const LIMIT = 1; middle() = LIMIT; outer(items) = middle() + 1))
    Core.eval(mod, :(outer(Any[1])))
    cause = only(causes(record_change(:(const LIMIT = 2), mod)))
    @test (cause["name"], cause["module"]) == ("LIMIT", "Main.Subject")
    @test summary_of(cause) == ("redefined", 2, 2) && cause["call"] === nothing
end

write_package("Plain", 4, "leaf(x) = 1")
write_package("Extender", 5, "using Plain\nPlain.leaf(x::Int) = 2", "Plain = \"$(Base.UUID(4))\"")
write_package("Cached", 6, """
    using Plain
    middle(items) = Plain.leaf(items[1])
    outer(items) = middle(items) + 1
    precompile(outer, (Vector{Any},))""", "Plain = \"$(Base.UUID(4))\"")

case("cached code that is invalid on arrival has the same cause as loaded code") do
    record_loading("using Extender, Cached")
    for packages in ("Extender, Cached", "Cached, Extender")
        path, _ = record_loading("@eval using $packages; @eval Cached.outer(Any[1])")
        cause = only(causes(path))
        @test (cause["module"], cause["line"]) == ("Extender", 3)
        @test summary_of(cause) == ("inserted", 2, 2)
        @test last.(tree(path, "leaf")[2:end]) ==
              ["middle(::Vector{Any})", "outer(::Vector{Any})"]
    end
end

case("the recorder's own code is no victim") do
    mod = Module(:Subject)
    Core.eval(mod, :(leaf(x) = 1; middle(items, other) = leaf(items[1])))
    Core.eval(mod, :(outer(items) = middle(items, 1); outer(Any[1])))
    Core.eval(mod, :(middle(Any[1], $(Flameglass.Tables()))))
    @test summary_of(only(causes(record_change(:(leaf(x::Int) = 2), mod)))) == ("inserted", 2, 2)
end

case("a recording in which nothing fell has logs, and no causes") do
    report = cli("invalidations", saved(Flameglass.@latency Core.eval(Module(), :((x -> x)(1)))))
    @test (report["victims"], report["time"], report["rows"]) == (0, 0, [])
end

struct InvalidationLists
    logedges::Vector{Any}
    logmeths::Vector{Any}
end

case("both shapes of SnoopCompile's logs are saved, without prices") do
    mod = compiled_module()
    first, second = Flameglass.log_invalidations(true)
    Core.eval(mod, :(leaf(x::Int) = 2))
    Flameglass.log_invalidations(false)
    for logs in (first, InvalidationLists(second, first))
        cause = only(causes(saved(logs)))
        @test (cause["name"], cause["victims"], cause["time"]) == ("leaf(::Int64)", 3, nothing)
    end
    @test_throws "Nothing was invalidated" saved(InvalidationLists([], []))
end
