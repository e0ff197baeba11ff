# Names, and the values that are parameters of types.

"How long Julia's printer may take over all unusual values, in nanoseconds."
const SHOW_BUDGET = 200_000_000

"The name of a type, with its module unless it is visible from `Main`."
function type_name(terms::TermTable, name::Core.TypeName)::String
    return get!(() -> sprint(Base.show_type_name, name), terms.names, name)
end

"`name` as source code has it: `x`, or `var\"#1\"`."
function identifier(terms::TermTable, name::Symbol)::String
    return get!(() -> sprint(Base.show_unquoted, name), terms.names, name)
end

function alias_name(terms::TermTable, alias::Alias)::String
    return get!(terms.names, alias) do
        visible = Base.isvisible(alias.name, alias.home, Main)
        visible ? String(alias.name) : string(sprint(show, alias.home), ".", String(alias.name))
    end
end

function value_term!(terms::TermTable, @nospecialize(value))::Int
    value isa Int && return text!(terms, string(value))
    value isa Bool && return text!(terms, string(value))
    value isa Symbol && return text!(terms, sprint(show, value))
    if !is_huge(measure!(terms.extents, typeof(value)))
        value isa Tuple && return tuple_value_term!(terms, value)
        text = show_within_budget(terms, value)
        text === nothing || return text!(terms, text)
    end
    return term!(terms, PARENS, type_name(terms, typeof(value).name), [text!(terms, "…")])
end

function tuple_value_term!(terms::TermTable, @nospecialize(value))::Int
    rows = Int[]
    for i in 1:nfields(value)
        push!(rows, type_term!(terms, getfield(value, i), NO_VARIABLES))
    end
    length(rows) == 1 && (rows = [join!(terms, [rows[1], text!(terms, ",")])])
    return term!(terms, PARENS, "", rows)
end

"What `show` prints, which may have to be compiled first, or `nothing` if it fails or time is up."
function show_within_budget(terms::TermTable, @nospecialize(value))::Union{String,Nothing}
    haskey(terms.names, value) && return terms.names[value]
    terms.show_time[] > SHOW_BUDGET && return nothing
    start = time_ns()
    buffer = IOBuffer()
    try
        Base.invokelatest(show, buffer, value)
    catch exception
        exception isa InterruptException ? rethrow() : return nothing
    finally
        terms.show_time[] += time_ns() - start
    end
    return terms.names[value] = String(take!(buffer))
end
