# Records run time with the sampling profiler.
#
# It calls the runtime itself, because loading Profile would change the process that it records.

"What [`@profile`](@ref) returns."
struct RuntimeRecording
    data::Vector{UInt}
    frames::Dict{UInt,Vector{StackFrame}} # those of the addresses that were looked up already
    delay::Int64
    duration::Int64 # 0 if it is not known
    is_cut_short::Bool
    counters::Union{Counters,Nothing}
    is_script::Bool # only the samples in which the script ran are wanted
end

Base.show(io::IO, ::RuntimeRecording) = print(io, "Flameglass runtime recording")

requested_delay()::Int64 = ccall(:jl_profile_delay_nsec, UInt64, ()) % Int64

# As Profile has them.
const DEFAULT_BUFFER_WORDS = 10_000_000
const DEFAULT_DELAY = 1_000_000

function allocate_samples(n_words::Int, delay::Int)::Nothing
    ccall(:jl_profile_init, Cint, (Csize_t, UInt64), n_words, delay) == 0 ||
        error("there is no memory for the profiler's buffer")
    return nothing
end

@noinline function start_runtime()::Counters
    ccall(:jl_profile_is_running, Cint, ()) == 0 ||
        error("the profiler is running already; @profile cannot be nested")
    precompile(stop_runtime, (Counters,))
    ccall(:jl_profile_maxlen_data, Csize_t, ()) == 0 &&
        allocate_samples(DEFAULT_BUFFER_WORDS, DEFAULT_DELAY)
    ccall(:jl_profile_clear_data, Cvoid, ())
    suspend_unwind_cache()
    # From Julia 1.12 on, `true` would sample all tasks.
    status = ccall(:jl_profile_start_timer, Cint, (Bool,), false)
    status < 0 && error("the profiler's timer could not be started (error $status)")
    return start_counters()
end

"The sampler of a `script` also runs, and can stall, before and after the wait that is recorded."
@noinline function stop_runtime(start::Counters,
                                script::Union{Counters,Nothing}=nothing)::RuntimeRecording
    counters = stop_counters(start)
    ccall(:jl_profile_stop_timer, Cvoid, ())
    is_full = ccall(:jl_profile_is_buffer_full, Cint, ()) != 0
    data = copy(unsafe_wrap(Array, ccall(:jl_profile_get_data, Ptr{UInt}, ()),
                            ccall(:jl_profile_len_data, Csize_t, ()) % Int))
    resume_unwind_cache()
    return RuntimeRecording(data, Dict{UInt,Vector{StackFrame}}(), requested_delay(),
                            is_full ? 0 : something(script, counters).wall, is_full, counters,
                            script !== nothing)
end

"""
    Flameglass.@profile expr

Run `expr` under the sampling profiler and return the samples, for [`save`](@ref) or
[`view`](@ref). This clears `Profile`'s buffer, whose size and delay `Profile.init` sets.
"""
macro profile(expr)
    return recording_expression(start_runtime, stop_runtime, __source__, expr)
end
