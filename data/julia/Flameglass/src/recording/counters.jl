# The clocks and Julia's own counters, which bound every total of a recording.

"Readings in nanoseconds, or the differences between two."
struct Counters
    wall::Int64
    cpu::Int64
    compile::Int64 # inference and code generation, each moment once for each thread
    recompile::Int64
    gc::Int64
end

for operator in (:+, :-)
    @eval Base.$operator(a::Counters, b::Counters)::Counters =
        Counters($operator(a.wall, b.wall), $operator(a.cpu, b.cpu), $operator(a.compile, b.compile),
                 $operator(a.recompile, b.recompile), $operator(a.gc, b.gc))
end

wall_clock()::Int64 = time_ns() % Int64

# Julia adds to these only when the outermost compilation ends.
compile_times()::NTuple{2,Int64} = @static HAS_HOOKS ? Base.cumulative_compile_time_ns() .% Int64 :
                                           (Int64(0), Int64(0))

function read_counters()::Counters
    microseconds = ccall(:clock, Clong, ())
    return Counters(wall_clock(), 1000 * Int64(microseconds), compile_times()...,
                    Base.gc_time_ns() % Int64)
end

function start_counters()::Counters
    @static HAS_HOOKS && Base.cumulative_compile_timing(true)
    return read_counters()
end

function stop_counters(start::Counters)::Counters
    counters = read_counters() - start
    @static HAS_HOOKS && Base.cumulative_compile_timing(false)
    return counters
end

# A bare :tryfinally opens no scope, so what `expr` assigns stays visible, as with `@time`. In the
# world of the start, `stop` needs no compiling, whatever `expr` has invalidated.
function recording_expression(start::Function, stop::Function, source::LineNumberNode,
                              expr)::Expr
    block = quote
        local world = Base.get_world_counter()
        local state = $start()
        local recording
        $(Expr(:tryfinally, esc(expr), :(recording = Base.invoke_in_world(world, $stop, state))))
        recording
    end
    # Julia would name a line of this file as the one that a top-level statement is at.
    return Expr(:block, source, filter(item -> !(item isa LineNumberNode), block.args)...)
end
