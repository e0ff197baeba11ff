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
