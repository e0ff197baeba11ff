# Type variables: their bounds, `where` clauses, and the short forms that avoid them.

"The variables that enclosing `where` clauses declare, outermost first. Never changed in place."
const Scope = Vector{TypeVar}
const NO_VARIABLES = TypeVar[]

mentions(@nospecialize(x), variable::TypeVar)::Bool =
    ccall(:jl_has_typevar, Cint, (Any, Any), x, variable) != 0

"The variables that `x` declares, outermost first."
function declared_variables(@nospecialize(x))::Vector{TypeVar}
    variables = TypeVar[]
    while x isa UnionAll
        push!(variables, x.var)
        x = x.body
    end
    return variables
end

"`x` with the variables of `scope` declared, or `nothing` if that leaves some free."
function close_over(@nospecialize(x), scope::Scope)
    for variable in Iterators.reverse(scope)
        x = UnionAll(variable, x)
    end
    return Base.has_free_typevars(x) ? nothing : x
end

"The variables of `x` and its body, with numbers added to names that would hide another variable."
function open_up(@nospecialize(x), scope::Scope)::Pair{Vector{TypeVar},Any}
    variables = TypeVar[]
    while x isa UnionAll
        variable = x.var
        taken = Symbol[]
        for outer in [scope; variables]
            mentions(x, outer) && push!(taken, outer.name)
        end
        name, number = variable.name, 0
        while name === :_ || name in taken
            name = Symbol(variable.name, number += 1)
        end
        number > 0 && (variable = TypeVar(name, variable.lb, variable.ub))
        x = number > 0 ? Core.apply_type(x, variable) : x.body
        push!(variables, variable)
    end
    return Pair{Vector{TypeVar},Any}(variables, x)
end

function bound_term!(terms::TermTable, @nospecialize(bound), scope::Scope)::Int
    row = type_term!(terms, bound, scope)
    return bound isa UnionAll && !is_bare(bound) ? term!(terms, PARENS, "", [row]) : row
end

"The name of `variable`, with its bounds unless `scope` has declared it."
function variable_term!(terms::TermTable, variable::TypeVar, scope::Scope)::Int
    name = identifier(terms, variable.name)
    variable in scope && return text!(terms, name)
    row = variable.ub === Any ? text!(terms, name) :
          prefix!(terms, name * "<:", bound_term!(terms, variable.ub, scope))
    variable.lb === Union{} && return row
    lower = bound_term!(terms, variable.lb, scope)
    variable.ub === Any && return prefix!(terms, name * ">:", lower)
    return join!(terms, [lower, prefix!(terms, "<:", row)])
end

"The term `body`, followed by a `where` clause if there are `variables`."
function where_term!(terms::TermTable, body::Int, variables::Vector{TypeVar}, scope::Scope)::Int
    isempty(variables) && return body
    rows = Int[]
    for (i, variable) in enumerate(variables)
        push!(rows, variable_term!(terms, variable, [scope; variables[1:i-1]]))
    end
    return join!(terms, [body, term!(terms, length(rows) == 1 ? JOIN : BRACES, " where ", rows)])
end

"Whether `variables[last]` occurs as `arguments[position]` and nowhere else."
function is_used_once(arguments::Vector{Any}, position::Int, variables::Vector{TypeVar},
                      last::Int)::Bool
    variable = variables[last]
    arguments[position] === variable || return false
    for i in eachindex(arguments)
        i != position && mentions(arguments[i], variable) && return false
    end
    return !any(inner -> mentions(inner.lb, variable) || mentions(inner.ub, variable),
                variables[last+1:end])
end

function has_same_bounds(a::TypeVar, b::TypeVar)::Bool
    return ccall(:jl_types_egal, Cint, (Any, Any), a.lb, b.lb) != 0 &&
           ccall(:jl_types_egal, Cint, (Any, Any), a.ub, b.ub) != 0
end

"Whether `variable` came from writing `<:Real` or `>:Int`, and so has no name of its own."
is_anonymous(variable::TypeVar)::Bool =
    '#' in String(variable.name) && (variable.lb === Union{} || variable.ub === Any)

"""
How many of `arguments` must be printed, and how many of `variables` must be declared. The other
variables are anonymous, or trail with no more than the bounds that `generic` gives them.
"""
function count_needed(@nospecialize(generic), arguments::Vector{Any},
                      variables::Vector{TypeVar})::Tuple{Int,Int}
    n_arguments, n_variables = length(arguments), length(variables)
    for i in length(arguments):-1:1
        (n_variables > 0 && is_used_once(arguments, i, variables, n_variables)) || continue
        variable = variables[n_variables]
        trails = i == n_arguments && has_same_bounds(variable, declared_variables(generic)[i])
        n_arguments -= trails
        n_variables -= trails || is_anonymous(variable)
    end
    return n_arguments, n_variables
end

"`<:Real` or `>:Int`"
anonymous_term!(terms::TermTable, variable::TypeVar, scope::Scope)::Int =
    variable.lb === Union{} ? prefix!(terms, "<:", type_term!(terms, variable.ub, scope)) :
    prefix!(terms, ">:", type_term!(terms, variable.lb, scope))

"`name{arguments...} where {variables...}` at its shortest, where `name` stands for `generic`."
function applied_term!(terms::TermTable, name::String, @nospecialize(generic),
                       arguments::Vector{Any}, variables::Vector{TypeVar}, scope::Scope)::Int
    n_arguments, n_variables = count_needed(generic, arguments, variables)
    inner = isempty(variables) ? scope : [scope; variables]
    rows = Int[]
    for i in 1:n_arguments
        argument = arguments[i]
        if argument isa TypeVar && argument in variables[n_variables+1:end]
            push!(rows, anonymous_term!(terms, argument, inner))
        else
            push!(rows, type_term!(terms, argument, inner))
        end
    end
    body = term!(terms, isempty(rows) ? JOIN : BRACES, name, rows)
    return where_term!(terms, body, variables[1:n_variables], scope)
end
