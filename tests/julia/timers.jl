# Julia 1.6 to 1.11: the compiler's tree of timers.

const Timing = Core.Compiler.Timings.Timing

flatten(timing) = reduce(vcat, map(flatten, timing.children); init=Any[timing])
inclusive(timing) = sum(node -> Int(node.time), flatten(timing))
with_times(timing, start, time) =
    Timing(timing.mi_info, start, start, time, timing.children, timing.bt)

"The layout of SnoopCompile 2.x to 3.1."
struct TimedNode
    mi_timing::NamedTuple
    start_time::Float64
    children::Vector{TimedNode}
    bt::Any
end

TimedNode(timing::Timing) = TimedNode(
    (; timing.mi_info, inclusive_time=inclusive(timing) / 1e9, exclusive_time=timing.time / 1e9),
    timing.start_time / 1e9, TimedNode[TimedNode(child) for child in timing.children], timing.bt)

const root = shop_recording.root
const timers_path = saved(root)

case("time and count of each specialization equal Julia's timers") do
    expected = Dict{String,Vector{Int}}()
    for node in flatten(root)
        node.mi_info.mi.def.module === Shop || continue
        name = sprint(Base.show_tuple_as_call, node.mi_info.mi.def.name, node.mi_info.mi.specTypes)
        get!(expected, name, [0, 0]) .+= (node.time, 1)
    end
    rows = top(timers_path, "--raw")
    @test length(expected) > 10
    @test expected == Dict(row["name"] => [row["self"], row["count"]]
                           for row in rows if row["module"] == "Main.Shop")
    @test totals(timers_path) == Dict("time" => inclusive(root))
    @test named(rows, "ROOT()")["self"] == root.time
    @test sum(row -> row["count"], rows) == length(flatten(root))
    @test length(read_triggers(timers_path)) == length(root.children)
end

case("a recording has the total and the counts of its timers") do
    counts(path) = Dict(row["name"] => row["count"] for row in top(path) if row["count"] > 0)
    @test counts(shop_path) == counts(timers_path)
    @test cli("top", shop_path)["total"] == inclusive(root) - root.time
    @test totals(shop_path)["time"] == inclusive(root)
end

case("calls start when Julia says, and samples do not overlap") do
    samples = read_stacks(timers_path)[1]["samples"]
    times, weights = samples["time"], samples["weights"][1]
    starts = Dict(reverse(collect(zip(samples["stack"], times))))
    expected = [Int(node.start_time - root.start_time) for node in flatten(root)]
    @test [starts[stack] for stack in 0:length(expected)-1] == expected
    @test all(times[1:end-1] + weights[1:end-1] .<= times[2:end])
end

case("the frames that are skipped unread are not the program's") do
    for entrance in root.children
        entries = Flameglass.backtrace_entries(entrance.bt)
        skipped = entries[1:end-length(Flameglass.entries_outside_compiler(entrance.bt))]
        frames = filter(frame -> !frame.from_c, reduce(vcat, map(Base.StackTraces.lookup, skipped)))
        @test !isempty(frames)
        @test any(frame -> startswith(String(frame.file), "./compiler/"), frames)
        @test !any(frame -> endswith(String(frame.file), "shop.jl"), frames)
    end
end

case("constant arguments mark a const-prop repeat") do
    picks = calls_of(shop_stacks, "pick")
    @test Set((has_flag(pick, CONST_PROP), pick.constants) for pick in picks) ==
          Set([(false, ""), (true, "name = :price, i = 3")])
end

struct Loud
    items::Vector{Int}
end
Base.show(::IO, ::Loud) = error("show was called")

case("constants are short, and leave out what the signature says") do
    text(value) = Flameglass.constants_text(["_", "x"], Any[nothing, Core.Const(value)])
    @test all(isempty ∘ text, [nothing, Int, sin, Val(1), (), (Int, sin)])
    @test text(Loud([1])) == "x = Loud(…)"
    @test text((1, 2.5, 'c', true, 5)) == "x = (1, 2.5, 'c', true, …)"
    @test text(Shop.Item(1:3)) == "x = Item(1:3)"
    @test text("é"^1000) == "x = \"$("é"^40)…\""
    @test isempty(Flameglass.constants_text(["_", "x"], Any[nothing, Int, Core.Const(1)]))
end

case("a raw root, its children and SnoopCompile's nodes give the same times") do
    @test top(saved(root.children)) == top(timers_path)
    @test top(saved(TimedNode(root)), "--raw") == top(timers_path, "--raw")
    @test read_triggers(saved(TimedNode(root).children)) == read_triggers(timers_path)
end

case("a wrapped time is replaced, with a warning") do
    wrapped = with_times(root, root.start_time + 80_000 * 10^9, 18_446_663 * UInt64(10)^12)
    node = TimedNode((; root.mi_info, exclusive_time=wrapped.time / 1e9), wrapped.start_time / 1e9,
                     map(TimedNode, root.children), nothing)
    for path in (saved(wrapped), saved(node))
        @test warns(path, "wrapped")
        @test top(path) == top(timers_path)
        @test totals(path)["time"] <= root.cur_start_time - root.start_time
    end
end

unclosed(x) = x + 1
Core.Compiler.Timings.reset_timings()
Core.Compiler.__set_measure_typeinf(true)
unclosed(1)
Core.Compiler.__set_measure_typeinf(false)

case("an unclosed ROOT keeps all of inference") do
    open_root = Core.Compiler.Timings._timings[1]
    path = saved(open_root)
    @test totals(path)["time"] == inclusive(open_root)
    @test named(top(path), "unclosed(::Int64)")["total"] == inclusive(only(open_root.children))
end

case("a call with very many children is saved") do
    leaf = last(flatten(root))
    tree = Timing(leaf.mi_info, leaf.start_time, leaf.start_time, UInt64(1), fill(leaf, 200_000),
                  nothing)
    @test totals(saved(tree))["time"] == 200_000 * leaf.time + 1
end

case("a tree deeper than the stack is saved") do
    leaf = last(flatten(root))
    tree = foldl(1:200_000; init=leaf) do child, _
        Timing(leaf.mi_info, child.start_time - 1, child.start_time, UInt64(1), [child], nothing)
    end
    @test totals(saved(tree))["time"] == leaf.time + 200_000
end
