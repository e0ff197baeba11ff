# Reads the compiler's tree of timers (Julia 1.6 to 1.11), raw or as SnoopCompile wraps it.

# A longer time is a negative one that wrapped around.
const MAX_TIME = Int64(2)^60
const INVALID_TIME = -1

is_raw_timer(@nospecialize(node))::Bool =
    has_fields(node, [:mi_info, :start_time, :time, :children])
is_wrapped_timer(@nospecialize(node))::Bool = has_fields(node, [:mi_timing, :start_time, :children])

nanoseconds(time::UInt64)::Int64 = time < MAX_TIME ? Int64(time) : INVALID_TIME
nanoseconds(seconds::Float64)::Int64 =
    0 <= seconds * 1e9 < MAX_TIME ? round(Int64, seconds * 1e9) : INVALID_TIME

function timer_call(@nospecialize(node), is_raw::Bool)::Call
    timing = is_raw ? node : getfield(node, :mi_timing)
    info = getfield(timing, :mi_info)
    slots = getfield(info, :slottypes)::Vector{Any}
    start = getfield(node, :start_time)::Union{UInt64,Float64}
    self = getfield(timing, is_raw ? :time : :exclusive_time)::Union{UInt64,Float64}
    call = Call(getfield(info, :mi)::MethodInstance)
    call.world, call.start, call.self = getfield(info, :world), nanoseconds(start), nanoseconds(self)
    call.arguments, call.backtrace = slots, optional_field(node, :bt)
    return call
end

"`hosts`, if given, gets the call of each timer, by the timer's list of children."
function timer_tree(tables::Tables, @nospecialize(root),
                    hosts::Union{IdDict{Any,Call},Nothing}=nothing)::Call
    is_raw = is_raw_timer(root)
    nodes, calls = Any[root], [timer_call(root, is_raw)]
    for (node, call) in zip(nodes, calls), child in children_of(node) # both lists grow
        push!(nodes, child)
        push!(calls, timer_call(child, is_raw))
        push!(call.children, calls[end])
    end
    if hosts !== nothing
        for (node, call) in zip(nodes, calls)
            hosts[getfield(node, :children)] = call
        end
    end

    n_invalid = count(drop_invalid_time!, Iterators.reverse(calls))
    n_invalid == 0 || warn!(tables,
        "Timers whose time had wrapped around: $n_invalid. They get only the time between their " *
        "children. Call Core.Compiler.Timings.reset_timings() before measuring")
    return raise_worlds!(calls[1])
end

"Replace a time that cannot be right by the gaps between the children; return whether it was."
function drop_invalid_time!(call::Call)::Bool
    first_start = isempty(call.children) ? MAX_TIME : call.children[1].start
    call.self != INVALID_TIME && 0 <= call.start <= first_start && return false
    call.start = isempty(call.children) ? max(call.start, 0) : first_start
    call.self = 0
    for index in 2:length(call.children)
        previous = call.children[index-1]
        call.self += max(call.children[index].start - previous.start - total_time(previous), 0)
    end
    return true
end
