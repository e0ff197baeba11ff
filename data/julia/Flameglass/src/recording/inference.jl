# Records the compiler and the loader. It keeps raw data only; all else waits for `save`.

"What [`@latency`](@ref) and [`@inference`](@ref) return."
struct InferenceRecording
    root::Any # up to Julia 1.11, a Core.Compiler.Timings.Timing
    instances::Vector{CodeInstance}
    entrances::Vector{Entrance}
    dump::String # a line for each piece of code that was generated
    imports::Vector{Import}
    invalidations::NTuple{2,Vector{Any}} # Julia's two logs
    start::Counters
    counters::Counters
    is_latency::Bool
end

# Printing the fields would print every signature.
Base.show(io::IO, recording::InferenceRecording) =
    print(io, "Flameglass ", recording.is_latency ? "latency" : "inference", " recording of ",
          round(recording.counters.wall / 1e9; sigdigits=3), " s")

struct OpenRecording
    log::CompilerLog
    imports::Vector{Import}
    invalidations::NTuple{2,Vector{Any}}
    start::Counters
    is_latency::Bool
end

const is_recording_inference = Threads.Atomic{Bool}(false)

@static if HAS_TIMER_TREE
    function start_timers(::CompilerLog)::Nothing
        Core.Compiler.Timings.reset_timings()
        Core.Compiler.__set_measure_typeinf(true)
        return nothing
    end

    function stop_timers()
        Core.Compiler.__set_measure_typeinf(false)
        Core.Compiler.Timings.close_current_timer()
        timers = Core.Compiler.Timings._timings
        # An inference that was interrupted leaves its timers open.
        while length(timers) > 1
            unfinished = pop!(timers)
            push!(timers[end].children, unfinished)
        end
        root = timers[1]
        # Whoever switches the timers on next must not add to this tree.
        Core.Compiler.Timings.reset_timings()
        return root
    end
else
    start_timers(log::CompilerLog)::Nothing =
        ccall(:jl_set_newly_inferred, Cvoid, (Any,), log.instances)
    stop_timers()::Nothing = ccall(:jl_set_newly_inferred, Cvoid, (Any,), nothing)
end

"Switch Julia's logs of invalidations on or off. The second is for cached code, from 1.12 on."
function log_invalidations(is_on::Bool)::NTuple{2,Vector{Any}}
    first = ccall(:jl_debug_method_invalidation, Any, (Cint,), is_on)
    second = @static isdefined(Base, :ReinferUtils) ?
                     Base.ReinferUtils.debug_method_invalidation(is_on) :
                     isdefined(Base, :StaticData) ?
                     Base.StaticData.debug_method_invalidation(is_on) : nothing
    return something(first, Any[]), something(second, Any[])
end

@noinline function start_recording(is_latency::Bool)::OpenRecording
    # Julia needs the same hooks to write a package image.
    is_precompiling() && error("inference cannot be recorded during precompilation")
    Threads.atomic_xchg!(is_recording_inference, true) &&
        error("inference is being recorded already; @latency and @inference cannot be nested")
    imports = @static HAS_HOOKS ? start_imports() : Import[]
    invalidations = log_invalidations(true)
    log = CompilerLog(invalidations[1])
    wrapper = @static HAS_HOOKS ? wrap_compiler(log) : nothing
    precompile(stop_inference, (OpenRecording,))
    state = OpenRecording(log, imports, invalidations, start_counters(), is_latency)
    start_timers(log)
    @static HAS_HOOKS && start_entrances(log, wrapper)
    return state
end

start_inference()::OpenRecording = start_recording(false)
start_latency()::OpenRecording = start_recording(true)

@noinline function stop_inference(state::OpenRecording)::InferenceRecording
    log = state.log
    @static HAS_HOOKS && stop_entrances(log)
    root = stop_timers()
    counters = stop_counters(state.start)
    @static HAS_HOOKS && stop_imports()
    log_invalidations(false)
    is_recording_inference[] = false
    # Another thread may still be in the compiler.
    entrances = Base.@lock log.lock copy(log.entrances)
    return InferenceRecording(root, log.instances, entrances, String(take!(log.dump)),
                              state.imports, state.invalidations, state.start, counters,
                              state.is_latency)
end

"""
    Flameglass.@inference expr

Run `expr` and return a recording of the type inference that it caused, for [`save`](@ref) or
[`view`](@ref). Julia infers code once, so record in a fresh session.

Julia compiles a function, or a top-level expression with a loop, before it runs any of it. Write
`@inference @eval expr` there, or what `expr` calls is inferred before the recording starts.
"""
macro inference(expr)
    return recording_expression(start_inference, stop_inference, __source__, expr)
end

@noinline function record_latency(mod::Module, statements::Expr)::InferenceRecording
    state = start_latency()
    local recording
    try
        Core.eval(mod, statements)
    finally
        recording = stop_inference(state)
    end
    return recording
end

"""
    Flameglass.@latency begin
        using Package
        work()
    end

Run the statements and return a recording of the whole wait, for [`save`](@ref) or [`view`](@ref).
It splits the wall time into loading, `__init__`, inference, code generation and running. Julia
loads and compiles code once, so record in a fresh session.

The statements are evaluated one by one at the top level of the module, as in a script. They can
use the macros of a package that they load, and they cannot see local variables.
"""
macro latency(expr)
    HAS_HOOKS || error("Flameglass.@latency needs Julia 1.10 or later")
    statements = Meta.isexpr(expr, :block) ? expr.args : Any[__source__, expr]
    return :(record_latency($__module__, $(QuoteNode(Expr(:toplevel, statements...)))))
end
