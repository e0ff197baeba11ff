# The flags that only the live process can tell: not precompilable, and stale.

"Whether some inference of `instance` has been invalidated since."
function is_stale(instance::MethodInstance)::Bool
    method = instance.def
    method isa Method && method.module !== Core && isdefined(instance, :cache) || return false
    result, world = instance.cache, Base.get_world_counter()
    while !(1 <= result.max_world < world)
        isdefined(result, :next) || return false
        result = result.next
    end
    return true
end

function is_within(mod::Module, ancestor::Module)::Bool
    while mod !== ancestor
        Base.is_root_module(mod) && return false
        parentmodule(mod) === mod && return false
        mod = parentmodule(mod)
    end
    return true
end

function is_bound(mod::Module, name::Symbol, @nospecialize(value))::Bool
    return isdefined(mod, name) && !Base.isdeprecated(mod, name) && getfield(mod, name) === value
end

"Whether code in `mod` can name a type, leaving its parameters aside."
function can_name(mod::Module, type::DataType)::Bool
    home, name = type.name.module, type.name.name
    (is_within(mod, home) || is_bound(mod, name, type.name.wrapper)) && return true
    type <: Function && isdefined(type, :instance) || return false
    return is_bound(mod, Symbol(lstrip(String(name), '#')), type.instance)
end

"Whether a `precompile` statement in the module of the method could name this signature."
function is_precompilable(instance::MethodInstance)::Bool
    method = instance.def
    method isa Method && method.module !== Main || return false
    pending, seen = Any[instance.specTypes], IdDict{Any,Nothing}()
    while !isempty(pending)
        part = pop!(pending)
        haskey(seen, part) && continue
        seen[part] = nothing
        if part isa DataType
            can_name(method.module, part) || return false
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
