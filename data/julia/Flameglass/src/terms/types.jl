# The term for a type. These functions recurse, but no deeper than `MAX_HEIGHT` levels of a type.

"The term for `x`, which is a type or a parameter of one."
function type_term!(terms::TermTable, @nospecialize(x), scope::Scope)::Int
    is_value(x) && return value_term!(terms, x, scope)
    row = get(terms.type_rows, address(x), -1)
    row >= 0 && return row

    n_measured = length(terms.extents.measured)
    if is_huge(measure!(terms.extents, x))
        add_huge_parts!(terms, terms.extents.measured[n_measured+1:end])
        row = huge_term!(terms, x)
    elseif Base.has_free_typevars(x)
        return open_term!(terms, x, scope)
    elseif x isa DataType
        row = new_term!(terms, x, NO_VARIABLES)
    else
        row = get(terms.alias_rows, x, -1)
        row < 0 && (row = terms.alias_rows[x] = new_term!(terms, x, NO_VARIABLES))
    end
    return terms.type_rows[address(x)] = row
end

"The term for a type with free variables, which reads differently from one scope to the next."
function open_term!(terms::TermTable, @nospecialize(x), scope::Scope)::Int
    key = (address(x), scope)
    row = get(terms.open_rows, key, -1)
    return row >= 0 ? row : terms.open_rows[key] = new_term!(terms, x, scope)
end

function type_terms!(terms::TermTable, types::Vector{Any}, scope::Scope)::Vector{Int}
    rows = Vector{Int}(undef, length(types))
    for i in eachindex(types)
        rows[i] = type_term!(terms, types[i], scope)
    end
    return rows
end

"Makes the terms for the huge ones of `types`, in which parts come first, so that none recurses."
function add_huge_parts!(terms::TermTable, types::Vector{Any})::Nothing
    for type in types
        if is_huge(measure!(terms.extents, type))
            terms.type_rows[address(type)] = huge_term!(terms, type)
        end
    end
end

"Uses no short form for what has variables, as placing those would take a walk through all of `x`."
function huge_term!(terms::TermTable, @nospecialize(x))::Int
    x isa TypeVar && return variable_term!(terms, x, NO_VARIABLES)
    if x isa UnionAll
        variable = type_term!(terms, x.var, NO_VARIABLES)
        body = type_term!(terms, x.body, NO_VARIABLES)
        return join!(terms, [body, prefix!(terms, " where ", variable)])
    elseif x isa DataType && Base.has_free_typevars(x)
        rows = type_terms!(terms, parts(x), NO_VARIABLES)
        return term!(terms, BRACES, type_name(terms, x.name), rows)
    end
    x isa DataType && return new_term!(terms, x, NO_VARIABLES)
    rows = type_terms!(terms, parts(x), NO_VARIABLES)
    return term!(terms, BRACES, x isa Union ? "Union" : "Vararg", rows)
end

function new_term!(terms::TermTable, @nospecialize(x), scope::Scope)::Int
    x === Union{} && return term!(terms, BRACES, "Union", Int[])
    x isa TypeVar && return variable_term!(terms, x, scope)
    if x isa VarargType
        rows = type_terms!(terms, parts(x), scope)
        return term!(terms, isempty(rows) ? JOIN : BRACES, "Vararg", rows)
    end
    is_bare(x) && return text!(terms, type_name(terms, (Base.unwrap_unionall(x)::DataType).name))
    row = x isa DataType ? constant_type_term!(terms, x) : nothing
    row === nothing || return row

    aliases = candidates(terms.aliases, x)
    may_subtype = !isempty(aliases) && !is_intricate(x, measure!(terms.extents, x))
    closed = may_subtype ? close_over(x, scope) : x
    use = closed === nothing ? nothing : whole_alias(aliases, closed, may_subtype)
    use === nothing || return alias_term!(terms, use, x, scope)
    x isa DataType && return datatype_term!(terms, x, NO_VARIABLES, scope)
    x isa UnionAll && return unionall_term!(terms, x, scope)
    uses = may_subtype && closed !== nothing ? partial_aliases(aliases, closed) : AliasUse[]
    isempty(uses) || return aliased_union_term!(terms, uses, x, closed, scope)
    return term!(terms, BRACES, "Union", type_terms!(terms, parts(x), scope))
end

"`type where {variables...}`"
function datatype_term!(terms::TermTable, type::DataType, variables::Vector{TypeVar},
                        scope::Scope)::Int
    if type.name === Tuple.name
        body = tuple_term!(terms, type, [scope; variables])
    elseif has_named_fields(type)
        body = named_tuple_term!(terms, type, [scope; variables])
    else
        name = type_name(terms, type.name)
        return applied_term!(terms, name, type.name.wrapper, parts(type), variables, scope)
    end
    return where_term!(terms, body, variables, scope)
end

function unionall_term!(terms::TermTable, type::UnionAll, scope::Scope)::Int
    variables, body = open_up(type, scope)
    body isa DataType && return datatype_term!(terms, body, variables, scope)
    return where_term!(terms, type_term!(terms, body, [scope; variables]), variables, scope)
end

"The alias for `x`, or for some of its members."
function alias_term!(terms::TermTable, use::AliasUse, @nospecialize(x), scope::Scope)::Int
    own = declared_variables(x)
    variables = TypeVar[]
    for argument in use.arguments
        (argument isa TypeVar && !(argument in own || argument in variables)) || continue
        (argument in scope && mentions(x, argument)) || push!(variables, argument)
    end
    name = alias_name(terms, use.alias)
    return applied_term!(terms, name, use.alias.type, use.arguments, [variables; own], scope)
end

"Lists the members that have no alias, then the aliases, and then the members that are variables."
function aliased_union_term!(terms::TermTable, uses::Vector{AliasUse}, @nospecialize(union),
                             @nospecialize(closed), scope::Scope)::Int
    covered = Union{}
    for use in uses
        covered = Union{covered,use.type}
    end
    rows, variables = Int[], Any[]
    for member in parts(union)
        if member isa TypeVar
            push!(variables, member)
        elseif !(Base.rewrap_unionall(member, closed) <: covered)
            push!(rows, type_term!(terms, member, scope))
        end
    end
    for use in uses
        push!(rows, alias_term!(terms, use, union, scope))
    end
    append!(rows, type_terms!(terms, variables, scope))
    return length(rows) == 1 ? rows[1] : term!(terms, BRACES, "Union", rows)
end
