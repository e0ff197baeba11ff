# The one shape that every kind of inference recording is brought into.

@enum CallKind begin
    ROOT # all that is not inference
    INFERENCE
    COMPILATION # of code that was inferred earlier
    EXPANSION # of a @generated method, which is its parent unless Julia does not list that
end

"One step of the compiler's work. Times are in nanoseconds, and leave out those of the children."
mutable struct Call
    kind::CallKind
    code::Union{MethodInstance,Method,String,Nothing} # a text where only the signature's is known
    world::UInt # the earliest in which the result is known to have been valid
    start::Int64 # 0 in an estimated tree
    self::Int64 # inference, or the run of a generator
    nested::Int64 # code generation during some inference, whose timer ran on
    codegen::Int64 # all other code generation
    llvm::Int64 # the part of those two that Julia times as LLVM's
    arguments::Vector{Any} # what the compiler knew of them, the callee's first
    backtrace::Any # only where inference was entered
    children::Vector{Call}
end

const NO_ARGUMENTS = Any[]

Call(kind::CallKind, code::Union{MethodInstance,Method,String,Nothing}=nothing) =
    Call(kind, code, 1, 0, 0, 0, 0, 0, NO_ARGUMENTS, nothing, Call[])

function Call(instance::MethodInstance)
    method = instance.def
    is_root = method isa Method && method.name === :ROOT && nameof(method.module) === :Timings
    return is_root ? Call(ROOT) : Call(INFERENCE, instance)
end

is_root(call::Call)::Bool = call.kind == ROOT

"Return `top` and all that is below it."
function descendants(top::Call)::Vector{Call}
    calls = [top]
    for call in calls # which grows
        append!(calls, call.children)
    end
    return calls
end

function instances_in(top::Call)::Vector{MethodInstance}
    instances = MethodInstance[]
    for call in descendants(top)
        code = call.code
        code isa MethodInstance && push!(instances, code)
    end
    return instances
end

"""
Give each call the latest world that any call up to its entrance has. Generators and the compiler
itself run in old worlds, where a result can be out of date without having been invalidated.
"""
function raise_worlds!(root::Call)::Call
    world = UInt(1)
    for entrance in (is_root(root) ? root.children : [root])
        calls = descendants(entrance)
        world = max(world, maximum(call -> call.world, calls))
        for call in calls # a closure would box `world`
            call.world = world
        end
    end
    return root
end

"Return for how long the timer of `top` ran."
total_time(top::Call)::Int64 = sum(call -> call.self + call.nested, descendants(top))

"""
Take `time` from the own time of `host`, whose timer ran meanwhile. What it lacks comes from those
of `others` that have most. Return how much was found.
"""
function withdraw!(host::Call, time::Int64, others::Vector{Call}=Call[])::Int64
    left = time
    while true
        taken = min(left, host.self)
        host.self -= taken
        left -= taken
        (left == 0 || isempty(others)) && break
        host = reduce((a, b) -> b.self > a.self ? b : a, others)
        host.self == 0 && break
    end
    return time - left
end

"Scale a field of `calls` so that it adds up to exactly `total`."
function scale!(calls::Vector{Call}, field::Symbol, total::Int64)::Nothing
    shares = apportion(Int64[getfield(call, field) for call in calls], total)
    foreach((call, share) -> setfield!(call, field, share), calls, shares)
    return nothing
end

"Split `total` in the proportions of `weights`, with nothing lost to rounding."
function apportion(weights::Vector{Int64}, total::Int64)::Vector{Int64}
    whole, reached, given = max(sum(weights), 1), Int128(0), Int64(0)
    shares = similar(weights)
    for (index, weight) in enumerate(weights)
        reached += weight
        shares[index] = Int64(reached * total ÷ whole) - given
        given += shares[index]
    end
    return shares
end

"Whether `value` has each of the fields, which is how other packages' types are recognised."
function has_fields(@nospecialize(value), names::Vector{Symbol})::Bool
    fields = typeof(value).name.names
    return all(name -> name in fields, names)
end

optional_field(@nospecialize(value), name::Symbol) =
    isdefined(value, name) ? getfield(value, name) : nothing

children_of(@nospecialize(node))::Vector{Any} = to_list(getfield(node, :children))
