# Notes each call from Julia's runtime into the compiler.
#
# Julia's own records do not say when an entrance began or ended, nor which of them lie within
# another. So the function that the runtime calls is wrapped while a recording runs.

"One call into the compiler. A range says what was added to a list during the call."
mutable struct Entrance
    instance::MethodInstance
    parent::Union{Entrance,Nothing} # the call during which this one was made, as by a generator
    task::Task
    trace::Core.SimpleVector
    world::UInt # the latest, whichever the inference was for
    logged::Int # the length of the log of invalidations at the start
    compile::Int64 # Julia's counter at the start
    start::Int64
    stop::Int64
    list::Vector # of CodeInstances, or up to Julia 1.11 the children of the timer that was open
    listed::UnitRange{Int}
    dumped::UnitRange{Int} # bytes of the dump of code generation
    result::Any
    is_concurrent::Bool # another thread was in the compiler too
end

struct CompilerLog
    compiler::Any
    compiler_world::UInt
    instances::Vector{CodeInstance} # from Julia 1.12 on, in order of completion
    entrances::Vector{Entrance} # in order of completion
    open::Vector{Entrance}
    invalidations::Vector{Any}
    dump::IOStream
    lock::Threads.SpinLock
end

compiler_world()::Ptr{UInt} = cglobal(:jl_typeinf_world, UInt)

"Return a stream that Julia's runtime can print to, and `take!` empties."
function memory_stream()::IOStream
    stream = IOStream("memory")
    ccall(:ios_mem, Ptr{Cvoid}, (Ptr{UInt8}, Csize_t), stream.ios, 0)
    return stream
end

function CompilerLog(invalidations::Vector{Any})
    compiler = @static HAS_TIMER_TREE ? Core.Compiler.typeinf_ext_toplevel :
                       unsafe_load(cglobal(:jl_typeinf_func, Any))
    world = @static HAS_HOOKS ? unsafe_load(compiler_world()) : UInt(0)
    return CompilerLog(compiler, world, CodeInstance[], Entrance[], Entrance[], invalidations,
                       memory_stream(), Threads.SpinLock())
end

dump_size(log::CompilerLog)::Int = ccall(:ios_pos, Int64, (Ptr{UInt8},), log.dump.ios)

function open_entrance!(log::CompilerLog, instance::MethodInstance)::Entrance
    trace = ccall(:jl_backtrace_from_here, Ref{Core.SimpleVector}, (Cint, Cint), false, 0)
    list = @static HAS_TIMER_TREE ? Core.Compiler.Timings._timings[end].children : log.instances
    entrance = Entrance(instance, nothing, current_task(), trace, Base.get_world_counter(),
                        length(log.invalidations), compile_times()[1], wall_clock(), 0, list,
                        length(list)+1:0, dump_size(log)+1:0, nothing, false)
    Base.@lock log.lock begin
        for other in log.open
            if other.task === entrance.task
                entrance.parent = other
            else
                entrance.is_concurrent = other.is_concurrent = true
            end
        end
        push!(log.open, entrance)
    end
    return entrance
end

function close_entrance!(log::CompilerLog, entrance::Entrance)::Nothing
    entrance.stop = wall_clock()
    entrance.listed = first(entrance.listed):length(entrance.list)
    entrance.dumped = first(entrance.dumped):dump_size(log)
    Base.@lock log.lock begin
        filter!(other -> other !== entrance, log.open)
        push!(log.entrances, entrance)
    end
    return nothing
end

# Nothing here may need compiling, as that would enter it again.
@noinline function enter_compiler(log::CompilerLog, @nospecialize(arguments::Tuple))
    entrance = open_entrance!(log, getfield(arguments, 1)::MethodInstance)
    try
        return entrance.result = Base.invoke_in_world(log.compiler_world, log.compiler, arguments...)
    finally
        close_entrance!(log, entrance)
    end
end

# The runtime does not keep its compiler from being collected.
const installed_compiler = Ref{Any}(nothing)

# Inlined, this could keep one box of a closure and install another.
@noinline function install_compiler(log::CompilerLog, @nospecialize(compiler))::Nothing
    installed_compiler[] = compiler
    ccall(:jl_set_typeinf_func, Cvoid, (Any,), compiler)
    # That call moved the compiler to the latest world, where packages have invalidated its code.
    unsafe_store!(compiler_world(), log.compiler_world)
    return nothing
end

@static if HAS_HOOKS
    # Unlike a function, an opaque closure can be called from the compiler's old world.
    @eval function wrap_compiler(log::CompilerLog)
        wrapper = Base.Experimental.@opaque (arguments...) ->
            arguments === () ? nothing : enter_compiler(log, arguments)
        # Its first call compiles it.
        Base.invokelatest(wrapper)
        return wrapper
    end
end

function start_entrances(log::CompilerLog, @nospecialize(wrapper))::Nothing
    install_compiler(log, wrapper)
    ccall(:jl_dump_compiles, Cvoid, (Ptr{UInt8},), log.dump.ios)
    return nothing
end

function stop_entrances(log::CompilerLog)::Nothing
    ccall(:jl_dump_compiles, Cvoid, (Ptr{UInt8},), C_NULL)
    install_compiler(log, log.compiler)
    return nothing
end
