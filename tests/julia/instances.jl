# Julia 1.12: the tree that is built from a list of CodeInstances.

time_of(instance, field) =
    round(Int, Float64(reinterpret(Float16, getfield(instance, field))) * 1e9)
total_of(instance) = time_of(instance, :time_infer_total)
name_of(instance) = (method = instance.def.def; method isa Method ? method.name : nothing)
find_instance(recording, name) = only(filter(==(name) ∘ name_of, recording.instances))
entrances_of(recording) = unique(recording.entrances[1:2:end])
inference_time(path) = cli("top", path)["total"]
parent_name(stacks, name) = stacks[only(calls_of(stacks, name)).parent].name

case("no record is lost, and LLVM time is a metric of its own") do
    instances = union(shop_recording.instances, entrances_of(shop_recording))
    @test sum(row -> row["count"], top(shop_path)) == length(instances)
    @test totals(shop_path)["llvm"] ==
          sum(instance -> time_of(instance, :time_compile), instances) > 0
    @test named(top(shop_path, "--metric", "llvm"), "work()")["self"] ==
          time_of(find_instance(shop_recording, :work), :time_compile)
    @test "estimated-tree" in read_stacks(shop_path)[1]["traits"]
end

case("inference adds up to its entrances, and ROOT to the wall clock") do
    entered = intersect(entrances_of(shop_recording), shop_recording.instances)
    @test inference_time(shop_path) ≈ sum(total_of, entered) rtol = 0.01
    @test named(top(shop_path), "work()")["total"] ≈
          total_of(find_instance(shop_recording, :work)) rtol = 0.01
    @test totals(shop_path)["time"] == shop_recording.duration
end

case("callees are below their callers, in a cycle too") do
    @test parent_name(shop_stacks, "total") == "work"
    @test parent_name(shop_stacks, "is_even") == "work"
    @test parent_name(shop_stacks, "is_odd") == "is_even"
    cycle = maximum(name -> total_of(find_instance(shop_recording, name)), [:is_even, :is_odd])
    @test named(top(shop_path), "is_even(::Int64)")["total"] == cycle
end

const nested_recording = Flameglass.@inference Shop.outer(0x0001)

case("inference entered from a generated function is counted once") do
    path = saved(nested_recording)
    @test :tabulate in map(name_of, entrances_of(nested_recording))
    @test inference_time(path) ≈ total_of(find_instance(nested_recording, :outer)) rtol = 0.01
    @test first.(read_triggers(path)) == ["outer"]
end

include("../bench/workload.jl")
const large_recording = Flameglass.@inference Workload.run(2)

case("calls that no edge leads to are not counted beside their entrance") do
    path = saved(large_recording)
    file, stacks = read_stacks(path)
    @test count(stack -> stack.parent == 1, stacks) == length(file["triggers"]["call"])
    rows = top(path, "--group", "method")
    @test named(rows, "run")["total"] == total_of(find_instance(large_recording, :run))
    @test named(rows, "summarise")["total"] ≈ sum(
        total_of, filter(==(:summarise) ∘ name_of, large_recording.instances)) rtol = 0.05
end

const threaded_recording = Flameglass.@inference Threads.@threads for type in (Int8, Int32)
    Base.invokelatest(Shop.tabulate, type)
    Base.invokelatest(sort, Shop.Item{type}[]; by=item -> item.price)
end

case("inference on several threads loses no record") do
    instances = union(threaded_recording.instances, entrances_of(threaded_recording))
    @test sum(row -> row["count"], top(saved(threaded_recording))) == length(instances)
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
    trace = shop_recording.entrances[findfirst(entry -> entry === work, shop_recording.entrances)+1]
    tree = node(:work, node(:total), node(:is_even, node(:is_odd)); bt=Base._reformat_bt(trace...))

    path = saved(InstanceNode(nothing, [tree], nothing))
    @test totals(path)["time"] == total_of(work)
    @test named(top(path), "is_even(::Int64)")["total"] ==
          total_of(find_instance(shop_recording, :is_even))
    @test read_triggers(path) == ["work" => []]
    @test isempty(info(path)["warnings"])
    @test top(saved(tree)) == top(path)
    @test warns(saved(InstanceNode(nothing, [node(:total)], nothing)), "no caller")
end
