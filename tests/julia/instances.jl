# Julia 1.12: the tree that is built from a list of CodeInstances.

time_of(instance, field) =
    round(Int, Float64(reinterpret(Float16, getfield(instance, field))) * 1e9)
total_of(instance) = time_of(instance, :time_infer_total)
name_of(instance) = (method = instance.def.def; method isa Method ? method.name : nothing)
find_instance(recording, name) = only(filter(==(name) ∘ name_of, recording.instances))
entrances_of(recording) = [entrance.result for entrance in recording.entrances]
inference_time(path) = cli("top", path)["total"]
total_of(recording, name) = sum(total_of, filter(==(name) ∘ name_of, recording.instances))

case("no record is lost, and LLVM's time is close to what Julia keeps of it") do
    @test sum(row -> row["count"], top(shop_path)) == length(shop_recording.instances)
    @test named(top(shop_path, "--metric", "llvm"), "work()")["self"] ≈
          time_of(find_instance(shop_recording, :work), :time_compile) rtol = 0.05
    @test "estimated-tree" in read_stacks(shop_path)[1]["traits"]
end

case("inference adds up to its entrances, and ROOT to the wall clock") do
    # Julia lists more entrances, but those were made from inference and are part of these.
    @test first.(read_triggers(shop_path)) == ["work", "cost", "cost", "cost"]
    entered = filter(in([:work, :cost]) ∘ name_of, entrances_of(shop_recording))
    @test inference_time(shop_path) == sum(total_of, entered)
    @test named(top(shop_path), "work()")["total"] == total_of(shop_recording, :work)
    @test totals(shop_path)["time"] == shop_recording.counters.wall
end

case("callees are below their entrance, in a cycle too") do
    for name in ("total", "is_even")
        @test "work" in callers_of(shop_stacks, name)
    end
    @test first(callers_of(shop_stacks, "is_odd")) == "is_even"
end

"""
Estimate a tree from rows of a total, an own time and callees, the last of which is the entrance.
Return each row's parent, or 0 for ROOT, and self time. Times are in milliseconds.
"""
function estimate(rows...)
    instance = find_instance(shop_recording, :work)
    records = [Flameglass.Record(instance, Flameglass.Call(instance.def), total * 10^6, own * 10^6,
                                 0, Int[callees...], false, 0) for (total, own, callees) in rows]
    records[end].is_entrance = true
    Flameglass.estimate_trees!(records)
    parent(call) = something(findfirst(record -> call in record.call.children, records), 0)
    return (; parents=[parent(record.call) for record in records],
            selves=[record.call.self / 10^6 for record in records])
end

case("the members of a cycle share its time") do
    @test estimate((5, 5, []), (8, 6, [3]), (8, 2, [2]), (20, 7, [1, 2])) ==
          (parents=[4, 4, 2, 0], selves=[5, 6, 2, 7])
end

case("a call that neither an edge nor a time leads to is counted once") do
    # The second row called the first, but its own time overlaps and leaves no hint of that.
    @test estimate((40, 40, []), (80, 75, []), (90, 10, [2])) ==
          (parents=[2, 3, 0], selves=[40, 40, 10])
end

case("calls that outweigh their entrance are scaled down to it") do
    @test estimate((60, 60, []), (40, 40, []), (75, 5, [1, 2])).selves == [45, 30, 0]
end

const nested_recording = Flameglass.@inference Shop.outer(0x0001)

case("inference entered from a generated function is counted once") do
    path = saved(nested_recording)
    @test :tabulate in map(name_of, entrances_of(nested_recording))
    @test inference_time(path) ≈ total_of(nested_recording, :outer) rtol = 0.002
    @test first.(read_triggers(path)) == ["outer"]
end

include("../bench/workload.jl")
const large_recording = Flameglass.@inference Workload.run(2)

case("calls that no edge leads to are not counted beside their entrance") do
    path = saved(large_recording)
    file, stacks = read_stacks(path)
    @test Set(findall(stack -> stack.parent == 1, stacks)) == Set(file["triggers"]["call"] .+ 1)
    @test named(top(path, "--group", "method"), "run")["total"] ≈ total_of(large_recording, :run) rtol = 0.002
end

const threaded_recording = Flameglass.@inference Threads.@threads for type in (Int8, Int32)
    Base.invokelatest(Shop.tabulate, type)
    Base.invokelatest(sort, Shop.Item{type}[]; by=item -> item.price)
end

case("inference on several threads loses no record") do
    path = saved(threaded_recording)
    inferred = filter(row -> row["name"] != "top-level scope", top(path))
    @test sum(row -> row["count"], inferred) >= length(threaded_recording.instances)
    @test sum(row -> row["specializations"], filter(row -> row["count"] > 0, inferred)) ==
          length(Set(instance.def for instance in threaded_recording.instances))
    check_wait(path)
end

"The layout of SnoopCompile 3.2."
struct InstanceNode
    ci::Any
    children::Vector{InstanceNode}
    bt::Any
end

case("SnoopCompile's nodes count neither callees nor cycles twice") do
    node(name, children...; bt=nothing) =
        InstanceNode(find_instance(shop_recording, name), collect(InstanceNode, children), bt)
    work = find_instance(shop_recording, :work)
    trace = only(entry.trace for entry in shop_recording.entrances if entry.result === work)
    tree = node(:work, node(:total), node(:is_even, node(:is_odd)); bt=Base._reformat_bt(trace...))

    path = saved(InstanceNode(nothing, [tree], nothing))
    @test totals(path)["time"] == total_of(work)
    @test named(top(path), "is_even(::Int64)")["total"] ==
          total_of(find_instance(shop_recording, :is_even))
    @test first.(read_triggers(path)) == ["work"]
    @test isempty(info(path)["warnings"])
    @test top(saved(tree)) == top(path)
    @test warns(saved(InstanceNode(nothing, [node(:total)], nothing)), "no caller")
end
