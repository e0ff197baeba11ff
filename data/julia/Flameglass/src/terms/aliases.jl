# Finds the aliases that Julia would print for a type, such as `Vector{Int}` for `Array{Int, 1}`.
# They are the public constants of the modules that define the type, or the members of the union.

struct Alias
    home::Module
    name::Symbol
    type::Any
    members::Vector{Core.TypeName}
    is_plain::Bool
end

"An alias with its parameters filled in, and the type that this makes."
struct AliasUse
    alias::Alias
    arguments::Vector{Any}
    type::Any
    width::Int  # the number of members, if it is a union
end

struct AliasIndex
    by_module::IdDict{Module,Vector{Alias}}
    by_name::IdDict{Core.TypeName,Vector{Alias}}
end

AliasIndex() = AliasIndex(IdDict{Module,Vector{Alias}}(), IdDict{Core.TypeName,Vector{Alias}}())

"Whether `x` is a type as it was declared, such as `Dict`."
function is_bare(@nospecialize(x))::Bool
    body = Base.unwrap_unionall(x)
    return body isa DataType && body.name.wrapper === x
end

"The name of the type `x`, or those of its members if it is a union."
function member_names(@nospecialize(x))::Vector{Core.TypeName}
    found = Core.TypeName[]
    pending = push!(Any[], x)
    while !isempty(pending)
        body = Base.unwrap_unionall(pop!(pending))
        body isa DataType && push!(found, body.name)
        body isa TypeVar && push!(pending, body.ub)
        body isa Union && push!(push!(pending, body.b), body.a)
    end
    return found
end

"Whether the alias `type` only fixes some parameters of a type and passes the others on."
function is_plain(@nospecialize(type))::Bool
    body = Base.unwrap_unionall(type)
    body isa DataType || return false
    passed_on = filter!(Base.has_free_typevars, parts(body))
    return passed_on == declared_variables(type) &&
           all(variable -> variable.lb === Union{} && variable.ub === Any, declared_variables(type))
end

alias_home(name::Core.TypeName)::Module = name.module === Core ? Base : name.module

is_constant(home::Module, name::Symbol)::Bool =
    !Base.isdeprecated(home, name) && isdefined(home, name) && isconst(home, name)

"The names that `home` defines, in no order."
all_names(home::Module)::Vector{Symbol} =
    @static isdefined(Base, :unsorted_names) ? Base.unsorted_names(home; all = true) :
            names(home; all = true)

function scan_aliases(home::Module)::Vector{Alias}
    found = Alias[]
    # Aliases of equal rank are printed in the order of the module's own table.
    for name in (isdefined(Base, :unsorted_names) ? Base.unsorted_names(home) : names(home))
        is_constant(home, name) || continue
        type = getfield(home, name)
        if type isa Type && !is_bare(type) && !Base.has_free_typevars(type) && !(type <: Tuple)
            push!(found, Alias(home, name, type, member_names(type), is_plain(type)))
        end
    end
    return found
end

"The aliases that have a member of one of these names."
function candidates(index::AliasIndex, members::Vector{Core.TypeName})::Vector{Alias}
    found = Alias[]
    for home in unique!(map(alias_home, members))
        for alias in get!(() -> scan_aliases(home), index.by_module, home)
            any(in(members), alias.members) && push!(found, alias)
        end
    end
    return found
end

function candidates(index::AliasIndex, @nospecialize(x))::Vector{Alias}
    body = Base.unwrap_unionall(x)
    body isa DataType || return candidates(index, member_names(body))
    name = body.name
    return get!(index.by_name, name) do
        filter!(alias -> Base.unwrap_unionall(alias.type) isa DataType, candidates(index, [name]))
    end
end

"Fills in the parameters of `alias` so that it overlaps `x`, which has no free variables."
function fit(alias::Alias, @nospecialize(x))::Union{AliasUse,Nothing}
    solution = ccall(:jl_type_intersection_with_env, Any, (Any, Any), x, alias.type)
    overlap, arguments = solution::Core.SimpleVector
    overlap === Union{} && return nothing
    type = alias.type
    try
        isempty(arguments::Core.SimpleVector) || (type = Core.apply_type(type, arguments...))
    catch exception
        exception isa TypeError ? (return nothing) : rethrow()
    end
    width = length(Base.uniontypes(type))
    for binder in push!(Base.uniontypes(Base.unwrap_unionall(x)), x)
        binder isa UnionAll && (type = Base.rewrap_unionall(type, binder))
    end
    Base.has_free_typevars(type) && return nothing
    return AliasUse(alias, Any[argument for argument in arguments], type, width)
end

"Like `fit`, for a plain alias of the same name as `x`. This takes no subtyping."
function fit_plain(alias::Alias, x::DataType)::Union{AliasUse,Nothing}
    pattern = (Base.unwrap_unionall(alias.type)::DataType).parameters
    arguments = Any[]
    for i in 1:length(pattern)
        pattern[i] === x.parameters[i] && continue
        pattern[i] isa TypeVar ? push!(arguments, x.parameters[i]) : return nothing
    end
    return AliasUse(alias, arguments, x, 1)
end

"The alias that is exactly `x`, unless there are several."
function whole_alias(aliases::Vector{Alias}, @nospecialize(x),
                     may_subtype::Bool)::Union{AliasUse,Nothing}
    found = nothing
    for alias in aliases
        use = alias.is_plain && x isa DataType ? fit_plain(alias, x) :
              may_subtype && x <: alias.type ? fit(alias, x) : nothing
        (use === nothing || use.type !== x) && continue
        found === nothing || return nothing
        found = use
    end
    return found
end

rank(use::AliasUse)::Tuple{Int,Int} = (-use.width, length(use.arguments))

"The aliases that stand for some members of the union `x`, widest first."
function partial_aliases(aliases::Vector{Alias}, @nospecialize(x))::Vector{AliasUse}
    found = AliasUse[]
    members = Base.uniontypes(Base.unwrap_unionall(x))
    for alias in aliases
        any(name -> alias_home(name) === alias.home, alias.members) || continue
        use = fit(alias, x)
        (use !== nothing && use.type <: x) || continue
        for member in members
            if Base.rewrap_unionall(member, x) <: use.type
                push!(found, use)
                break
            end
        end
    end
    return without_covered(sort!(found; by = rank, alg = InsertionSort))
end

"Drops the aliases that add nothing to the unions before them, unless they tie with the last."
function without_covered(ranked::Vector{AliasUse})::Vector{AliasUse}
    kept = AliasUse[]
    covered = Union{}
    for use in ranked
        is_union = use.width > 1
        ties = is_union && !isempty(kept) && rank(use) == rank(kept[end])
        (ties || !(use.type <: covered)) || continue
        push!(kept, use)
        is_union && (covered = Union{covered,use.type})
    end
    return kept
end
