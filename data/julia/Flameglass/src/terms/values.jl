# The values that are parameters of types. They are written from their fields, never by their own
# `show`, which would have to be compiled for each type and may print two values alike.

"The values whose literals tell their types."
const Literal = Union{Bool,Char,Symbol,Nothing,Missing,Base.BitUnsigned,Base.IEEEFloat}

function value_term!(terms::TermTable, @nospecialize(value), scope::Scope=NO_VARIABLES)::Int
    value isa Int && return text!(terms, string(value))
    text = literal_text(terms, value)
    text === nothing || return text!(terms, text)

    type = typeof(value)
    if !is_huge(measure!(terms.extents, type))
        row = short_value_term!(terms, value)
        row === nothing || return row
    end
    callee = type_term!(terms, type, NO_VARIABLES)
    return join!(terms, [callee, term!(terms, PARENS, "", content_terms!(terms, value, scope))])
end

function literal_text(terms::TermTable, @nospecialize(value))::Union{String,Nothing}
    value isa Literal && return is_odd_nan(value) ? nothing : written(show, value)
    value isa Module && return module_name(terms, value)
    value isa Enum && return enum_name(terms, value)
    type = typeof(value)
    isempty(type.parameters) && return global_function_name(terms, type)
    return value isa Tuple || value isa NamedTuple ? nothing : singleton_name(terms, type)
end

"Whether `value` prints as `NaN` and has other bits."
function is_odd_nan(@nospecialize(value))::Bool
    value isa Float64 && return isnan(value) && value !== NaN
    value isa Float32 && return isnan(value) && value !== NaN32
    return value isa Float16 && isnan(value) && value !== NaN16
end

"The term for a value that Julia has syntax for."
function short_value_term!(terms::TermTable, @nospecialize(value))::Union{Int,Nothing}
    value isa Rational{Int} &&
        return text!(terms, string(string(value.num), "//", string(value.den)))
    value isa UnitRange{Int} &&
        return text!(terms, string(string(value.start), ":", string(value.stop)))
    (value isa Tuple || value isa NamedTuple || value isa Pair) || return nothing

    rows = field_terms!(terms, value, NO_VARIABLES)
    if value isa Pair
        for i in 1:2
            getfield(value, i) isa Pair && (rows[i] = term!(terms, PARENS, "", [rows[i]]))
        end
        return join!(terms, [rows[1], prefix!(terms, " => ", rows[2])])
    elseif value isa NamedTuple
        isempty(rows) && return text!(terms, "NamedTuple()")
        for i in eachindex(rows)
            name = getfield(typeof(value).parameters[1], i)::Symbol
            rows[i] = prefix!(terms, identifier(terms, name) * " = ", rows[i])
        end
    end
    length(rows) == 1 && (rows = [join!(terms, [rows[1], text!(terms, ",")])])
    return term!(terms, PARENS, "", rows)
end

function field_terms!(terms::TermTable, @nospecialize(value), scope::Scope)::Vector{Int}
    rows = Int[]
    for i in 1:nfields(value)
        push!(rows, isdefined(value, i) ? type_term!(terms, getfield(value, i), scope) :
                    text!(terms, "#undef"))
    end
    return rows
end

"The terms for what tells `value` from the others of its type."
function content_terms!(terms::TermTable, @nospecialize(value), scope::Scope)::Vector{Int}
    type = typeof(value)
    isdefined(type, :instance) && return Int[]
    value isa Base.BitSigned && return [text!(terms, written(show, value))]
    isprimitivetype(type) && return [text!(terms, bits_text(value))]
    # A mutable object may hold itself.
    if is_huge(measure!(terms.extents, type)) || (ismutable(value) && !(value isa Type))
        return [text!(terms, get!(() -> claim!(terms, "…"), terms.names, value))]
    end
    return field_terms!(terms, value, scope)
end

@noinline function bits_text(@nospecialize(value))::String
    box = Ref{Any}(value)
    size = Core.sizeof(value)
    bytes = GC.@preserve box copy(unsafe_wrap(Array, Ptr{UInt8}(address(box[])), size))
    return "0x" * bytes2hex(ENDIAN_BOM == 0x04030201 ? reverse!(bytes) : bytes)
end

"Whether `value` is, or is a tuple that holds, a value that is written with its type."
function is_long_value(@nospecialize(value))::Bool
    value isa Tuple || return is_value(value) && !(value isa Literal || value isa Number ||
                                                   value isa Function || value isa Enum)
    for i in 1:nfields(value)
        field = getfield(value, i)
        !(field isa Tuple) && is_long_value(field) && return true
    end
    return false
end

"`typeof(Unitful.m)`, for the type of a constant whose parameters would be long to read."
function constant_type_term!(terms::TermTable, type::DataType)::Union{Int,Nothing}
    (isdefined(type, :instance) && any(is_long_value, parts(type))) || return nothing
    name = singleton_name(terms, type)
    return name === nothing ? nothing : text!(terms, string("typeof(", name, ")"))
end
