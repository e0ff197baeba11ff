# Builds a tree from the records of Julia 1.12, which has none.
#
# Instances are listed as they were completed, so the children of one are the latest that have no
# parent yet. How many of those it takes follows from its edges, and is bounded by its total time.
# An instance's own time is its total less its children's, so no time is counted twice.

"The record of one inference. Its times are Float16 seconds in Julia, and nanoseconds here."
mutable struct Record
    call::Call
    total::Int64 # with callees; each member of a cycle has the cycle's
    own::Int64 # overlaps with that of the callees, so it is no more than a hint
    saved::Int64 # by the cache; the same throughout a cycle
    callees::Vector{Int} # positions in the list of records
    is_entrance::Bool # from outside inference
    has_parent::Bool
    weight::Int64 # of its finished subtree
end

function recorded_time(instance::CodeInstance, field::Symbol)::Int64
    seconds = Float64(reinterpret(Float16, getfield(instance, field)::UInt16))
    return round(Int64, (isnan(seconds) ? 0.0 : clamp(seconds, 0.0, 65504.0)) * 1e9)
end

# Float16 has 11 bits, and steps of 60 ns at its smallest.
fits(time::Int64, total::Int64)::Bool = time <= total + total ÷ 1024 + 60

function callee_instances(instance::CodeInstance)::Vector{CodeInstance}
    edges = optional_field(instance, :edges)
    edges isa Core.SimpleVector || return CodeInstance[]
    return CodeInstance[edge for edge in edges if edge isa CodeInstance]
end

function is_cached(instance::CodeInstance)::Bool
    cached = optional_field(instance_of(instance), :cache)
    while cached isa CodeInstance && cached !== instance
        cached = optional_field(cached, :next)
    end
    return cached === instance && instance_of(instance).def isa Method
end

"""
Return all instances in order of completion. Julia lists only those that it caches, so an entrance
can be missing: a thunk, or a method inferred again for its code. It goes after its callees.
"""
function completion_order(listed::Vector{CodeInstance},
                          entrances::Vector{CodeInstance})::Vector{CodeInstance}
    places = IdDict{CodeInstance,Int}()
    for (place, instance) in enumerate(listed)
        get!(places, instance, place)
    end
    unlisted, place = Dict{Int,Vector{CodeInstance}}(), 0
    for entrance in entrances
        place = max(place, get(places, entrance, 0))
        haskey(places, entrance) && continue
        for callee in callee_instances(entrance)
            place = max(place, get(places, callee, 0))
        end
        push!(get!(Vector{CodeInstance}, unlisted, place), entrance)
        places[entrance] = 0
    end

    order = CodeInstance[]
    for place in 0:length(listed)
        place > 0 && places[listed[place]] == place && push!(order, listed[place])
        haskey(unlisted, place) && append!(order, unlisted[place])
    end
    return order
end

function list_records(recording::InstanceRecording, cache::AddressCache)::Vector{Record}
    entrances = CodeInstance[entry for entry in recording.entrances[1:2:end]]
    instances = completion_order(recording.instances, entrances)
    places = IdDict{CodeInstance,Int}()
    for (place, instance) in enumerate(instances)
        places[instance] = place
    end

    records = map(instances) do instance
        call = Call(instance_of(instance))
        call.llvm = recorded_time(instance, :time_compile)
        callees = Int[get(places, callee, 0) for callee in callee_instances(instance)]
        Record(call, recorded_time(instance, :time_infer_total),
               recorded_time(instance, :time_infer_self),
               recorded_time(instance, :time_infer_cache_saved),
               filter!(!iszero, callees), false, false, 0)
    end

    is_listed = falses(length(records))
    foreach(instance -> is_listed[places[instance]] = true, recording.instances)
    for (index, instance) in enumerate(entrances)
        record, trace = records[places[instance]], recording.entrances[2index]
        if !is_listed[places[instance]] && is_cached(instance)
            # It was only compiled now. Its inference, and the time of that, are older.
            record.total = record.own = 0
            empty!(record.callees)
        end
        record.call.backtrace === nothing || continue
        record.call.backtrace = trace
        record.is_entrance = !is_nested_entrance(cache, trace)
    end
    return records
end

"Return the members of the cycle that starts at `first`. Only in a cycle is a callee listed later."
function cycle_at(records::Vector{Record}, first::Int)::UnitRange{Int}
    top, last, member = records[first], first, first
    is_alike(record::Record) = record.saved == top.saved && record.total >= top.total
    while member <= last
        for callee in records[member].callees
            callee > last && all(is_alike, @view records[last+1:callee]) && (last = callee)
        end
        member += 1
    end
    return first:last
end

"Take the children of an inference off the end of `orphans`."
function take_latest!(orphans::Vector{Int}, records::Vector{Record}, callers::Dict{Int,Int},
                      total::Int64, own::Int64)::Vector{Int}
    first, time = length(orphans) + 1, Int64(0)
    for index in length(orphans):-1:1
        time += records[orphans[index]].total
        fits(time, total) || break
        # Without an edge, as below a constant propagation, only time to spare speaks for it.
        if haskey(callers, orphans[index]) || 0 < time <= total - own
            first = index
        end
    end
    children = orphans[first:end]
    resize!(orphans, first - 1)
    return children
end

"""
Take all of `orphans` that an entrance has time for. Its callees come first, wherever they are,
since the records of several threads are interleaved.
"""
function take_all!(orphans::Vector{Int}, records::Vector{Record}, callers::Dict{Int,Int},
                   total::Int64, first::Int)::Vector{Int}
    children, time = Int[], Int64(0)
    for place in vcat(sort!(collect(keys(callers))), reverse(orphans))
        record = records[place]
        place < first && !record.has_parent && !record.is_entrance || continue
        fits(time + record.total, total) || continue
        time += record.total
        record.has_parent = true
        push!(children, place)
    end
    empty!(orphans)
    return sort!(children)
end

"Give the cycle, which is mostly one record, its children and its own time."
function complete!(records::Vector{Record}, cycle::UnitRange{Int}, orphans::Vector{Int})::Nothing
    top, callers = records[first(cycle)], Dict{Int,Int}()
    total = own = Int64(0)
    for member in cycle
        foreach(callee -> get!(callers, callee, member), records[member].callees)
        total = max(total, records[member].total)
        own += records[member].own
        top.is_entrance |= records[member].is_entrance
    end

    children = top.is_entrance ? take_all!(orphans, records, callers, total, first(cycle)) :
               take_latest!(orphans, records, callers, total, own)
    for child in vcat(children, cycle[2:end])
        caller = get(callers, child, first(cycle))
        # Within a cycle, only an earlier member can be the parent.
        parent = child in cycle && caller >= child ? top : records[caller]
        push!(parent.call.children, records[child].call)
        records[child].has_parent = true
        top.weight += records[child].weight
    end

    spare = top.call.self = max(total - top.weight, 0)
    for member in @view records[cycle[2:end]]
        member.call.self = min(floor(Int64, spare * (member.own / max(own, 1))), top.call.self)
        top.call.self -= member.call.self
    end
    top.total = total
    top.weight += spare
    top.is_entrance || push!(orphans, first(cycle))
    return nothing
end

function estimate_tree(records::Vector{Record}, duration::Int64)::Call
    orphans, next = Int[], 1
    while next <= length(records)
        cycle = cycle_at(records, next)
        complete!(records, cycle, orphans)
        next = last(cycle) + 1
    end

    root = Call(nothing)
    root.self = duration
    for record in records
        record.has_parent && continue
        push!(root.children, record.call)
        root.self = max(root.self - record.weight, 0)
    end
    return root
end
