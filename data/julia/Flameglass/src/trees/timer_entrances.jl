# Julia 1.10 and 1.11: adds code generation and generators to the compiler's tree of timers.
#
# A timer runs on while a generator runs and while code is generated for it, so both are at first
# part of the own time of the call that waited.

"Put `call` among the children of `host`, in order of time."
function insert_call!(host::Call, call::Call, start::Int64)::Call
    call.start = start
    insert!(host.children, searchsortedlast(host.children, call; by=child -> child.start) + 1, call)
    return call
end

"Return the call of each entrance. Where Julia had nothing to infer, it is a new one."
function find_calls!(hosts::IdDict{Any,Call}, entrances::Vector{Entrance})::IdDict{Entrance,Call}
    calls = IdDict{Entrance,Call}()
    for entrance in entrances
        siblings = @view hosts[entrance.list].children[entrance.listed]
        index = findlast(call -> call.code === entrance.instance, siblings)
        index === nothing || (calls[entrance] = siblings[index])
    end
    for entrance in entrances
        haskey(calls, entrance) && continue
        call = calls[entrance] = Call(COMPILATION, entrance.instance)
        call.backtrace = entrance.trace
        insert_call!(hosts[entrance.list], call, entrance.stop)
    end
    return calls
end

function add_codegen!(calls::IdDict{Entrance,Call}, entrance::Entrance, host::Call,
                      compilations::Compilations, is_nested::Bool)::Nothing
    call, within, after = calls[entrance], compilations.within[entrance], compilations.after[entrance]
    for other in charge_lines!(call, after, compilations, is_nested)
        insert_call!(host, other, entrance.stop)
    end
    if is_nested
        left = total_time(after) - withdraw!(host, total_time(after))
        parent = entrance.parent
        left > 0 && parent !== nothing && haskey(calls, parent) &&
            withdraw!(host, left, descendants(calls[parent]))
    end

    isempty(within) && return nothing
    waiting = descendants(call)
    # The generator of the entrance itself runs before its timer starts.
    withdraw!(is_expanded(call) ? host : reduce((a, b) -> b.self > a.self ? b : a, waiting),
              total_time(within), waiting)
    for other in charge_lines!(nothing, within, compilations, true)
        insert_call!(call, other, call.start)
    end
    return nothing
end

"""
A generator runs just before the inference of its method starts. Move the time since the previous
child of `host` to it, with the entrances that it made, which are `staged`.
"""
function gather_expansions!(host::Call, staged::Base.IdSet{Call},
                            starts::IdDict{Call,Int64})::Nothing
    any(is_expanded, host.children) || return nothing
    kept, pending = Call[], Call[]
    for child in host.children
        if child in staged || !isempty(pending) && child.kind == COMPILATION
            push!(pending, child)
            continue
        end
        if is_expanded(child)
            idle = isempty(kept) ? host.start : kept[end].start + total_time(kept[end])
            earliest = (isempty(pending) ? child : pending[1]).start
            # Under ROOT, the time before is the program's own.
            start = min(get(starts, child, is_root(host) ? earliest : idle), earliest)
            expansion = expansion!(child)
            gap = child.start - start - sum(total_time, pending; init=Int64(0))
            expansion.self = withdraw!(host, max(gap, 0))
            expansion.start = child.start = start
            append!(expansion.children, pending)
        else
            append!(kept, pending)
        end
        empty!(pending)
        push!(kept, child)
    end
    host.children = append!(kept, pending)
    return nothing
end

"Return the tree, and the call of each entrance."
function timed_tree(symbols::Symbols, recording::InferenceRecording,
                    cache::AddressCache)::Tuple{Call,IdDict{Entrance,Call}}
    hosts = IdDict{Any,Call}()
    root = timer_tree(symbols.tables, recording.root, hosts)
    inferences = descendants(root)
    instances = instances_in(root)
    learn_generators!(symbols, instances)

    # Timers that were reset meanwhile, or used by several threads, are not in the tree.
    entrances = filter(recording.entrances) do entrance
        haskey(hosts, entrance.list) && last(entrance.listed) <= length(entrance.list)
    end
    append!(instances, MethodInstance[entrance.instance for entrance in entrances])
    compilations = read_dump(recording.dump, entrances, instances)
    calls = find_calls!(hosts, entrances)
    for call in charge_lines!(nothing, compilations.before, compilations, false)
        insert_call!(root, call, root.start)
    end

    staged, starts = Base.IdSet{Call}(), IdDict{Call,Int64}()
    for entrance in entrances
        host = hosts[entrance.list]
        is_nested = entrance.parent !== nothing || host !== root
        add_codegen!(calls, entrance, host, compilations, is_nested)
        starts[calls[entrance]] = entrance.start
        is_nested && is_staged(entrance) && push!(staged, calls[entrance])
    end
    foreach(host -> gather_expansions!(host, staged, starts), Iterators.reverse(inferences))
    return root, calls
end
