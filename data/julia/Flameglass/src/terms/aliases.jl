# Finds the aliases that Julia would print for a type, such as `Vector{Int}` for `Array{Int, 1}`.
# They are the public constants of the modules that define the type, or the members of the union.

struct Alias
    home::Module
    name::Symbol
    type::Any
    members::Vector{Core.TypeName}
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

alias_home(name::Core.TypeName)::Module = name.module === Core ? Base : name.module

function scan_aliases(home::Module)::Vector{Alias}
    found = Alias[]
    # Aliases of equal rank are printed in the order of the module's own table.
    for name in (isdefined(Base, :unsorted_names) ? Base.unsorted_names(home) : names(home))
        (!Base.isdeprecated(home, name) && isdefined(home, name) && isconst(home, name)) || continue
        type = getfield(home, name)
        if type isa Type && !is_bare(type) && !Base.has_free_typevars(type) && !(type <: Tuple)
            push!(found, Alias(home, name, type, member_names(type)))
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
    return get!(() -> candidates(index, [name]), index.by_name, name)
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

"The alias that is exactly `x`, unless there are several."
function whole_alias(aliases::Vector{Alias}, @nospecialize(x))::Union{AliasUse,Nothing}
    found = nothing
    for alias in aliases
        use = x <: alias.type ? fit(alias, x) : nothing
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
