# Turns the sampling profiler's buffer into stacks and samples.

const DISPATCHERS = (:jl_invoke, :jl_apply_generic, :ijl_apply_generic)
const GC_THREAD_ENTRIES = (:jl_gc_mark_threadfun, :jl_gc_sweep_threadfun,
                           :jl_parallel_gc_threadfun, :jl_concurrent_gc_threadfun)
const STATE_ASLEEP = 2
const NO_SAMPLES = "The profiler took no samples. Profile something that runs for longer"

"A sample in the buffer. Before Julia 1.8 it has only addresses, and the rest is 0."
struct RawSample
    addresses::UnitRange{Int} # places in the buffer, the leaf's first
    thread::UInt
    task::UInt
    clock::UInt
    state::UInt
end

ends_sample(data::Vector{UInt}, index::Int)::Bool =
    index >= 6 && data[index] == 0 && data[index-1] == 0 && 1 <= data[index-2] <= 3

function split_samples(data::Vector{UInt})::Vector{RawSample}
    has_metadata = any(index -> ends_sample(data, index), eachindex(data))
    samples, start = RawSample[], 1
    for index in eachindex(data)
        if has_metadata
            index - start >= 5 && ends_sample(data, index) || continue
            push!(samples, RawSample(start:index-6, data[index-5], data[index-4], data[index-3],
                                     data[index-2]))
        else
            data[index] == 0 || continue
            index > start && push!(samples, RawSample(start:index-1, 0, 0, 0, 0))
        end
        start = index + 1
    end
    return samples
end

"Return the nanoseconds that a sample stands for, and the length of the recording."
function sample_timing(recording::RuntimeRecording, samples::Vector{RawSample})::NTuple{2,Int64}
    counts = Dict{UInt,Int}()
    foreach(sample -> counts[sample.thread] = get(counts, sample.thread, 0) + 1, samples)
    n_ticks = maximum(values(counts)) # each tick samples every thread
    interval = recording.duration > 0 ? recording.duration ÷ n_ticks : recording.delay
    return interval, interval * n_ticks
end

struct RuntimeFrame
    row::NTuple{5,Int}
    cause::Int # dispatch or GC, for C frames
    starts_gc_thread::Bool
    is_gc_work::Bool
end

function RuntimeFrame(symbols::Symbols, frame::StackFrame)
    name = frame.from_c ? frame.func : Symbol("")
    cause = name in DISPATCHERS ? FLAG_DISPATCH : startswith(String(name), "jl_gc_") ? FLAG_GC : 0
    return RuntimeFrame(describe_frame!(symbols, frame), cause, name in GC_THREAD_ENTRIES,
                        startswith(String(name), "gc_"))
end

lookup!(recording::RuntimeRecording, address::UInt)::Vector{StackFrame} =
    get!(() -> Base.StackTraces.lookup(Ptr{Cvoid}(address)), recording.frames, address)

"Return the frames at each address of the samples, innermost first."
function resolve_addresses!(symbols::Symbols, recording::RuntimeRecording,
                            samples::Vector{RawSample})::Dict{UInt,Vector{RuntimeFrame}}
    found = Dict{UInt,Vector{StackFrame}}()
    for sample in samples, address in @view recording.data[sample.addresses]
        (address == 0 || haskey(found, address)) && continue
        found[address] = lookup!(recording, address)
        learn_methods!(symbols, found[address])
    end

    resolved = Dict{UInt,Vector{RuntimeFrame}}(0 => RuntimeFrame[])
    for (address, frames) in found
        resolved[address] = RuntimeFrame[RuntimeFrame(symbols, frame) for frame in frames]
    end
    return resolved
end

"Return the stack of `frames`. A Julia frame takes the flags of the C frames that it called."
function runtime_stack!(tables::Tables, frames::Vector{RuntimeFrame})::Int
    rows, causes = Int[], 0
    for frame in frames
        specialization, line, file, flags, _ = frame.row
        is_native = flags & FLAG_NATIVE != 0
        flags |= is_native ? frame.cause : causes
        causes = is_native ? causes | frame.cause : 0
        push!(rows, share_row!(tables.frames, (specialization, line, file, flags, 0)))
    end
    isempty(rows) &&
        push!(rows, share_row!(tables.frames, (named!(tables, "[no frames]", 0, 0), 0, 0, 0, 0)))
    return foldr((row, parent) -> shared_stack!(tables, parent, row), rows; init=NONE)
end

function thread!(tables::Tables, id::UInt, is_gc::Bool)::Int
    id == 0 && return NONE
    text = text!(tables, string(id))
    thread = share_row!(tables.threads, (text, 0))
    is_gc && (tables.threads.rows[thread+1] = (text, text!(tables, "GC")))
    return thread
end

task!(tables::Tables, id::UInt)::Int =
    id == 0 ? NONE : share_row!(tables.tasks, (text!(tables, string(id)),))

function warn_of_limits!(tables::Tables, recording::RuntimeRecording, n_samples::Int)::Nothing
    recording.is_cut_short && warn!(tables,
        "The profiler's buffer filled up after $n_samples samples, so the end is missing" *
        (recording.is_script ? "" : ". Profile.init sets its size"))
    recording.is_script && SAMPLER_BLOCKS_BACKTRACES && warn!(tables,
        "On this Julia, sampling can stall compilation and exceptions, which makes the wait too " *
        "long. Record without --profile for true times of the phases")
    if n_samples == 0
        warn!(tables, NO_SAMPLES)
    elseif recording.duration == 0
        warn!(tables, "sampled-time assumes the requested delay of $(recording.delay ÷ 1000) µs " *
                      "between samples; on a busy machine the real one is longer")
    end
    return nothing
end

"Write a recording that begins at `start` on the file's clock, and return its end."
function add_runtime!(symbols::Symbols, recording::RuntimeRecording, start::Int64)::Int64
    tables, samples = symbols.tables, split_samples(recording.data)
    tables.has_runtime = true
    warn_of_limits!(tables, recording, length(samples))
    isempty(samples) && return start

    interval, duration = sample_timing(recording, samples)
    # The clock counts cycles at an unknown rate, so it is stretched over the recording.
    earliest, latest = extrema(sample -> sample.clock, samples)
    recording.is_script && (samples = script_samples(recording, samples))
    resolved = resolve_addresses!(symbols, recording, samples)
    frames = RuntimeFrame[]
    for (index, sample) in enumerate(samples)
        empty!(frames)
        foreach(place -> append!(frames, resolved[recording.data[place]]), sample.addresses)
        # Julia records the collector's threads as awake even while they wait.
        is_gc = any(frame -> frame.starts_gc_thread, frames)
        idle = is_gc ? !any(frame -> frame.is_gc_work, frames) : sample.state == STATE_ASLEEP
        progress = latest > earliest ? (sample.clock - earliest) / (latest - earliest) :
                   (index - 1) / max(length(samples) - 1, 1)
        push!(tables.samples, Sample(;
            stack=runtime_stack!(tables, frames),
            time=start + round(Int64, progress * (duration - interval)),
            count=1, sampled_time=interval, idle=idle,
            thread=thread!(tables, sample.thread, is_gc), task=task!(tables, sample.task)))
    end
    return start + duration
end
