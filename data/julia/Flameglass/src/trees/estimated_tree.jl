# Builds trees from the records of one entrance in Julia 1.12, which has none.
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
        orphan.is_entrance && break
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

"Take all that an entrance can hold. Their sum does not decide, as one may be part of another."
function take_all!(orphans::Vector{Int}, records::Vector{Record}, total::Int64)::Vector{Int}
    children = filter(place -> fits(records[place].total, total), orphans)
    setdiff!(orphans, children)
    return children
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
        push!(hosts[host].call.children, child.call)
        hosts[host].call.self -= child.weight
        excess -= child.weight
        deleteat!(children, index)
    end
    return nothing
end

"Scale a subtree down if it outweighs its total, which is the time that Julia measured."
function shrink_to_total!(record::Record)::Nothing
    record.weight > record.total || return nothing
    scale!(descendants(record.call), :self, record.total)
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

    children = top.is_entrance ? take_all!(orphans, records, total) :
               take_latest!(orphans, records, callers, total, own)
    top.is_entrance && move_excess!(children, records, callers, total, first(cycle))
    for child in vcat(children, cycle[2:end])
        caller = get(callers, child, first(cycle))
        # Within a cycle, only an earlier member can be the parent.
        parent = child in cycle && caller >= child ? top : records[caller]
        push!(parent.call.children, records[child].call)
        top.weight += records[child].weight
    end

    spare = top.call.self = max(total - top.weight, 0)
    for member in @view records[cycle[2:end]]
        member.call.self = min(floor(Int64, spare * (member.own / max(own, 1))), top.call.self)
        top.call.self -= member.call.self
    end
    top.total = total
    top.weight += spare
    top.is_entrance && shrink_to_total!(top)
    push!(orphans, first(cycle))
    return nothing
end

"Link the calls of `records`, and return the records that have no parent."
function estimate_trees!(records::Vector{Record})::Vector{Record}
    orphans, next = Int[], 1
    while next <= length(records)
        cycle = cycle_at(records, next)
        complete!(records, cycle, orphans)
        next = last(cycle) + 1
    end
    return records[orphans]
end
