# Chooses the signatures that get a `precompile` statement.
#
# A statement covers all that inference reaches from its signature, so each entrance needs one.
# Where an entrance can have none, its callees are tried instead.

Base.@kwdef struct Choice
    namespace::Namespace
    min_time::Float64 # in nanoseconds
    costs::IdDict{Any,Int64} = IdDict{Any,Int64}() # by the code of a call, with its callees
    verdicts::IdDict{Any,Union{String,Omission}} = IdDict{Any,Union{String,Omission}}()
    omitted::Dict{Omission,Base.IdSet{Any}} = Dict{Omission,Base.IdSet{Any}}()
    omitted_time::Dict{Omission,Int64} = Dict{Omission,Int64}()
end

function add_costs!(choice::Choice, tree::Call)::Nothing
    totals = IdDict{Call,Int64}()
    for call in Iterators.reverse(descendants(tree))
        totals[call] = sum(child -> totals[child], call.children; init=compile_time(call))
        choice.costs[call.code] = get(choice.costs, call.code, 0) + totals[call]
    end
    return nothing
end

"Whether `precompile` would arrive at this instance, given its signature."
function is_compilable(instance::MethodInstance, method::Method)::Bool
    signature = instance.specTypes
    Core.Compiler.isa_compileable_sig(signature, instance.sparam_vals, method) || return false
    # Otherwise it was reached through `invoke`, or its method has been replaced.
    return ccall(:jl_gf_invoke_lookup, Any, (Any, Any, UInt), signature, nothing,
                 Base.get_world_counter()) === method
end

"Return the source of the signature of `code`, or why it gets no statement."
function judge(choice::Choice, @nospecialize(code))::Union{String,Omission}
    code isa MethodInstance || return :not_expressible
    method = code.def
    method isa Method || return :in_script
    omission = absence(choice.namespace, method.module)
    omission === nothing || return omission
    choice.costs[code] < choice.min_time && return :too_cheap
    is_compilable(code, method) || return :not_compilable
    return type_source(choice.namespace, code.specTypes)
end

function omit!(choice::Choice, call::Call, omission::Omission, is_counted::Bool)::Nothing
    is_counted && push!(get!(Base.IdSet{Any}, choice.omitted, omission), call.code)
    choice.omitted_time[omission] = get(choice.omitted_time, omission, 0) + compile_time(call)
    return nothing
end

function choose!(choice::Choice, tree::Call)::Nothing
    # Each call comes with why its caller has no statement, or with nothing below one that has.
    pending = Tuple{Call,Union{Omission,Nothing}}[(tree, :in_script)]
    while !isempty(pending)
        call, omission = pop!(pending)
        # What a generator called is an entrance too, and running code may need it again.
        is_candidate = call.kind in (INFERENCE, COMPILATION) &&
                       (call.backtrace !== nothing || !(omission in (nothing, :too_cheap)))
        if is_candidate
            verdict = get!(() -> judge(choice, call.code), choice.verdicts, call.code)
            omission = verdict isa String || omission === nothing ? nothing : verdict
        end
        omission === nothing || is_root(call) || omit!(choice, call, omission, is_candidate)
        foreach(child -> push!(pending, (child, omission)), call.children)
    end
    return nothing
end
