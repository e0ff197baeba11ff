# The short forms of tuple and named tuple types.

# Versions of Julia differ in these, so this one is asked.
const SHORTENS_TAILS = occursin("Vararg", string(Tuple{Bool,Int,Int,Int,Int}))
const SHORTENS_VARARGS = startswith(string(Tuple{Vararg{Int,N}} where {N}), "NTuple")
const SHORTENS_NAMED_TUPLES = startswith(string(typeof((a = 1,))), "@")
const QUOTES_FIELD_NAMES = occursin("var\"", string(typeof((var"#" = 1,))))

"The most equal members that are written out at the end of a tuple."
const MAX_REPEATS = 3

function tuple_term!(terms::TermTable, type::DataType, scope::Scope)::Int
    members = parts(type)
    isempty(members) && return term!(terms, BRACES, "Tuple", Int[])
    repeats = 1
    if SHORTENS_VARARGS && members[end] isa VarargType && isdefined(members[end], :N)
        element, count = parts(members[end])
        if count isa Int
            members[end], repeats = element, count
        elseif length(members) == 1
            return term!(terms, BRACES, "NTuple", type_terms!(terms, Any[count, element], scope))
        end
    end

    rows = type_terms!(terms, members, scope)
    SHORTENS_VARARGS && is_value(members[end]) && return term!(terms, BRACES, "Tuple", rows)
    tail = pop!(rows)
    while !isempty(rows) && rows[end] == tail
        pop!(rows)
        repeats += 1
    end
    return repeated_tail_term!(terms, rows, tail, repeats)
end

function repeated_tail_term!(terms::TermTable, rows::Vector{Int}, tail::Int, repeats::Int)::Int
    if repeats > MAX_REPEATS && isempty(rows)
        return term!(terms, BRACES, "NTuple", [value_term!(terms, repeats), tail])
    elseif repeats > MAX_REPEATS && SHORTENS_TAILS
        push!(rows, term!(terms, BRACES, "Vararg", [tail, value_term!(terms, repeats)]))
    else
        append!(rows, fill(tail, repeats))
    end
    return term!(terms, BRACES, "Tuple", rows)
end

"Whether `type` is a named tuple that is written as `@NamedTuple{a::Int64}`."
function has_named_fields(type::DataType)::Bool
    (SHORTENS_NAMED_TUPLES && type.name === Base.typename(NamedTuple)) || return false
    names, types = type.parameters
    return names isa Tuple && types isa DataType && nfields(names) == length(types.parameters)
end

function named_tuple_term!(terms::TermTable, type::DataType, scope::Scope)::Int
    names, types = type.parameters
    rows = Int[]
    for (i, field_type) in enumerate(parts(types))
        name = getfield(names, i)::Symbol
        text = QUOTES_FIELD_NAMES ? identifier(terms, name) : String(name)
        push!(rows, field_type === Any ? text!(terms, text) :
                    prefix!(terms, text * "::", type_term!(terms, field_type, scope)))
    end
    return term!(terms, BRACES, "@NamedTuple", rows)
end
