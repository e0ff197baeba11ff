# Sorts out what the user passed, and writes the file.

Base.@kwdef struct Contents
    symbols::Symbols = Symbols()
    addresses::AddressCache = AddressCache()
    timed::Vector{Call} = Call[]
    estimated::Vector{Call} = Call[]
    foreign::Vector{Call} = Call[] # those of the two lists that we did not record
    logs::Vector{InvalidationLogs} = InvalidationLogs[]
    runtime::Vector{RuntimeRecording} = RuntimeRecording[]
    allocations::Vector{Allocation} = Allocation[]
end

function retrieved_recording(data::Vector{UInt}, @nospecialize(known::Dict))::RuntimeRecording
    frames = Dict{UInt,Vector{StackFrame}}()
    if known isa Dict{UInt64,Vector{StackFrame}}
        merge!(frames, known)
    else
        for (address, frame) in known # as Profile.flatten leaves them
            frames[address] = StackFrame[frame]
        end
    end
    return RuntimeRecording(data, frames, requested_delay(), 0, false, nothing, false)
end

function add_foreign!(contents::Contents, trees::Vector{Call}, tree::Call)::Nothing
    learn_generators!(contents.symbols, instances_in(tree))
    push!(trees, tree)
    push!(contents.foreign, tree)
    return nothing
end

"Phases are written only if they account for all inference in the file."
function settle_wait!(contents::Contents)::Nothing
    tables = contents.symbols.tables
    counted = Counters[run.counters for run in contents.runtime if run.counters !== nothing]
    if !isempty(contents.foreign)
        tables.wait = nothing
    elseif tables.wait === nothing && HAS_HOOKS && 0 < length(counted) == length(contents.runtime)
        tables.wait = Wait(reduce(+, counted), Int64[])
    end
    return nothing
end

function add_input!(contents::Contents, @nospecialize(input))::Nothing
    tables = contents.symbols.tables
    if input isa InferenceRecording
        push!(HAS_TIMER_TREE ? contents.timed : contents.estimated,
              account!(contents.symbols, input, contents.addresses))
        push!(contents.logs, InvalidationLogs(input.invalidations..., input.entrances))
    elseif input isa RuntimeRecording
        push!(contents.runtime, input)
    elseif input isa ScriptRecording
        tables.project = input.project
        isempty(input.warning) || warn!(tables, input.warning)
        add_input!(contents, input.latency)
        input.runtime === nothing || add_input!(contents, input.runtime)
    elseif is_from_allocs(input, :AllocResults)
        tables.has_allocations = true
        add_input!(contents, getfield(input, :allocs))
    elseif is_from_allocs(input, :Alloc)
        tables.has_allocations = true
        push!(contents.allocations, Allocation(input))
    elseif input isa Tuple{Vector{UInt},Dict}
        push!(contents.runtime, retrieved_recording(getfield(input, 1), getfield(input, 2)))
    elseif is_invalidation_log(input)
        push!(contents.logs, InvalidationLogs(input, Any[], Entrance[]))
    elseif has_fields(input, [:logedges, :logmeths])
        push!(contents.logs,
              InvalidationLogs(getfield(input, :logmeths), getfield(input, :logedges), Entrance[]))
    elseif input isa AbstractVector{<:Number}
        throw(ArgumentError("cannot save a vector of numbers; pass Profile.retrieve() whole"))
    elseif input isa AbstractVector
        for item in to_list(input)
            add_input!(contents, item)
        end
    elseif is_raw_timer(input) || is_wrapped_timer(input)
        add_foreign!(contents, contents.timed, timer_tree(tables, input))
    elseif is_instance_node(input)
        add_foreign!(contents, contents.estimated, instance_tree(tables, input, contents.addresses))
    else
        throw(ArgumentError(
            "cannot save a value of type $(nameof(typeof(input))); pass the result of " *
            "@latency, @inference, @profile, @snoop_inference, @snoop_invalidations, " *
            "Profile.retrieve() or Profile.Allocs.fetch()"))
    end
    return nothing
end

function clock_of(contents::Contents)::String
    isempty(contents.estimated) && isempty(contents.allocations) || return "order"
    isempty(contents.timed) || return "nanoseconds"
    return all(recording -> recording.duration > 0, contents.runtime) ? "nanoseconds" : "ticks"
end

function tabulate(inputs::Vector{Any})::Tables
    contents = Contents()
    add_input!(contents, inputs)
    symbols, trees = contents.symbols, vcat(contents.timed, contents.estimated)
    has_allocations = symbols.tables.has_allocations
    isempty(trees) && isempty(contents.runtime) && isempty(contents.logs) && !has_allocations &&
        throw(ArgumentError("there is nothing to save"))
    is_untested() && warn!(symbols.tables, version_warning())

    settle_wait!(contents)
    symbols.tables.clock = clock_of(contents)
    symbols.tables.is_estimated = !isempty(contents.estimated)
    # Inference comes first, since inlined frames are matched with the methods that it names.
    falls = IdDict{MethodInstance,Vector{Fall}}()
    foreach(logs -> add_invalidations!(symbols, logs, falls), contents.logs)
    symbols.tables.has_invalidation_log = !isempty(contents.logs)
    isempty(trees) || add_inference!(symbols, trees, falls, contents.addresses)
    start = Int64(0)
    for recording in contents.runtime
        start = add_runtime!(symbols, recording, start)
    end
    has_allocations && add_allocations!(symbols, contents.allocations)
    isempty(symbols.tables.samples) &&
        throw(ArgumentError(has_allocations ? NO_ALLOCATIONS :
                            isempty(contents.runtime) ? "Nothing was invalidated" : NO_SAMPLES))
    return symbols.tables
end

"Replace the file at `path` in one step, so that a reader never sees half of it."
function write_atomically(path::String, bytes::Vector{UInt8})::Nothing
    ispath(path) && !isfile(path) && throw(ArgumentError("$path is not a regular file"))
    target = isfile(path) ? realpath(path) : abspath(path)
    isdir(dirname(target)) || throw(ArgumentError("the folder of $path does not exist"))
    draft = joinpath(dirname(target), ".flameglass-$(getpid())-$(time_ns())")
    try
        write(draft, bytes)
        isfile(target) && chmod(draft, filemode(target) & 0o777)
        status = ccall(:jl_fs_rename, Int32, (Cstring, Cstring), draft, target)
        Base.uv_error("replacing $path", status)
    finally
        rm(draft; force=true)
    end
    return nothing
end

"""
    Flameglass.save(path, recordings...) -> path

Write a `.flameglass` file. Each recording is one of these, or a vector of them:

- the result of [`@latency`](@ref), [`@inference`](@ref) or [`@profile`](@ref);
- SnoopCompile's `InferenceTimingNode`, or a `Core.Compiler.Timings.Timing`;
- the result of SnoopCompile's `@snoop_invalidations`;
- the result of `Profile.retrieve()`;
- the result of `Profile.Allocs.fetch()`, or some of its `allocs`. The totals are those of the
  sampled allocations, so they are complete only with `sample_rate=1`.

Call it in the session that made the recordings, which refer to its methods and addresses.
"""
function save(path::AbstractString, @nospecialize(recordings...))
    inputs = Any[]
    for index in 1:nfields(recordings)
        push!(inputs, getfield(recordings, index))
    end
    # The recorded code may have defined modules and types that our caller's world lacks.
    tables = Base.invokelatest(tabulate, inputs)::Tables
    write_atomically(String(path), to_json(tables))
    return path
end
