# The one shape that every kind of inference recording is brought into.

"One inference. Times are in nanoseconds."
mutable struct Call
    instance::Union{MethodInstance,Nothing} # nothing for ROOT
    world::UInt # the earliest in which the result is known to have been valid
    start::Int64 # 0 in an estimated tree
    self::Int64
    llvm::Int64
    arguments::Vector{Any} # what the compiler knew of them, the callee's first
    backtrace::Any # only where inference was entered
    children::Vector{Call}
end

const NO_ARGUMENTS = Any[]

Call(instance::Union{MethodInstance,Nothing}, world::UInt=UInt(1)) =
    Call(instance, world, 0, 0, 0, NO_ARGUMENTS, nothing, Call[])

is_root(call::Call)::Bool = call.instance === nothing

"Return `top` and all that is below it."
function descendants(top::Call)::Vector{Call}
    calls = [top]
    for call in calls # which grows
        append!(calls, call.children)
    end
    return calls
end

"Return nothing for Julia's ROOT, and else the instance."
function unless_root(instance::MethodInstance)::Union{MethodInstance,Nothing}
    method = instance.def
    is_root = method isa Method && method.name === :ROOT && nameof(method.module) === :Timings
    return is_root ? nothing : instance
end

"Whether `value` has each of the fields, which is how other packages' types are recognised."
function has_fields(@nospecialize(value), names::Vector{Symbol})::Bool
    fields = typeof(value).name.names
    return all(name -> name in fields, names)
end

optional_field(@nospecialize(value), name::Symbol) =
    isdefined(value, name) ? getfield(value, name) : nothing

children_of(@nospecialize(node))::Vector{Any} = to_list(getfield(node, :children))
