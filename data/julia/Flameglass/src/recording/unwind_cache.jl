# Keeps the sampler from hanging the process.
#
# Julia 1.12's sampler takes the lock of the dynamic linker and then that of libunwind's cache. A
# thread that takes a backtrace, as each `throw` does, takes them in the other order, and both hang.
# Without the cache, they wait for each other only until the sampler gives up on that sample.

const SAMPLER_BLOCKS_BACKTRACES = Sys.islinux() && VERSION >= v"1.12-"

# The libunwind of Julia's official builds has a cache for each thread, which needs no lock.
const SAMPLER_CAN_DEADLOCK =
    SAMPLER_BLOCKS_BACKTRACES && !startswith(Base.TAGGED_RELEASE_BANNER, "Official")

const UNWIND_PREFIX = "_UL$(Sys.ARCH)_"
const UNW_CACHE_NONE = 0
const UNW_CACHE_PER_THREAD = 2 # one shared cache, where libunwind was built without these
const LAST_SAMPLE_SECONDS = 0.05

function set_unwind_cache(policy::Int)::Nothing
    library = ccall(:dlopen, Ptr{Cvoid}, (Cstring, Cint), "libunwind.so.8", 1) # RTLD_LAZY
    find(name) = ccall(:dlsym, Ptr{Cvoid}, (Ptr{Cvoid}, Cstring), library, UNWIND_PREFIX * name)
    set_policy, space = find("set_caching_policy"), find("local_addr_space")
    set_policy == C_NULL || space == C_NULL ||
        ccall(set_policy, Cint, (Ptr{Cvoid}, Cint), unsafe_load(Ptr{Ptr{Cvoid}}(space)), policy)
    return nothing
end

suspend_unwind_cache()::Nothing = SAMPLER_CAN_DEADLOCK ? set_unwind_cache(UNW_CACHE_NONE) : nothing

"Backtraces are many times slower without the cache, so the session gets it back."
function resume_unwind_cache()::Nothing
    SAMPLER_CAN_DEADLOCK || return nothing
    # A tick that came just before the timer was stopped is still sampled.
    Libc.systemsleep(LAST_SAMPLE_SECONDS)
    Libc.Libdl.dllist() # waits for the linker's lock, which that sample holds
    return set_unwind_cache(UNW_CACHE_PER_THREAD)
end
