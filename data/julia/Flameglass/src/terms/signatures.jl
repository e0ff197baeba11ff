# The term for a whole signature, as `Base.show_tuple_as_call` prints it.

"The term for what is called, if that is a constructor, a closure or another object."
function callee_term!(terms::TermTable, @nospecialize(type), scope::Scope)::Int
    if type isa DataType && Base.isType(type) && !(type.parameters[1] isa TypeVar)
        return bound_term!(terms, type.parameters[1], scope)
    end
    return term!(terms, CALL, "", [type_term!(terms, type, scope)])
end

"""
    signature_term!(terms, name, spec_types) -> row

The term for a specialization of the method `name`, whose `specTypes` are `spec_types`.
"""
function signature_term!(terms::TermTable, name::Symbol, @nospecialize(spec_types))::Int
    body = Base.unwrap_unionall(spec_types)
    spec_types === Tuple && return text!(terms, String(name) * "(...)")
    if !(body isa DataType) || isempty(body.parameters)
        whole = type_term!(terms, spec_types, NO_VARIABLES)
        return prefix!(terms, String(name) * "(...) for ", whole)
    end
    variables = declared_variables(spec_types)
    types = parts(body)
    callee = popfirst!(types)
    arguments = type_terms!(terms, types, variables)
    known_as = function_name(callee)
    call = known_as !== nothing ? term!(terms, CALL, identifier(terms, known_as), arguments) :
           join!(terms, [callee_term!(terms, callee, variables), term!(terms, CALL, "", arguments)])
    return where_term!(terms, call, variables, NO_VARIABLES)
end
