# Turns each `using` and `import` into a frame, with the packages that it loaded above it.

"Return the time of each line without compilation, and without that of the lines within it."
function own_times(lines::Vector{ImportLine})::Vector{Int64}
    times, outermost = Int64[line.time - line.compile for line in lines], ImportLine[]
    for (index, line) in enumerate(lines)
        # Julia rounds to 0.1 ms.
        while !isempty(outermost) && outermost[end].stop > line.stop - line.time + 50_000
            inner = pop!(outermost)
            times[index] = max(times[index] - (inner.time - inner.compile), 0)
        end
        push!(outermost, line)
    end
    return times
end

# An extension is reported as `Parent → Extension`.
reported_module(name::String)::Union{Module,Nothing} = find_module(last(split(name, " → ")))

"Return a stack for a step of loading. Its module is the package whose time it is."
function loading_stack!(symbols::Symbols, parent::Int, name::String, package::String, file::Symbol,
                        line::Int, statement::Union{LineNumberNode,Nothing}=nothing)::Int
    tables = symbols.tables
    method = method_row!(tables, name, text!(tables, package), file!(symbols, file), line, 0)
    place = statement === nothing ? (line, 0) :
            (max(statement.line, 0), file!(symbols, statement.file::Symbol))
    frame = share_row!(tables.frames, (unspecialized!(tables, method, name), place..., 0, 0))
    return shared_stack!(tables, parent, frame)
end

function package_stack!(symbols::Symbols, parent::Int, name::String, package::String,
                        statement::Union{LineNumberNode,Nothing}=nothing)::Int
    mod = reported_module(package)
    path = mod === nothing ? nothing : pathof(Base.moduleroot(mod))
    return loading_stack!(symbols, parent, name, package, Symbol(something(path, "")),
                          path === nothing ? 0 : 1, statement)
end

function init_stack!(symbols::Symbols, parent::Int, name::String, package::String)::Int
    mod = reported_module(name)
    found = mod !== nothing && isdefined(mod, :__init__) ? methods(getfield(mod, :__init__), ()) : ()
    file, line = isempty(found) ? (Symbol(""), 0) : (first(found).file, Int(first(found).line))
    return loading_stack!(symbols, parent, name * ".__init__", package, file, line)
end

"Return the package that the `__init__` of a line belongs to, whose own line follows it."
function package_of_init(lines::Vector{ImportLine}, index::Int)::String
    name = String(first(split(lines[index].name, '.')))
    owner = findnext(line -> !line.is_init && last(split(line.name, " → ")) == name, lines, index)
    return owner === nothing ? name : lines[owner].name
end

function add_import!(symbols::Symbols, loaded::Import, start::Int64)::Nothing
    tables, lines = symbols.tables, loaded.lines
    total, times = max(loaded.counters.wall - loaded.counters.compile, 0), own_times(lines)
    sum(times) > total && (times = apportion(times, total))

    # The rest is finding and checking cache files, making them, or loading without one.
    top = package_stack!(symbols, NONE, "using " * loaded.name, loaded.name, loaded.statement)
    rest = isempty(loaded.precompiled) ? top :
           loading_stack!(symbols, top, "precompilation", loaded.name, Symbol(""), 0)
    push!(tables.samples, Sample(; stack=rest, time=start, load=total - sum(times)))
    for (index, (line, time)) in enumerate(zip(lines, times))
        package = line.is_init ? package_of_init(lines, index) : line.name
        stack = package_stack!(symbols, top, package, package)
        push!(tables.samples,
              line.is_init ?
              Sample(; stack=init_stack!(symbols, stack, line.name, package), time=start, init=time) :
              Sample(; stack=stack, time=start, load=time))
    end

    isempty(loaded.precompiled) || warn!(tables,
        "Julia precompiled $(join(loaded.precompiled, ", ", " and ")) during the recording, which " *
        "added up to $(seconds(total - sum(times))) to loading. That happens once after a change, " *
        "so record again to see the usual wait")
    return nothing
end

"Write what a recording loaded. Return the time of loading and that of `__init__`."
function add_imports!(symbols::Symbols, recording::InferenceRecording)::NTuple{2,Int64}
    samples = symbols.tables.samples
    first = length(samples) + 1
    for loaded in recording.imports
        add_import!(symbols, loaded, loaded.start - recording.start.wall)
    end
    added = @view samples[first:end]
    return sum(sample -> sample.load, added; init=Int64(0)),
           sum(sample -> sample.init, added; init=Int64(0))
end
