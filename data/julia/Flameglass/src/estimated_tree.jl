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
Take all of `orphans` that an entrance has time for. Its callees come first, wherever they are,
since the records of several threads are interleaved. One that was called from below the entrance
is taken even without time for it: that time has been given to the wrong call already.
"""
function take_all!(orphans::Vector{Int}, records::Vector{Record}, callers::Dict{Int,Int},
                   total::Int64, first::Int)::Vector{Int}
    children, time = Int[], Int64(0)
    for place in vcat(sort!(collect(keys(callers))), reverse(orphans))
        record = records[place]
        place < first && !record.has_parent && !record.is_entrance || continue
        is_inside = record.is_called && !follows_thunk(records, place) && fits(record.total, total)
        is_inside || fits(time + record.total, total) || continue
        time += record.total
        record.has_parent = true
        push!(children, place)
    end
    empty!(orphans)
    return sort!(children)
end

"Scale a subtree down if it outweighs its total, which is the time that Julia measured."
function shrink_to_total!(record::Record)::Nothing
    record.weight > record.total || return nothing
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
            records[callee].is_called = true
        end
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
            index === nothing && continue
            push!(thunks[index].call.children, record.call)
            thunks[index].call.self -= record.weight
            record.has_parent = true
        end
    end
    return nothing
end

function estimate_tree(records::Vector{Record}, duration::Int64)::Call
    orphans, next = Int[], 1
    while next <= length(records)
        cycle = cycle_at(records, next)
        complete!(records, cycle, orphans)
        next = last(cycle) + 1
    end
    adopt_leftovers!(records)

    root = Call(nothing)
    root.self = duration
    for record in records
        record.has_parent && continue
        push!(root.children, record.call)
        root.self = max(root.self - record.weight, 0)
    end
    return root
end
