# Records run time with the sampling profiler.

"What [`@profile`](@ref) returns."
struct RuntimeRecording
    data::Vector{UInt}
    frames::Dict{UInt,Vector{StackFrame}} # those of the addresses that were looked up already
    delay::Int64
    duration::Int64 # 0 if it is not known
    is_cut_short::Bool
    counters::Union{Counters,Nothing}
end

Base.show(io::IO, ::RuntimeRecording) = print(io, "Flameglass runtime recording")

requested_delay()::Int64 = ccall(:jl_profile_delay_nsec, UInt64, ()) % Int64

@noinline function start_runtime()::Counters
    Profile.is_running() && error("the profiler is running already; @profile cannot be nested")
    precompile(stop_runtime, (Counters,))
    Profile.clear()
    Profile.start_timer()
    return start_counters()
end

@noinline function stop_runtime(start::Counters)::RuntimeRecording
    counters = stop_counters(start)
    Profile.stop_timer()
    is_full = Profile.is_buffer_full()
    return RuntimeRecording(Profile.fetch(), Dict{UInt,Vector{StackFrame}}(), requested_delay(),
                            is_full ? 0 : counters.wall, is_full, counters)
end

"""
    Flameglass.@profile expr

Run `expr` under the sampling profiler and return the samples, for [`save`](@ref) or
[`view`](@ref). This clears `Profile`'s buffer, whose size and delay `Profile.init` sets.
"""
macro profile(expr)
    return recording_expression(start_runtime, stop_runtime, expr)
end
