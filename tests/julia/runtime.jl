# Recordings of the sampling profiler.

import Profile

const DISPATCH, GARBAGE, NATIVE, INLINED = 8, 16, 32, 64

const spin_recording = Flameglass.@inference Shop.spin(0.0)
Shop.dispatch(0.01)
const seconds = @elapsed samples_recording = Flameglass.@profile begin
    Shop.spin(0.5)
    Shop.dispatch(0.5)
    sleep(0.1)
end
# A sample that was under way can reach the buffer after the recording has ended.
const retrieved = (samples_recording.data, Profile.retrieve()[2])
const samples_path = saved(samples_recording)

"Julia's own reading of the buffer: a thread, a task and whether it slept, for each sample."
const own_samples = let data = retrieved[1]
    [(thread=data[i-Profile.META_OFFSET_THREADID], task=data[i-Profile.META_OFFSET_TASKID],
      asleep=data[i-Profile.META_OFFSET_SLEEPSTATE] == 2)
     for i in eachindex(data) if Profile.is_block_end(data, i)]
end

case("samples keep their threads, tasks and sleep") do
    @test totals(samples_path)["samples"] == length(own_samples) > 20
    threads = unique(sample.thread for sample in own_samples)
    @test Dict(string(row["id"]) => row["total"] for row in info(samples_path)["threads"]) ==
          Dict(string(id) => count(sample -> sample.thread == id, own_samples) for id in threads)
    @test info(samples_path)["tasks"] == length(unique(sample.task for sample in own_samples))

    file = read_stacks(samples_path)[1]
    is_gc = [file["threads"]["name"][thread+1] != 0 for thread in file["samples"]["thread"]]
    asleep = [sample.asleep for sample in own_samples]
    @test any(asleep)
    @test file["samples"]["idle"][.!is_gc] == asleep[.!is_gc]
end

case("a function has as many samples as Julia's own buffer gives it") do
    data, frames = retrieved
    ends = [0; filter(index -> Profile.is_block_end(data, index), eachindex(data))]
    holds_spin(address) = any(frame -> frame.func === :spin, get(frames, address, ()))
    expected = count(i -> any(holds_spin, data[ends[i]+1:ends[i+1]-6]), 1:length(ends)-1)
    @test named(top(samples_path, "--raw", "--group", "method"), "spin")["total"] == expected > 0
    @test named(top(samples_path), "spin(::Float64)")["module"] == "Main.Shop"
end

case("sampled time is measured by the macro, and assumed for Profile.retrieve()") do
    threads = cli("info", samples_path, "--raw", "--metric", "sampled-time")["threads"]
    @test 1.09e9 < maximum(thread -> thread["total"], threads) <= seconds * 1e9
    @test isempty(info(samples_path)["warnings"])

    path = saved(retrieved)
    @test totals(path)["sampled-time"] == length(own_samples) * round(Int, Profile.init()[2] * 1e9)
    @test warns(path, "requested delay")
    bare = saved((Profile.strip_meta(retrieved[1]), retrieved[2]))
    @test named(top(bare), "spin(::Float64)") == named(top(path), "spin(::Float64)")
end

case("C frames pass dispatch and GC on to their caller, and a waiting collector is idle") do
    frame(name, from_c) = [Base.StackFrame(name, Symbol("a.jl"), 1, nothing, from_c, false, 0)]
    frames = Dict{UInt64,Vector{Base.StackFrame}}(
        11 => frame(:caller, false), 12 => frame(:ijl_apply_generic, true),
        13 => frame(:callee, false), 14 => frame(:jl_gc_pool_alloc, true),
        15 => frame(:jl_gc_mark_threadfun, true), 16 => frame(:gc_mark_loop, true))
    data = UInt[14, 13, 12, 11, 1, 7, 100, 1, 0, 0,
                15, 2, 8, 101, 1, 0, 0,
                16, 15, 2, 8, 102, 1, 0, 0]
    path = saved((data, frames))
    file, stacks = read_stacks(path)
    @test [stack.flags for stack in stacks[1:4]] ==
          [DISPATCH, NATIVE | DISPATCH, GARBAGE, NATIVE | GARBAGE]
    @test file["samples"]["idle"] == [0, 1, 0]
    @test [thread["name"] for thread in info(path)["threads"]] == [nothing, "GC"]
end

case("a script keeps its own samples, also among stacks that could not be unwound") do
    recorder = Symbol(joinpath(pkgdir(Flameglass), "src", "recording", "script.jl"))
    julia_names, c_names = [:run_script, :evaluate_script, :work], [:start_task, :jl_type_infer, :malloc]
    names = [julia_names; c_names]
    frames = Dict{UInt,Vector{Base.StackFrame}}(
        10 + index => [Base.StackFrame(name, recorder, 1, nothing, name in c_names, false, 0)]
        for (index, name) in enumerate(names))

    "Each stack starts at its root. Return the numbers of those that are kept."
    function kept(stacks...; threads=ones(Int, length(stacks)))
        data = UInt[]
        for (clock, (stack, thread)) in enumerate(zip(stacks, threads))
            append!(data, 10 .+ indexin(reverse(stack), names), [thread, 7, clock, 1, 0, 0])
        end
        recording = Flameglass.RuntimeRecording(data, frames, 1000, 0, false, nothing, true)
        samples = Flameglass.script_samples(recording, Flameglass.split_samples(data))
        return [sample.clock for sample in samples]
    end

    script, task, cut_off = [:run_script, :evaluate_script, :work], [:start_task, :work], [:malloc]
    compiler = [script; :jl_type_infer]
    @test kept([:run_script], script, compiler, task, [task; :jl_type_infer], [:run_script]) == [2, 4]
    @test kept(script, cut_off, script) == [1, 2, 3]
    @test kept(compiler, cut_off, cut_off, compiler) == []
    @test kept(compiler, cut_off, cut_off, cut_off, cut_off, compiler) == [3, 4]
    @test kept(compiler, cut_off, cut_off, cut_off; threads=[1, 2, 1, 2]) == [2, 4]
end

case("inference and run time share one file, and one row for each method") do
    path = saved(samples_recording, spin_recording)
    @test totals(path) == merge(totals(samples_path), totals(saved(spin_recording)))
    stacks = read_stacks(path)[2]
    for name in ("spin", "churn")
        sampled = [stack for stack in stacks if !stack.is_call && stack.name == name]
        @test Set(stack.method for stack in sampled) == Set([calls_of(stacks, name)[1].method])
        @test all(stack -> has_flag(stack, INLINED) == (name == "churn"), sampled)
    end
end

case("the profiler stops after an exception, and a lack of samples is reported") do
    @test_throws DomainError Flameglass.@profile sqrt(-1.0)
    @test !Profile.is_running()
    @test_throws "no samples" saved((UInt[], retrieved[2]))
    @test warns(saved((UInt[], retrieved[2]), spin_recording), "no samples")
end

VERSION >= v"1.12" && case("code that throws while it is sampled does not hang") do
    # The chain has more frames than libunwind's cache has room for.
    script = """
        using Flameglass
        link(callee, _) = @eval fails -> (@noinline(\$callee(fails)); nothing)
        chain = foldl(link, 1:300; init=fails -> fails && error())
        attempt(fails) = try chain(fails) catch end
        attempt(false)
        Flameglass.@profile foreach(attempt, trues(5))
        print("ended")"""
    command = `timeout --signal=KILL 300 $(Base.julia_cmd()) --threads=2 -e $script`
    @test read(addenv(command, "JULIA_LOAD_PATH" => join(LOAD_PATH, ':')), String) == "ended"
end
