# Builds a tree from the records of Julia 1.12, which has none.
#
# Instances are listed as they were completed, so the children of one are the latest that have no
# parent yet. How many of those it takes follows from its edges, and is bounded by its total time.
# An instance's own time is its total less its children's, so no time is counted twice.

# Float16 has 11 bits, and steps of 60 ns at its smallest.
fits(time::Int64, total::Int64)::Bool = time <= total + total ÷ 1024 + 60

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
        orphan = records[orphans[index]]
        time += orphan.total
        fits(time, total) || break
        # Without an edge, as below a constant propagation, only unexplained time speaks for it.
        if haskey(callers, orphans[index]) || 0 < time - orphan.total ÷ 2 <= total - own
            first = index
        end
    end
    children = orphans[first:end]
    resize!(orphans, first - 1)
    return children
end

is_thunk(record::Record)::Bool = (record.call.instance::MethodInstance).def isa Module

function follows_thunk(records::Vector{Record}, place::Int)::Bool
    previous = findprev(record -> record.is_entrance, records, place)
    return previous !== nothing && is_thunk(records[previous])
end

"""
Take the children of an entrance: its callees, wherever they are, since the records of several
threads are interleaved, and all of `orphans` that are no longer than it. Their sum does not decide,
as the time of one may be part of another's. Only what may be a thunk's must fit in what is left.
"""
function take_all!(orphans::Vector{Int}, records::Vector{Record}, callers::Dict{Int,Int},
                   total::Int64, first::Int)::Vector{Int}
    children, time = Int[], Int64(0)
    for place in vcat(sort!(collect(keys(callers))), reverse(orphans))
        record = records[place]
        place < first && !record.has_parent && !record.is_entrance || continue
        fits(record.total + (follows_thunk(records, place) ? time : 0), total) || continue
        time += record.total
        record.has_parent = true
        push!(children, place)
    end
    empty!(orphans)
    return sort!(children)
end

"Put `record` below `host`, whose own time has held its time so far."
function move_below!(host::Record, record::Record)::Nothing
    push!(host.call.children, record.call)
    host.call.self -= record.weight
    record.has_parent = true
    return nothing
end

"""
Children that outweigh their entrance include some whose real parent did not take them, and has
their time as its own. Move those below the first later call with that much time. Going from the
last child to the first, none takes the room that another needs.
"""
function move_excess!(children::Vector{Int}, records::Vector{Record}, callers::Dict{Int,Int},
                      total::Int64, first::Int)::Nothing
    excess = sum(child -> records[child].weight, children; init=Int64(0)) - total
    for index in length(children):-1:1
        excess > 0 || break
        haskey(callers, children[index]) && continue
        child = records[children[index]]
        hosts = @view records[last(cycle_at(records, children[index]))+1:first-1]
        host = findfirst(host -> host.call.self >= child.weight, hosts)
        host === nothing && continue
        move_below!(hosts[host], child)
        excess -= child.weight
        deleteat!(children, index)
    end
    return nothing
end

"Scale a subtree down if it outweighs its total, which is the time that Julia measured."
function shrink_to_total!(record::Record)::Nothing
    record.weight > record.total || return nothing
    record.excess = record.weight - record.total
    scale, left = record.total / record.weight, record.total
    for call in descendants(record.call)
        call.self = min(floor(Int64, call.self * scale), left)
        left -= call.self
    end
    record.call.self += left
    record.weight = record.total
    return nothing
end

"Give the cycle, which is mostly one record, its children and its own time."
function complete!(records::Vector{Record}, cycle::UnitRange{Int}, orphans::Vector{Int})::Nothing
    top, callers = records[first(cycle)], Dict{Int,Int}()
    total = own = Int64(0)
    for member in cycle
        for callee in records[member].callees
            get!(callers, callee, member)
        end
        total = max(total, records[member].total)
        own += records[member].own
        top.is_entrance |= records[member].is_entrance
    end

    children = top.is_entrance ? take_all!(orphans, records, callers, total, first(cycle)) :
               take_latest!(orphans, records, callers, total, own)
    top.is_entrance && move_excess!(children, records, callers, total, first(cycle))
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
    top.is_entrance ? shrink_to_total!(top) : push!(orphans, first(cycle))
    return nothing
end

"A thunk has no edges to place it by, so it comes before its callees, which are left over."
function adopt_leftovers!(records::Vector{Record})::Nothing
    thunks = Record[]
    for record in records
        if record.is_entrance
            is_thunk(record) ? push!(thunks, record) : empty!(thunks)
        elseif !record.has_parent
            index = findfirst(thunk -> record.weight <= thunk.call.self, thunks)
            index === nothing || move_below!(thunks[index], record)
        end
    end
    return nothing
end

function warn_of_misfits!(tables::Tables, records::Vector{Record})::Nothing
    outside = filter(record -> !record.has_parent && !record.is_entrance, records)
    isempty(outside) || warn!(tables,
        "Calls that fit below no entrance into inference: $(length(outside)). Their " *
        "$(milliseconds(record -> record.weight, outside)) ms may be counted twice")
    # Less than this comes from rounding.
    scaled = filter(record -> record.excess > record.total ÷ 100 + 1000, records)
    isempty(scaled) || warn!(tables,
        "Entrances into inference whose calls were scaled down to fit: $(length(scaled)), by " *
        "$(milliseconds(record -> record.excess, scaled)) ms in all")
    return nothing
end

milliseconds(time::Function, records::Vector{Record})::Int64 = cld(sum(time, records), 1_000_000)

function estimate_tree(tables::Tables, records::Vector{Record}, duration::Int64)::Call
    orphans, next = Int[], 1
    while next <= length(records)
        cycle = cycle_at(records, next)
        complete!(records, cycle, orphans)
        next = last(cycle) + 1
    end
    adopt_leftovers!(records)
    warn_of_misfits!(tables, records)

    root = Call(nothing)
    root.self = duration
    for record in records
        record.has_parent && continue
        push!(root.children, record.call)
        root.self = max(root.self - record.weight, 0)
    end
    return root
end
