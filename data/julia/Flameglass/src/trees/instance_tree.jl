# Reads the tree of CodeInstances that SnoopCompile 3.2 makes on Julia 1.12.
#
# The shape is kept. Totals hold their callees already, and every member of a cycle has the whole
# cycle's, so a child gets no more than its parent has left.

is_instance_node(@nospecialize(node))::Bool = has_fields(node, [:ci, :children])

instance_in(@nospecialize(node)) = getfield(node, :ci)::CodeInstance
recorded_total(@nospecialize(node))::Int64 = recorded_time(instance_in(node), :time_infer_total)

function instance_call(@nospecialize(node), time::Int64, seen::IdDict{CodeInstance,Nothing})::Call
    instance = instance_in(node)
    call = Call(instance_of(instance))
    call.world = instance.min_world
    call.backtrace = optional_field(node, :bt)
    if !haskey(seen, instance)
        seen[instance] = nothing
        call.self = time
        call.llvm = call.codegen = recorded_time(instance, :time_compile)
    end
    return call
end

function instance_subtree(@nospecialize(top), time::Int64, seen::IdDict{CodeInstance,Nothing})::Call
    nodes, calls = Any[top], [instance_call(top, time, seen)]
    for (node, call) in zip(nodes, calls) # both lists grow
        children = children_of(node)
        totals = Int64[recorded_total(child) for child in children]
        resize!(call.children, length(children))
        # The largest goes last, as it is the one that may be in a cycle with the parent.
        for index in sortperm(totals)
            child = instance_call(children[index], min(totals[index], call.self), seen)
            call.self -= child.self
            call.children[index] = child
            push!(nodes, children[index])
            push!(calls, child)
        end
    end
    return calls[1]
end

function instance_tree(tables::Tables, @nospecialize(top), cache::AddressCache)::Call
    HAS_TIMER_TREE && throw(ArgumentError("a tree of CodeInstances has no times before Julia 1.12"))
    seen, instance = IdDict{CodeInstance,Nothing}(), optional_field(top, :ci)
    if instance isa CodeInstance && !is_root(Call(instance_of(instance)))
        return instance_subtree(top, recorded_total(top), seen)
    end

    root, n_orphans, orphans_time = Call(ROOT), 0, Int64(0)
    for child in children_of(top)
        trace = optional_field(child, :bt)
        is_nested = trace !== nothing && is_nested_entrance(cache, trace)
        time = is_nested ? Int64(0) : recorded_total(child)
        push!(root.children, instance_subtree(child, time, seen))
        if trace === nothing
            n_orphans += 1
            orphans_time += time
        end
    end
    n_orphans == 0 || warn!(tables,
        "Inferences that SnoopCompile found no caller for: $n_orphans. Their " *
        "$(cld(orphans_time, 1_000_000)) ms may be counted twice, which " *
        "Flameglass.@inference makes rare")
    return raise_worlds!(root)
end
