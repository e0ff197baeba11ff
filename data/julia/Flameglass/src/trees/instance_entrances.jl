# Julia 1.12: makes one tree of the entrances, each of which owns what was listed during it.

Base.@kwdef struct Assembly
    recording::InferenceRecording
    compilations::Compilations
    generators::Generators
    cache::AddressCache
    is_claimed::BitVector = falses(length(recording.instances))
    calls::IdDict{Entrance,Call} = IdDict{Entrance,Call}()
    nested::IdDict{Entrance,Vector{Entrance}} = IdDict{Entrance,Vector{Entrance}}()
end

"Return the places in `listed` that the edges lead to from `top`."
function reachable(instances::Vector{CodeInstance}, listed::Vector{Int},
                   @nospecialize(top))::Vector{Int}
    places = IdDict{Any,Int}(instances[place] => place for place in listed)
    found = Int[]
    haskey(places, top) && push!(found, pop!(places, top))
    pending = top isa CodeInstance ? [top] : CodeInstance[]
    for caller in pending, callee in callee_instances(caller) # the list grows
        haskey(places, callee) || continue
        push!(found, pop!(places, callee))
        push!(pending, callee)
    end
    return sort!(found)
end

"Return the places of the instances that are the entrance's own."
function claim!(assembly::Assembly, entrance::Entrance)::Vector{Int}
    places = Int[place for place in entrance.listed if !assembly.is_claimed[place]]
    # The records of several threads are interleaved.
    entrance.is_concurrent &&
        (places = reachable(assembly.recording.instances, places, entrance.result))
    assembly.is_claimed[places] .= true
    return places
end

"Put the entrance below the record that waited for it, if one has the time. Return whether one has."
function place_nested!(assembly::Assembly, entrance::Entrance, later::AbstractVector{Record},
                       parents::IdDict{Call,Call})::Bool
    call = assembly.calls[entrance]
    time = total_time(call)
    method = expanding_method(assembly.generators, assembly.cache, entrance)
    index = method === nothing ? nothing : findfirst(later) do record
        is_expanded(record.call) && (method === missing || defining_method(record.call) === method)
    end
    generated = index === nothing ? nothing : later[index].call
    host = get(parents, generated, nothing)
    if host === nothing && generated !== nothing
        # It is the outermost, whose generator ran before its timer started.
        push!(expansion!(generated).children, call)
        return true
    elseif host === nothing || !fits(time, host.self)
        index = findfirst(record -> fits(time, record.call.self), later)
        index === nothing && return false
        host = later[index].call
    end

    withdraw!(host, time)
    if generated !== nothing
        host = expansion!(generated)
    elseif method isa Method
        any(child -> child.code === method, host.children) ||
            push!(host.children, Call(EXPANSION, method))
        host = host.children[findlast(child -> child.code === method, host.children)]
    end
    push!(host.children, call)
    return true
end

"Return the entrances that no record has the time for."
function place_all!(assembly::Assembly, entrances::Vector{Entrance}, records::Vector{Record},
                    places::Vector{Int})::Vector{Entrance}
    isempty(entrances) && return entrances
    parents = IdDict{Call,Call}()
    for record in records, child in record.call.children
        parents[child] = record.call
    end
    return filter(entrances) do entrance
        later = @view records[searchsortedlast(places, last(entrance.listed))+1:end]
        !place_nested!(assembly, entrance, later, parents)
    end
end

function build_entrance!(assembly::Assembly, entrance::Entrance, is_nested::Bool)::Call
    places = claim!(assembly, entrance)
    instances, result = assembly.recording.instances[places], entrance.result
    # Julia lists only what it caches, which a thunk is not.
    result isa CodeInstance && !(result in instances) && !is_cached(result) &&
        push!(instances, result)
    records = list_records(instances)
    foreach(record -> record.is_entrance = record.instance === result, records)

    tops = estimate_trees!(records)
    index = findfirst(record -> record.is_entrance, tops)
    call = index === nothing ? Call(COMPILATION, entrance.instance) : popat!(tops, index).call
    call.backtrace = entrance.trace
    append!(call.children, Call[record.call for record in tops])
    nested = get(Vector{Entrance}, assembly.nested, entrance)
    for other in place_all!(assembly, nested, records, places)
        push!(call.children, assembly.calls[other])
    end

    # The clock has the last word. What is left of its time is not inference.
    calls = descendants(call)
    spare = entrance.stop - entrance.start - total_time(call)
    if spare < 0
        withdraw!(call, -spare, calls)
    elseif is_expanded(call)
        expansion!(call).self += spare
    elseif is_nested
        call.nested += spare
    end

    compilations = assembly.compilations
    within, after = compilations.within[entrance], compilations.after[entrance]
    withdraw!(call, total_time(within), descendants(call))
    append!(call.children, charge_lines!(nothing, within, compilations, true))
    append!(call.children, charge_lines!(call, after, compilations, is_nested))
    return assembly.calls[entrance] = call
end

"Return the tree, and the call of each entrance."
function estimated_tree(symbols::Symbols, recording::InferenceRecording,
                        cache::AddressCache)::Tuple{Call,IdDict{Entrance,Call}}
    entrances = recording.entrances
    instances = vcat(map(instance_of, recording.instances),
                     MethodInstance[entrance.instance for entrance in entrances])
    learn_generators!(symbols, instances)
    compilations = read_dump(recording.dump, entrances, instances)
    assembly = Assembly(; recording, compilations, symbols.generators, cache)

    # Inference that the runtime did not ask for, as by `Base.return_types`, has no entrance. Those
    # made during it have no parent.
    outer, enclosed = Entrance[], Entrance[]
    for (index, entrance) in enumerate(entrances)
        parent = entrance.parent
        is_enclosed = parent === nothing && was_enclosed(recording, index, cache)
        build_entrance!(assembly, entrance, parent !== nothing || is_enclosed)
        push!(parent !== nothing ? get!(Vector{Entrance}, assembly.nested, parent) :
              is_enclosed ? enclosed : outer, entrance)
    end
    places = findall(!, assembly.is_claimed)
    records = list_records(recording.instances[places])
    tops = estimate_trees!(records)
    append!(outer, place_all!(assembly, enclosed, records, places))

    place_of = IdDict{Record,Int}(zip(records, places))
    children = vcat(Tuple{Int,Call}[(place_of[record], record.call) for record in tops],
                    Tuple{Int,Call}[(last(entrance.listed), assembly.calls[entrance])
                                    for entrance in outer])
    root = Call(ROOT)
    root.children = vcat(charge_lines!(nothing, compilations.before, compilations, false),
                         map(last, sort!(children; by=first)))
    estimate_expansions!(root)
    return root, assembly.calls
end

"Whether an entrance without a parent was made during inference all the same."
function was_enclosed(recording::InferenceRecording, index::Int, cache::AddressCache)::Bool
    entrances = recording.entrances
    # Reading a whole backtrace is slow, and needless unless such inference was listed after it.
    next = findnext(other -> other.parent === nothing && other.compile != entrances[index].compile,
                    entrances, index)
    previous = next === nothing ? length(entrances) :
               findprev(other -> other.parent === nothing, entrances, next - 1)
    stop = next === nothing ? length(recording.instances) : first(entrances[next].listed) - 1
    last(entrances[previous].listed) < stop || return false
    return is_staged(entrances[index]) || is_nested_entrance(cache, entrances[index].trace)
end
