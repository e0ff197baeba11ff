# Writes invalidations as stacks: a cause, the calls that it changed, and the victims above those.

"A victim's stack, and the first world in which it had fallen."
const Fall = Tuple{Int,UInt}

"The logs of one recording. Those of SnoopCompile have no entrances to date them by."
struct InvalidationLogs
    first::Vector{Any}
    second::Vector{Any}
    entrances::Vector{Entrance}
end

function signature_frame!(symbols::Symbols, method::Int, name::Symbol, @nospecialize(signature),
                          line::Int, flags::Int)::Int
    tables = symbols.tables
    term = signature_term!(tables.terms, name, signature)
    specialization = share_row!(tables.specializations, (method, term, 0, 0))
    return share_row!(tables.frames, (specialization, line, 0, flags, 0))
end

function cause_frame!(symbols::Symbols, cause::Cause)::Int
    tables, what = symbols.tables, cause.what
    # The flag keeps the deletion of a method apart from its insertion.
    what isa Method &&
        return signature_frame!(symbols, method!(symbols, what), what.name, what.sig,
                                source_line(symbols, what),
                                cause.reason == "deleted" ? FLAG_INVALIDATED : 0)
    name, mod = what !== nothing ? (String(what.name), module!(symbols, what.mod)) :
                (cause.reason == "redefined" ? "[unknown constant]" : "[unknown]", 0)
    return share_row!(tables.frames, (named!(tables, name, mod, 0), 0, 0, 0, 0))
end

function instance_frame!(symbols::Symbols, instance::MethodInstance, flags::Int)::Int
    method = instance.def
    line = method isa Method ? source_line(symbols, method) : 0
    return share_row!(symbols.tables.frames, (specialization!(symbols, instance), line, 0, flags, 0))
end

function route_frame!(symbols::Symbols, cause::Cause, @nospecialize(call))::Int
    call isa MethodInstance && return instance_frame!(symbols, call, 0)
    name = cause.what isa Method ? cause.what.name : :call
    return signature_frame!(symbols, method_row!(symbols.tables, String(name), 0, 0, 0, 0), name,
                            call, 0, 0)
end

"Return the first world after the entrances that came before a position in the first log."
function world_after(entrances::Vector{Entrance}, position::Int)::UInt
    index = findlast(entrance -> entrance.logged < position, entrances)
    return index === nothing ? 0 : entrances[index].world + 1
end

is_foreign(mod::Module, type::DataType)::Bool = outermost(type.name.module) !== mod

"Whether `instance` exists only because this package is loaded."
function is_ours(instance::MethodInstance)::Bool
    method = instance.def
    return method isa Method && outermost(method.module) === @__MODULE__() ||
           !all_types(is_foreign, @__MODULE__, instance)
end

"Write the logs, and add to `falls` where and when each specialization fell."
function add_invalidations!(symbols::Symbols, logs::InvalidationLogs,
                            falls::IdDict{MethodInstance,Vector{Fall}})::Nothing
    tables = symbols.tables
    for cause in read_logs(logs.first, logs.second)
        top = shared_stack!(tables, NONE, cause_frame!(symbols, cause))
        share_row!(tables.invalidations, (top, text!(tables, cause.reason)))
        pending, counted = Pair{Int,Victim}[], Base.IdSet{MethodInstance}()
        for route in cause.routes
            isempty(route.victims) && continue
            stack = route.call isa Union{MethodInstance,Type} ?
                    shared_stack!(tables, top, route_frame!(symbols, cause, route.call)) : top
            foreach(victim -> push!(pending, stack => victim), route.victims)
        end
        for (parent, victim) in pending # which grows
            if is_ours(victim.instance)
                foreach(caller -> push!(pending, parent => caller), victim.callers)
                continue
            end
            # Julia logs a victim again for each further way that leads to it.
            victim.instance in counted && isempty(victim.callers) && continue
            frame = instance_frame!(symbols, victim.instance, FLAG_INVALIDATED)
            stack = shared_stack!(tables, parent, frame)
            foreach(caller -> push!(pending, stack => caller), victim.callers)
            victim.instance in counted && continue
            push!(counted, victim.instance)
            push!(tables.samples, Sample(; stack=stack, time=0, victims=1))
            push!(get!(Vector{Fall}, falls, victim.instance),
                  (stack, world_after(logs.entrances, victim.position)))
        end
    end
    return nothing
end

"Return the stack of the fall that made an inference in `world` necessary, or NONE."
function latest_fall(falls::Vector{Fall}, world::UInt)::Int
    stack, latest = NONE, UInt(0)
    for (fall, since) in falls
        # Of several falls without an inference between them, the first did the damage.
        since <= world && (stack == NONE || since > latest) && ((stack, latest) = (fall, since))
    end
    return stack
end
