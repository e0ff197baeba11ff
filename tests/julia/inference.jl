# What holds for inference recordings on every version of Julia.

const NOT_PRECOMPILABLE, CONST_PROP, STALE, ROOT = 1, 2, 4, 256

"Check what holds for the wait of every recording, and return the time of each phase."
function check_wait(path)
    wait, metrics = info(path)["wait"], totals(path)
    phases = Dict(phase["name"] => phase["time"] for phase in wait["phases"])
    @test all(>=(0), values(phases)) && sum(values(phases)) == wait["wall"]
    @test all(name -> get(metrics, name, 0) == phases[name], ["load", "init", "inference", "codegen"])
    @test phases["inference"] + phases["codegen"] <= wait["compile"]
    @test phases["inference"] <= cli("top", path, "--metric", "time")["total"] <= wait["compile"]
    @test metrics["time"] <= wait["wall"] && metrics["llvm"] <= metrics["codegen"]
    return phases
end

const shop_recording = Flameglass.@inference Shop.work()
const shop_path = saved(shop_recording)
const shop_stacks = read_stacks(shop_path)[2]

case("methods keep their module, source position, arguments and signatures") do
    method = only(methods(Shop.cost))
    row = named(top(shop_path, "--group", "method"), "cost")
    @test row["module"] == "Main.Shop"
    @test (row["file"], row["line"]) == (String(method.file), method.line)
    @test row["specializations"] == length(Base.specializations(method)) > 1
    @test calls_of(shop_stacks, "pick")[1].arguments == "item,name,i"

    names = [row["name"] for row in top(shop_path)]
    for item in Shop.items
        @test sprint(Base.show_tuple_as_call, :cost, Tuple{typeof(Shop.cost),typeof(item)}) in names
    end
    base_files = [row["file"] for row in top(shop_path) if row["module"] == "Base.Sort"]
    @test !isempty(base_files) && all(isabspath, base_files) && all(isfile, base_files)
end

case("ROOT is flagged, and hidden unless the view is raw") do
    @test has_flag(only(calls_of(shop_stacks, "ROOT")), ROOT)
    @test named(top(shop_path, "--raw"), "ROOT()")["total"] == totals(shop_path)["time"]
    @test !any(row -> row["name"] == "ROOT()", top(shop_path))
end

case("each entrance has its calling line and the callers of that") do
    triggers = read_triggers(shop_path)
    chains = [chain for (name, chain) in triggers if name == "cost"]
    @test length(chains) == 3
    for chain in chains
        @test chain[1:2] == [("lookup", Shop.DISPATCH_LINE), ("total", Shop.LOOKUP_LINE)]
        @test first.(chain[3:end]) == ["work", "top-level scope"]
    end
    @test [first.(chain) for (name, chain) in triggers if name == "work"] == [["top-level scope"]]
end

struct Deep end
Base.show(io::IO, ::Deep) = print(io, "deep")
const nested = foldl((inner, _) -> Any[inner], 1:24; init=Deep())
const DEEP_LINE = @__LINE__() + 1
const deep_recording = Flameglass.@inference repr(nested)

case("a chain of callers in Base goes on to the line of the script") do
    chain = argmax(length, [chain for (_, chain) in read_triggers(saved(deep_recording))])
    @test length(chain) > 2 * Flameglass.MAX_CALLERS
    @test chain[end] == ("top-level scope", DEEP_LINE)
end

in_main(x) = Shop.uses_helper(x)
const foreign_recording = Flameglass.@inference begin
    in_main(0x01)
    Base.invokelatest(reverse, [Shop.Item(0x01)])
end

case("calls are not precompilable down to the first that is") do
    stacks = read_stacks(saved(foreign_recording))[2]
    @test has_flag(only(calls_of(stacks, "in_main")), NOT_PRECOMPILABLE)
    @test !has_flag(only(calls_of(stacks, "uses_helper")), NOT_PRECOMPILABLE)
    @test has_flag(calls_of(stacks, "reverse")[1], NOT_PRECOMPILABLE)
    # Base cannot name the closure in this `sort`, but Shop can precompile its caller.
    @test !isempty(calls_of(shop_stacks, "sort!")) || !isempty(calls_of(shop_stacks, "_sort!"))
    below_work(stack) = stack.name == "work" ||
                        stack.parent !== nothing && below_work(shop_stacks[stack.parent])
    @test !any(stack -> below_work(stack) && has_flag(stack, NOT_PRECOMPILABLE), shop_stacks)
end

case("a caller is stale once its callee is redefined") do
    stale() = Set(stack.name for stack in read_stacks(saved(foreign_recording))[2]
                  if has_flag(stack, STALE))
    @test isempty(stale())
    @eval Shop helper() = 2
    @test issubset(["in_main", "uses_helper"], stale()) && !("reverse" in stale())
end

case("what was invalidated before the recording is not stale") do
    stacks = read_stacks(saved(Flameglass.@inference @eval in_main(0x01)))[2]
    @test !has_flag(only(calls_of(stacks, "uses_helper")), STALE)
end

function_of_thunk(x) = x + 1
const thunk_recording = Flameglass.@inference @eval for index in 1:2
    function_of_thunk(index)
end

case("a top-level thunk is a call with no signature") do
    path = saved(thunk_recording)
    stacks = read_stacks(path)[2]
    @test named(top(path), "top-level scope")["module"] == "Main"
    @test "top-level scope" in callers_of(stacks, "function_of_thunk")
    @test "top-level scope" in first.(read_triggers(path))
end

const empty_recording = Flameglass.@inference nothing

case("an empty recording gives a file that says so") do
    path = saved(empty_recording)
    @test warns(path, "Nothing was inferred")
    @test [row["name"] for row in top(path, "--raw")] == ["ROOT()"]
end

late(x) = x

case("the timers are off again after an exception, and nesting is refused") do
    @test_throws DomainError Flameglass.@inference sqrt(-1.0)
    @test !Core.Compiler.__measure_typeinf__[]
    @test_throws "nested" Flameglass.@inference Flameglass.@inference nothing

    recording = Flameglass.@inference nothing
    Base.invokelatest(late, 1)
    @test isempty(calls_of(read_stacks(saved(recording))[2], "late"))
end

case("several recordings add up") do
    parts = [shop_recording, thunk_recording]
    @test totals(saved(parts))["time"] == sum(part -> totals(saved(part))["time"], parts)
    @test read(saved(parts)) == read(saved(parts...))
end
