# Reads the records of Julia 1.12: a list of CodeInstances, and the entrances into inference.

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
    excess::Int64 # of that over its total, before it was scaled down
end

Record(call::Call, total, own, saved, callees::Vector{Int}) =
    Record(call, total, own, saved, callees, false, false, 0, 0)

function recorded_time(instance::CodeInstance, field::Symbol)::Int64
    seconds = Float64(reinterpret(Float16, getfield(instance, field)::UInt16))
    return round(Int64, (isnan(seconds) ? 0.0 : clamp(seconds, 0.0, 65504.0)) * 1e9)
end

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
        call = Call(instance_of(instance), instance.min_world)
        call.llvm = recorded_time(instance, :time_compile)
        callees = Int[get(places, callee, 0) for callee in callee_instances(instance)]
        Record(call, recorded_time(instance, :time_infer_total),
               recorded_time(instance, :time_infer_self),
               recorded_time(instance, :time_infer_cache_saved),
               filter!(!iszero, callees))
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
