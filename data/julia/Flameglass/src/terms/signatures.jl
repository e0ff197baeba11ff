# The term for a whole signature, as `Base.show_tuple_as_call` prints it.

"The name of the function whose type is `type`, if its module knows it by that name."
function function_name(@nospecialize(type))::Union{Symbol,Nothing}
    type isa DataType || return nothing
    (isempty(type.parameters) && type <: Function) || return nothing
    name = @static hasfield(Core.TypeName, :singletonname) ? type.name.singletonname :
           isdefined(type.name, :mt) ? (type.name.mt::Core.MethodTable).name : type.name.name
    home = type.name.module
    return isdefined(home, name) && typeof(getfield(home, name)) === type ? name : nothing
end

"The term for what is called, if that is a constructor, a closure or another object."
function callee_term!(terms::TermTable, @nospecialize(type), scope::Scope)::Int
    if type isa DataType && type.name === Base.typename(Type) && !(type.parameters[1] isa TypeVar)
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
    if spec_types === Tuple || !(body isa DataType) || isempty(body.parameters)
        return text!(terms, String(name) * "(...)")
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
