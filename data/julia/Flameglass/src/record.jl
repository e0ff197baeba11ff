# The recording macros. They keep raw data only; all else waits for `save`.

"What [`@inference`](@ref) returns up to Julia 1.11."
struct TimerRecording
    root::Any # Core.Compiler.Timings.Timing
end

"What [`@inference`](@ref) returns from Julia 1.12 on."
struct InstanceRecording
    instances::Vector{CodeInstance} # in order of completion
    entrances::Vector{Any} # a CodeInstance, its raw backtrace, and so on
    duration::Int64
end

"What [`@profile`](@ref) returns."
struct RuntimeRecording
    data::Vector{UInt}
    frames::Dict{UInt,Vector{StackFrame}} # those of the addresses that were looked up already
    delay::Int64
    duration::Int64 # 0 if it is not known
    is_cut_short::Bool
end

# Printing the fields would print every signature.
Base.show(io::IO, ::Union{TimerRecording,InstanceRecording}) =
    print(io, "Flameglass inference recording")
Base.show(io::IO, ::RuntimeRecording) = print(io, "Flameglass runtime recording")

const is_recording_inference = Threads.Atomic{Bool}(false)

function claim_inference_timers()::Nothing
    Threads.atomic_xchg!(is_recording_inference, true) &&
        error("inference is being recorded already; Flameglass.@inference cannot be nested")
    return nothing
end

nanoseconds_since(start::UInt64)::Int64 = (time_ns() - start) % Int64

@static if HAS_TIMER_TREE
    @noinline function start_inference()::Nothing
        claim_inference_timers()
        precompile(stop_inference, (Nothing,))
        Core.Compiler.Timings.reset_timings()
        Core.Compiler.__set_measure_typeinf(true)
        return nothing
    end

    @noinline function stop_inference(::Nothing)::TimerRecording
        Core.Compiler.__set_measure_typeinf(false)
        Core.Compiler.Timings.close_current_timer()
        timers = Core.Compiler.Timings._timings
        # An inference that was interrupted leaves its timers open.
        while length(timers) > 1
            unfinished = pop!(timers)
            push!(timers[end].children, unfinished)
        end
        recording = TimerRecording(timers[1])
        # Whoever switches the timers on next must not add to this tree.
        Core.Compiler.Timings.reset_timings()
        is_recording_inference[] = false
        return recording
    end
else
    struct InferenceLog
        instances::Vector{CodeInstance}
        entrances::Vector{Any}
        start::UInt64
    end

    @noinline function start_inference()::InferenceLog
        # Julia needs the same hook to write a package image.
        Base.generating_output() && error("inference cannot be recorded during precompilation")
        claim_inference_timers()
        precompile(stop_inference, (InferenceLog,))
        log = InferenceLog(CodeInstance[], Any[], time_ns())
        ccall(:jl_set_newly_inferred, Cvoid, (Any,), log.instances)
        ccall(:jl_set_inference_entrance_backtraces, Cvoid, (Any,), log.entrances)
        return log
    end

    @noinline function stop_inference(log::InferenceLog)::InstanceRecording
        ccall(:jl_set_newly_inferred, Cvoid, (Any,), nothing)
        ccall(:jl_set_inference_entrance_backtraces, Cvoid, (Any,), nothing)
        is_recording_inference[] = false
        return InstanceRecording(log.instances, log.entrances, nanoseconds_since(log.start))
    end
end

requested_delay()::Int64 = ccall(:jl_profile_delay_nsec, UInt64, ()) % Int64

@noinline function start_runtime()::UInt64
    Profile.is_running() && error("the profiler is running already; @profile cannot be nested")
    precompile(stop_runtime, (UInt64,))
    Profile.clear()
    Profile.start_timer()
    return time_ns()
end

@noinline function stop_runtime(start::UInt64)::RuntimeRecording
    duration = nanoseconds_since(start)
    Profile.stop_timer()
    is_full = Profile.is_buffer_full()
    return RuntimeRecording(Profile.fetch(), Dict{UInt,Vector{StackFrame}}(), requested_delay(),
                            is_full ? 0 : duration, is_full)
end

# A bare :tryfinally opens no scope, so what `expr` assigns stays visible, as with `@time`.
function recording_expression(start::Function, stop::Function, expr)::Expr
    return quote
        local state = $start()
        local recording
        $(Expr(:tryfinally, esc(expr), :(recording = $stop(state))))
        recording
    end
end

"""
    Flameglass.@inference expr

Run `expr` and return a recording of the type inference that it caused, for [`save`](@ref) or
[`view`](@ref). Julia infers code once, so record in a fresh session.

Julia compiles a function, or a top-level expression with a loop, before it runs any of it. Write
`@inference @eval expr` there, or what `expr` calls is inferred before the recording starts.
"""
macro inference(expr)
    return recording_expression(start_inference, stop_inference, expr)
end

"""
    Flameglass.@profile expr

Run `expr` under the sampling profiler and return the samples, for [`save`](@ref) or
[`view`](@ref). This clears `Profile`'s buffer, whose size and delay `Profile.init` sets.
"""
macro profile(expr)
    return recording_expression(start_runtime, stop_runtime, expr)
end
