# The flags that only the live process can tell: stale, always specialized, and not precompilable.

"Whether some inference of `instance` has been invalidated after the world `since`."
function is_stale(instance::MethodInstance, since::UInt)::Bool
    method = instance.def
    method isa Method && method.module !== Core && isdefined(instance, :cache) || return false
    result, world = instance.cache, Base.get_world_counter()
    while !(max(since, 1) <= result.max_world < world)
        isdefined(result, :next) || return false
        result = result.next
    end
    return true
end

"Whether `method` looks like a constructor that Julia wrote, whose arguments are the fields."
function is_default_constructor(method::Method)::Bool
    types = (method.sig::DataType).parameters
    type = length(types) > 1 && Base.isType(types[1]) ? (types[1]::DataType).parameters[1] : nothing
    type isa DataType && length(type.name.names) == length(types) - 1 || return false
    names = Base.method_argnames(method)::Vector{Symbol}
    for index in 2:length(types)
        names[index] === type.name.names[index-1] || return false
    end
    return true
end

"Whether `@nospecialize` would have no effect on `method`, or has no definition to go into."
is_always_specialized(method::Method)::Bool =
    method.sig isa UnionAll || optional_field(method, :generator) !== nothing ||
    is_default_constructor(method)

"Return the package that holds `mod`, or else the module directly in Main that does."
function outermost(mod::Module)::Module
    while !Base.is_root_module(mod) && parentmodule(mod) !== mod && parentmodule(mod) !== Main
        mod = parentmodule(mod)
    end
    return mod
end

function is_bound(mod::Module, name::Symbol, @nospecialize(value))::Bool
    return isdefined(mod, name) && !Base.isdeprecated(mod, name) && getfield(mod, name) === value
end

"Whether code in `mod` can name a type, leaving its parameters aside."
function can_name(mod::Module, type::DataType)::Bool
    home, name = outermost(type.name.module), type.name.name
    (home === outermost(mod) || is_bound(mod, name, type.name.wrapper)) && return true
    home !== Main && is_bound(mod, nameof(home), home) && return true
    type <: Function && isdefined(type, :instance) || return false
    return is_bound(mod, Symbol(lstrip(String(name), '#')), type.instance)
end

"Whether `predicate(mod, type)` holds for each type in the signature of `instance`."
function all_types(predicate::F, mod::Module, instance::MethodInstance)::Bool where {F}
    pending, seen = Any[instance.specTypes], IdDict{Any,Nothing}()
    while !isempty(pending)
        part = pop!(pending)
        haskey(seen, part) && continue
        seen[part] = nothing
        if part isa DataType
            predicate(mod, part) || return false
            for parameter in part.parameters
                push!(pending, parameter)
            end
        elseif part isa Union || part isa UnionAll || part isa TypeVar || Base.isvarargtype(part)
            for index in 1:nfields(part)
                isdefined(part, index) && push!(pending, getfield(part, index))
            end
        end
    end
    return true
end

"Whether a `precompile` statement in the module of the method could name this signature."
function is_precompilable(instance::MethodInstance)::Bool
    method = instance.def
    return method isa Method && method.module !== Main &&
           all_types(can_name, method.module, instance)
end
