# Times each `using` and `import`, and takes Julia's report on the packages that it loads.
#
# Julia has that report only as the text of `@time_imports`, so standard output is held back while
# packages load. Loading runs in a world that Base names, which is the way in: a recording names one
# in which Base's loader is wrapped. At all other times Base does not see the wrapper.

"Stands for standard output. A package may keep it, so afterwards it passes everything on."
mutable struct HeldOutput <: Base.AbstractPipe
    target::IO
    is_holding::Bool
    bytes::Vector{UInt8} # with a 0 after each write, so that no two texts run together
    ends::Vector{Int} # of each write
    times::Vector{Int64}
end

function Base.unsafe_write(io::HeldOutput, bytes::Ptr{UInt8}, size::UInt)::Int
    io.is_holding || return unsafe_write(io.target, bytes, size)
    push!(append!(io.bytes, unsafe_wrap(Array, bytes, size)), 0)
    push!(io.ends, length(io.bytes))
    push!(io.times, wall_clock())
    return size
end

Base.write(io::HeldOutput, byte::UInt8)::Int = write(io, String([byte]))
Base.flush(io::HeldOutput)::Nothing = io.is_holding ? nothing : flush(io.target)
Base.isopen(io::HeldOutput)::Bool = isopen(io.target)
# For `redirect_stdout` and for other programs, which need a file descriptor.
Base.pipe_writer(io::HeldOutput)::IO = io.target

"A line of the report. Its time includes that of the lines that ended during it."
struct ImportLine
    name::String # of a package, an extension, or a module with an `__init__`
    is_init::Bool
    stop::Int64
    time::Int64
    compile::Int64
end

"One `using` or `import` that loaded something."
struct Import
    name::String
    statement::LineNumberNode
    start::Int64
    counters::Counters
    lines::Vector{ImportLine}
    precompiled::Vector{String}
end

# Julia 1.10 draws the corner before it runs an `__init__`, and so apart from the rest of the line.
const REPORT_LINE = r"""
    [ ]{15}[┌├][ ]\0
    | [ ]*(?<time>\d+\.\d+(?:e\d+)?)\0?[ ]ms[ ]
      (?: (?<init>[^\s\0]+)\.__init__\(\)[ ] | [ ]\0(?<package>[^\s\0]+(?:\0[ ]→[ ]\0[^\s\0]+)?) ) \0
      (?: [ ]?(?<compile>[\d.]+|Inf|NaN)%[ ]compilation[ ]time\0 )?
      (?: [ ]\([^)]*%[ ]recompilation\)\0 )? \n\0
    """x

"Return the lines of the report, and print all else that was held back."
function release!(output::HeldOutput)::Vector{ImportLine}
    output.is_holding = false
    text, lines = String(output.bytes), ImportLine[]
    for found in eachmatch(REPORT_LINE, text)
        found[:time] === nothing && continue
        time = round(Int64, 1e6 * parse(Float64, found[:time]))
        share = found[:compile] === nothing ? 0.0 : parse(Float64, found[:compile]) / 100
        name = replace(something(found[:init], found[:package]), '\0' => "")
        push!(lines, ImportLine(name, found[:init] !== nothing,
                                output.times[searchsortedfirst(output.ends, found.offset)], time,
                                0 <= share < 1 ? round(Int64, share * time) : time))
    end
    rest = replace(replace(text, REPORT_LINE => ""), '\0' => "")
    isempty(rest) || write(output.target, rest)
    return lines
end

"Return the packages among `loaded` whose folder of cache files has changed since `date`."
function precompiled_since(loaded::Vector{Base.PkgId}, date::Float64)::Vector{String}
    names = String[]
    for package in loaded
        origin = get(Base.pkgorigins, package, nothing)
        path = origin === nothing ? nothing : origin.cachepath
        path !== nothing && mtime(dirname(path)) >= date && push!(names, package.name)
    end
    return sort!(names)
end

"Print as Julia's report does, so that none of that is compiled during a recording."
function rehearse_report()::Vector{ImportLine}
    output = HeldOutput(stdout, true, UInt8[], Int[], Int64[])
    share, color = ("1.00", "% compilation time"), Base.info_color()
    Base._redirect_io_global(output, 1)
    try
        Base.invokelatest(printstyled, "               ┌ "; color=:light_black)
        Base.invokelatest(print, 1.0, " ms Base.__init__() ")
        Base.invokelatest(printstyled, share...; color=color)
        Base.invokelatest(println)
        Base.invokelatest(print, "      1.0", " ms  ")
        Base.invokelatest(print, "Base")
        Base.invokelatest(printstyled, " ", share...; color=color)
        Base.invokelatest(println)
    finally
        Base._redirect_io_global(output.target, 1)
    end
    return release!(output)
end

mutable struct ImportHook
    plain_world::UInt # has Base's own loader, and HeldOutput
    wrapped_world::UInt
    released_world::UInt # what Base named before the recording
    imports::Union{Vector{Import},Nothing}
end

const import_hook = ImportHook(0, 0, 0, nothing)

requested_name(::Module, name::Symbol)::String = String(name)
requested_name(package::Base.PkgId, @nospecialize(rest...))::String = package.name

"Return the place of the top-level statement that is running."
current_statement()::LineNumberNode =
    LineNumberNode(Int(unsafe_load(cglobal(:jl_lineno, Cint))),
                   Symbol(unsafe_string(unsafe_load(cglobal(:jl_filename, Ptr{UInt8})))))

@noinline function load_and_time(@nospecialize(loader), name::String, @nospecialize(arguments))
    hook = import_hook
    imports = hook.imports
    imports === nothing && return loader(arguments...)

    known, date, statement = copy(Base.loaded_modules), time(), current_statement()
    output = HeldOutput(stdout, true, UInt8[], Int[], Int64[])
    Base._require_world_age[] = hook.plain_world # what it loads in turn is part of this
    Base._redirect_io_global(output, 1)
    Threads.atomic_add!(Base.TIMING_IMPORTS, 1)
    start = read_counters()
    try
        return loader(arguments...)
    finally
        counters = read_counters() - start
        Threads.atomic_sub!(Base.TIMING_IMPORTS, 1)
        stdout === output && Base._redirect_io_global(output.target, 1)
        Base._require_world_age[] = hook.imports === nothing ? hook.released_world :
                                    hook.wrapped_world
        lines = release!(output)
        loaded = Base.PkgId[id for id in keys(Base.loaded_modules) if !haskey(known, id)]
        isempty(loaded) ||
            push!(imports, Import(name, statement, start.wall, counters, lines,
                                  precompiled_since(loaded, date)))
    end
end

# What Base calls in that world, for `using Name` and for `Base.require(id)`.
const LOADERS = [(:__require, (Module, Symbol)),
                 HAS_TIMER_TREE ? (:__require_prelocked, (Base.PkgId, Any)) :
                 (:__require, (Base.PkgId,))]

function wrap_loaders()::Nothing
    for (name, types) in LOADERS
        arguments = [Symbol(:argument, index) for index in eachindex(types)]
        parameters = [:(@nospecialize($argument::$type)) for (argument, type) in zip(arguments, types)]
        # Overwriting it would print a warning under `Pkg.test`.
        Base.delete_method(which(getfield(Base, name), types))
        Core.eval(@__MODULE__, :(Base.$name($(parameters...)) = Base.invoke_in_world(
            import_hook.plain_world, load_and_time, Base.$name, requested_name($(arguments...)),
            Core.svec($(arguments...)))))
        precompile(getfield(Base, name), types)
    end
    rehearse_report()
    import_hook.wrapped_world = Base.get_world_counter()
    return nothing
end

function start_imports()::Vector{Import}
    import_hook.wrapped_world == 0 && wrap_loaders()
    import_hook.released_world = Base._require_world_age[]
    Base._require_world_age[] = import_hook.wrapped_world
    return import_hook.imports = Import[]
end

function stop_imports()::Nothing
    Base._require_world_age[] = import_hook.released_world
    import_hook.imports = nothing
    return nothing
end
