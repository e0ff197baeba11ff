# Writes the file of `precompile` statements, and says what it leaves out.

const STATEMENTS_MARK = "# Written by Flameglass.write_precompiles"
const STATEMENT_LINE = r"^    (?:Base\.)?precompile\((.*)\)$"

const OMISSION_TEXTS = Dict(
    :in_script => "top-level code, or a method or type that the script defines",
    :not_a_dependency => "a method or type of a package that is not a dependency",
    :not_compilable => "an abstract signature, or one that dispatches to another method",
    :too_cheap => "less compilation than min_time",
    :too_large => "a type that is too long or too deeply nested to write",
    :not_expressible => "a type or value that no source evaluates to")

const LeftOut = NamedTuple{(:reason, :count, :time),Tuple{Symbol,Int,Float64}}

"What [`write_precompiles`](@ref) returns. Times are in seconds."
struct PrecompileSummary
    path::String
    mod::Module
    statements::Int
    kept::Int # of those, from the file as it was
    dropped::Int # from that file, as they no longer evaluate
    covered::Float64
    total::Float64
    left_out::Vector{LeftOut} # costliest first
end

counted(count::Int, noun::String)::String = "$count $noun" * (count == 1 ? "" : "s")
seconds(time::Float64)::String = seconds(round(Int64, time * 1e9))

Base.show(io::IO, summary::PrecompileSummary) =
    print(io, counted(summary.statements, "precompile statement"), " for ", summary.mod, " in ",
          summary.path)

function Base.show(io::IO, ::MIME"text/plain", summary::PrecompileSummary)
    print(io, "Wrote ", summary, ".\nThey cover an estimated ", seconds(summary.covered),
          " of the ", seconds(summary.total), " of compilation in the recording.")
    summary.kept + summary.dropped > 0 &&
        print(io, "\nOf the file's earlier statements, ", summary.kept, " stayed, and ",
              summary.dropped, " that no longer evaluate went.")
    isempty(summary.left_out) || print(io, "\nSignatures left out:")
    for (reason, count, time) in summary.left_out
        print(io, "\n", lpad(count, 6), lpad(seconds(time), 12), "  ", OMISSION_TEXTS[reason])
    end
    return nothing
end

"Return the signatures in the file as it is. Code that someone wrote is never replaced."
function earlier_sources(path::String)::Vector{String}
    text = isfile(path) ? read(path, String) : ""
    isempty(strip(text)) || startswith(text, STATEMENTS_MARK) || throw(ArgumentError(
        "$path was not written by write_precompiles, so it is not replaced; choose another name"))
    lines = (match(STATEMENT_LINE, line) for line in eachline(IOBuffer(text)))
    return String[line[1] for line in lines if line !== nothing]
end

function statements_text(namespace::Namespace, sources::Vector{String})::String
    call = is_bound(namespace.mod, :precompile, precompile) ? "precompile" : "Base.precompile"
    return """
    $STATEMENTS_MARK on Julia $VERSION.
    # Include it at the end of the module $(nameof(namespace.mod)).
    #
    # Closures are numbered differently after an edit or on another version of Julia, and Base's
    # internals come and go. So each statement is evaluated on its own, and skipped if it fails.
    # With JULIA_DEBUG=$(nameof(Base.moduleroot(namespace.mod))), precompiling lists those that do.

    let statements = quote
    $(join("    $call($source)\n" for source in sources))end
        if ccall(:jl_generating_output, Base.Cint, ()) === Base.Cint(1)
            for statement in statements.args
                try
                    Core.eval(Base.@__MODULE__, statement)
                catch exception
                    exception isa Core.InterruptException && Base.rethrow()
                    Base.@debug "Skipped a precompile statement" statement exception
                end
            end
        end
    end
    """
end

function write_statements(path::String, @nospecialize(recording), mod::Module,
                          min_time::Float64)::PrecompileSummary
    earlier, contents = earlier_sources(path), Contents()
    add_input!(contents, recording)
    trees = vcat(contents.timed, contents.estimated)
    isempty(trees) && throw(ArgumentError(
        "the recording has no inference; pass the result of @latency or @inference"))

    choice = Choice(; namespace=Namespace(mod), min_time=min_time * 1e9)
    foreach(tree -> add_costs!(choice, tree), trees)
    foreach(tree -> choose!(choice, tree), trees)
    kept = filter(source -> evaluate(choice.namespace, source) isa Type, earlier)
    # In this order, the file changes little from one recording to the next.
    sources = sort!(union(String[verdict for verdict in values(choice.verdicts)
                                 if verdict isa String], kept))
    write_atomically(path, Vector{UInt8}(statements_text(choice.namespace, sources)))

    total = sum(tree -> sum(compile_time, descendants(tree)), trees)
    left_out = LeftOut[(reason=omission, count=length(codes),
                        time=choice.omitted_time[omission] / 1e9)
                       for (omission, codes) in choice.omitted]
    return PrecompileSummary(path, mod, length(sources), length(kept),
                             length(earlier) - length(kept),
                             (total - sum(values(choice.omitted_time))) / 1e9, total / 1e9,
                             sort!(left_out; by=row -> -row.time))
end

"""
    Flameglass.write_precompiles(path, recording; mod, min_time=0.001) -> summary

Write `precompile` statements for what `recording` compiled, to be included at the end of the
module `mod`. Call it in the session that made the recording.

    recording = Flameglass.@latency begin
        using Shop
        Shop.checkout()
    end
    Flameglass.write_precompiles("src/precompiles.jl", recording; mod=Shop)

Each statement has been seen to evaluate in `mod` to the very signature that was recorded. One that
fails later, after an edit or on another version of Julia, is skipped, so the package still loads.
A signature that took less than `min_time` seconds to compile, with its callees, gets no statement.

If the file has statements already, those that still evaluate stay, since a recording made with
them in place does not show them. Empty the file to start afresh. Any other file is not replaced.

The summary prints what was written, and what was left out and why. Its fields include `statements`,
the seconds `covered` and in `total`, and `left_out`, with the `reason`, `count` and `time` of each.
"""
function write_precompiles(path::AbstractString, @nospecialize(recording); mod::Module,
                           min_time::Real=0.001)::PrecompileSummary
    HAS_HOOKS || error("Flameglass.write_precompiles needs Julia 1.10 or later")
    min_time >= 0 || throw(ArgumentError("min_time is in seconds, and cannot be $min_time"))
    # The recorded code may have defined modules and types that our caller's world lacks.
    return Base.invokelatest(write_statements, String(path), recording, mod, Float64(min_time))
end
