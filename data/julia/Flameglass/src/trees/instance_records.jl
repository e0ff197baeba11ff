# Reads the records of Julia 1.12, which are CodeInstances.

"The record of one inference. Its times are Float16 seconds in Julia, and nanoseconds here."
mutable struct Record
    instance::Union{CodeInstance,Nothing}
    call::Call
    total::Int64 # with callees; each member of a cycle has the cycle's
    own::Int64 # overlaps with that of the callees, so it is no more than a hint
    saved::Int64 # by the cache; the same throughout a cycle
    callees::Vector{Int} # positions in the list of records
    is_entrance::Bool # from outside inference
    weight::Int64 # of its finished subtree
end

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

function list_records(instances::Vector{CodeInstance})::Vector{Record}
    places = IdDict{CodeInstance,Int}(zip(instances, eachindex(instances)))
    return map(instances) do instance
        callees = Int[get(places, callee, 0) for callee in callee_instances(instance)]
        call = Call(instance_of(instance))
        call.world = instance.min_world
        Record(instance, call, recorded_time(instance, :time_infer_total),
               recorded_time(instance, :time_infer_self),
               recorded_time(instance, :time_infer_cache_saved), filter!(!iszero, callees), false, 0)
    end
end
