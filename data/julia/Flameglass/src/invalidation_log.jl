# Reads Julia's logs of invalidations into a tree of victims for each cause.

"A specialization whose compiled code was thrown away, with the callers that fell through it."
struct Victim
    instance::MethodInstance
    position::Int # in the first log, or 0 for the second, which Julia 1.12 keeps of cached code
    callers::Vector{Victim}
end

"The victims that made one call, such as `>(::Any, ::Int64)`, whose target a cause has changed."
struct Route
    call::Any # a MethodInstance, a signature, or nothing
    victims::Vector{Victim}
end

struct Cause
    what::Union{Method,GlobalRef,Nothing}
    reason::String
    routes::Vector{Route}
end

Base.@kwdef struct LogReader
    causes::Vector{Cause} = Cause[]
    latest::IdDict{MethodInstance,Victim} = IdDict{MethodInstance,Victim}()
    # Cached code, with the callee through which it fell.
    fallen::Vector{Pair{Victim,MethodInstance}} = Pair{Victim,MethodInstance}[]
end

const REASONS = Dict("jl_method_table_insert" => "inserted", "jl_method_table_disable" => "deleted",
                     "jl_maybe_log_binding_invalidation" => "redefined")

is_invalidation_log(@nospecialize(value))::Bool =
    value isa Vector{Any} && any(entry -> entry isa MethodInstance || entry isa Method, value)

function cause!(reader::LogReader, what::Union{Method,GlobalRef,Nothing}, reason::String)::Cause
    index = findlast(cause -> cause.what === what && cause.reason == reason, reader.causes)
    index === nothing || return reader.causes[index]
    return last(push!(reader.causes, Cause(what, reason, Route[])))
end

victim!(reader::LogReader, instance::MethodInstance, position::Int)::Victim =
    reader.latest[instance] = Victim(instance, position, Victim[])

"Return the name that a partition of a binding belongs to, which the log leaves out."
function find_binding(@nospecialize(partition))::Union{GlobalRef,Nothing}
    modules = Module[mod for mod in values(Base.loaded_modules)]
    for mod in modules, name in names(mod; all=true, imported=true) # the list grows
        binding = convert(Core.Binding, GlobalRef(mod, name))
        other = optional_field(binding, :partitions)
        while other isa typeof(partition)
            other === partition && return GlobalRef(mod, name)
            other = optional_field(other, :next)
        end
        inner = isdefined(mod, name) && !Base.isdeprecated(mod, name) ? getfield(mod, name) : nothing
        inner isa Module && parentmodule(inner) === mod && !(inner in modules) && push!(modules, inner)
    end
    return nothing
end

"Add a route for cached code that made `call`, which has other methods than when it was cached."
function arrival_route!(reader::LogReader, @nospecialize(call), methods::Vector{Any})::Route
    call isa CodeInstance && (call = instance_of(call))
    if !isempty(methods)
        cause = cause!(reader, methods[1]::Method, "inserted")
    elseif call isa MethodInstance || call isa Method
        cause = cause!(reader, call isa Method ? call : call.def::Method, "deleted")
    elseif nameof(typeof(call)) === :Binding
        cause, call = cause!(reader, getfield(call, :globalref)::GlobalRef, "redefined"), nothing
    else
        cause = cause!(reader, nothing, "unknown")
    end
    return last(push!(cause.routes, Route(call isa Method ? call.sig : call, Victim[])))
end

"Read the log of what definitions did to loaded code. Up to Julia 1.11 it has cached code too."
function read_first_log!(reader::LogReader, log::Vector{Any})::Nothing
    # Victims come first, in preorder; then their call, and after all its routes the cause.
    tops, path, routes = Victim[], Pair{Int,Victim}[], Route[]
    function end_route(@nospecialize(call))::Nothing
        isempty(tops) || push!(routes, Route(call, copy(tops)))
        empty!(tops), empty!(path)
        return nothing
    end
    keyed, index = Dict{Int32,Route}(), 1
    while index <= length(log)
        entry, tag = log[index], get(log, index + 1, nothing)
        if entry isa MethodInstance && tag isa Int32
            victim = victim!(reader, entry, index)
            filter!(step -> first(step) < tag, path)
            push!(isempty(path) ? tops : last(path[end]).callers, victim)
            push!(path, Int(tag) => victim)
        elseif !(tag isa String)
            end_route(entry)
            index -= 1
        elseif tag == "insert_backedges_callee"
            keyed[log[index+2]::Int32] = arrival_route!(reader, entry, log[index+3]::Vector{Any})
            index += 2
        elseif tag == "verify_methods"
            victim, through = victim!(reader, entry::MethodInstance, index), log[index+2]
            through isa Int32 ? push!(keyed[through].victims, victim) :
            push!(reader.fallen, victim => through::MethodInstance)
            index += 1
        elseif entry isa MethodInstance
            tag == "jl_maybe_log_binding_invalidation" ? end_route(nothing) :
            tag == "invalidate_mt_cache" || end_route(entry)
        else
            end_route(nothing)
            isempty(routes) || append!(
                cause!(reader, entry isa Method ? entry : find_binding(entry),
                       get(REASONS, tag, "unknown")).routes, routes)
            empty!(routes)
        end
        index += 2
    end
    end_route(nothing)
    isempty(routes) || append!(cause!(reader, nothing, "unknown").routes, routes)
    return nothing
end

"Read the log of cached code that was invalid on arrival, which Julia keeps from 1.12 on."
function read_second_log!(reader::LogReader, log::Vector{Any})::Nothing
    direct, index = Base.IdSet{CodeInstance}(), 1
    while index < length(log)
        entry, tag, code = log[index], log[index+1]::String, log[index+2]::CodeInstance
        if tag == "verify_methods"
            entry in direct ||
                push!(reader.fallen, victim!(reader, instance_of(entry), 0) => instance_of(code))
            index += 3
            continue
        end
        if !(code in direct)
            push!(direct, code)
            route = tag == "method_globalref" ?
                    last(push!(cause!(reader, nothing, "redefined").routes, Route(nothing, Victim[]))) :
                    arrival_route!(reader, entry, log[index+3]::Vector{Any})
            push!(route.victims, victim!(reader, instance_of(code), 0))
        end
        index += 4
    end
    return nothing
end

"Put cached code under the callee through which it fell, which can be anywhere in either log."
function attach_fallen!(reader::LogReader)::Nothing
    parents = IdDict{Victim,Victim}()
    for (victim, callee) in reader.fallen
        parent = ancestor = get(reader.latest, callee, nothing)
        while ancestor !== nothing && ancestor !== victim
            ancestor = get(parents, ancestor, nothing)
        end
        if parent === nothing || ancestor === victim
            # The callee was invalidated before the log began.
            push!(cause!(reader, nothing, "unknown").routes, Route(callee, [victim]))
        else
            parents[victim] = parent
            push!(parent.callers, victim)
        end
    end
    return nothing
end

function read_logs(first_log::Vector{Any}, second_log::Vector{Any})::Vector{Cause}
    reader = LogReader()
    read_first_log!(reader, first_log)
    read_second_log!(reader, second_log)
    attach_fallen!(reader)
    return filter(cause -> any(route -> !isempty(route.victims), cause.routes), reader.causes)
end
