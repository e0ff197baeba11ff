# Tells the work of a @generated method's generator from the inference that waited for it.

"Whether the generator of `call` ran before its inference."
function is_expanded(call::Call)::Bool
    instance = call.code
    call.kind == INFERENCE && instance isa MethodInstance || return false
    return instance.def isa Method && isdefined(instance.def, :generator) &&
           Core.Compiler.may_invoke_generator(instance)
end

defining_method(call::Call)::Method = (call.code::MethodInstance).def

is_staged(entrance::Entrance)::Bool = generator_entries(entrance.trace) !== nothing

# The generator is called through no more frames than this.
const MAX_STUB_FRAMES = 12

"""
Return the @generated method whose generator made an entrance, `missing` if that cannot be told, and
nothing if no generator did.
"""
function expanding_method(generators::Generators, cache::AddressCache,
                          entrance::Entrance)::Union{Method,Missing,Nothing}
    entries = generator_entries(entrance.trace)
    entries === nothing && return nothing

    methods = Any[entrance.instance.def]
    for entry in entries[max(end - MAX_STUB_FRAMES, 1):end], frame in frames_at(cache, entry)
        push!(methods, method_of(frame))
    end
    for method in Iterators.reverse(methods)
        generated = method isa Method ? generated_by(generators, method) : nothing
        generated === nothing || return generated
    end
    return missing
end

"Return the child of `call` that stands for the run of its generator."
function expansion!(call::Call)::Call
    if isempty(call.children) || call.children[1].kind != EXPANSION ||
       call.children[1].code !== defining_method(call)
        pushfirst!(call.children, Call(EXPANSION, defining_method(call)))
    end
    return call.children[1]
end

"Return the size of a method's lowered code, or 0 if it has none."
function source_size(call::Call)::Int
    method = (call.code::MethodInstance).def
    source = method isa Method && !is_expanded(call) ? optional_field(method, :source) : nothing
    return source isa String ? sizeof(source) : 0
end

# How many times the usual cost of its code a caller of a generator keeps as its own.
const OWN_TIME_MARGIN = 3

"""
Julia 1.12 has no time for a generator. Charge it what its caller took beyond the usual time for code of
that size, as the rest of the recording shows it.
"""
function estimate_expansions!(root::Call)::Nothing
    calls = filter!(call -> call.kind == INFERENCE && source_size(call) > 0, descendants(root))
    generates(call::Call) = filter(child -> is_expanded(child) && child.backtrace === nothing,
                                   call.children)
    others = filter(isempty ∘ generates, calls)
    rate = sum(call -> call.self, others; init=Int64(0)) / max(sum(source_size, others; init=0), 1)
    for call in calls
        generated = generates(call)
        isempty(generated) && continue
        excess = max(call.self - round(Int64, OWN_TIME_MARGIN * rate * source_size(call)), 0)
        # One that was seen to compile is the likelier cause.
        weights = Int64[total_time(expansion!(child)) + 1_000_000 for child in generated]
        for (child, share) in zip(generated, apportion(weights, withdraw!(call, excess)))
            expansion!(child).self += share
        end
    end
    return nothing
end
