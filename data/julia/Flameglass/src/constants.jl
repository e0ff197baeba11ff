# Describes the constant arguments of an inference, without running any user's `show`.

const MAX_CONSTANT_LENGTH = 40
const MAX_CONSTANT_ITEMS = 4
const MAX_CONSTANT_DEPTH = 2

"Whether a value says more than its type in a signature does."
function is_informative(@nospecialize(value), depth::Int=0)::Bool
    (value isa Type || isdefined(typeof(value), :instance)) && return false
    value isa Tuple && depth < MAX_CONSTANT_DEPTH || return true
    for index in 1:nfields(value)
        is_informative(getfield(value, index), depth + 1) && return true
    end
    return false
end

partial_fields(slot::Core.PartialStruct)::Vector{Any} = getfield(slot, :fields)

"Whether the compiler knew a value of an argument, or of some of its fields."
function has_constant(@nospecialize(slot), depth::Int=0)::Bool
    slot isa Core.Const && return is_informative(slot.val)
    slot isa Core.PartialStruct && depth < MAX_CONSTANT_DEPTH || return false
    for field in partial_fields(slot)
        has_constant(field, depth + 1) && return true
    end
    return false
end

function shorten(text::String)::String
    start = first(text, MAX_CONSTANT_LENGTH)
    return sizeof(start) == sizeof(text) ? text : start * "…"
end

"Return `name(a, b)`, or a tuple if there is no name."
function fields_text(describe::F, name::String, fields::Vector{Any}, n_fields::Int,
                     depth::Int)::String where {F}
    depth < MAX_CONSTANT_DEPTH || n_fields == 0 || return name * "(…)"
    text = name * "("
    for index in 1:min(n_fields, MAX_CONSTANT_ITEMS)
        text = string(text, index > 1 ? ", " : "", describe(fields[index], depth + 1))
    end
    return string(text, n_fields > MAX_CONSTANT_ITEMS ? ", …" : "",
                  n_fields == 1 && isempty(name) ? ",)" : ")")
end

const PlainValue = Union{Base.BitInteger,Base.IEEEFloat,Bool,Char,Nothing,Missing}

# `repr` calls `show` dynamically, which would leave it out of the package image.
@noinline function plain_text(value::Union{PlainValue,Symbol,String})::String
    io = IOBuffer()
    show(io, value)
    return String(take!(io))
end

function value_text(@nospecialize(value), depth::Int)::String
    value isa Int && return string(value)
    value isa Bool && return string(value)
    value isa UnitRange{Int} && return string(string(value.start), ":", string(value.stop))
    value isa PlainValue && return plain_text(value)
    value isa Symbol && return shorten(plain_text(value))
    value isa String && return plain_text(shorten(value))
    value isa Module && return qualified_name(value)
    if value isa Type
        body = Base.unwrap_unionall(value)
        body isa DataType || return "Union{…}"
        return String(body.name.name) * (value === body.name.wrapper ? "" : "{…}")
    end

    type = typeof(value)
    name = value isa Tuple ? "" : String(type.name.name)
    value isa Function && startswith(name, '#') && return name[2:end]
    value isa Tuple || isbits(value) && isstructtype(type) || return name * "(…)"
    fields = Any[]
    for index in 1:min(nfields(value), MAX_CONSTANT_ITEMS)
        push!(fields, getfield(value, index))
    end
    return fields_text(value_text, name, fields, nfields(value), depth)
end

function slot_text(@nospecialize(slot), depth::Int)::String
    slot isa Core.Const && return value_text(slot.val, depth)
    slot isa Core.PartialStruct || return "_"
    type, fields = Base.unwrap_unionall(getfield(slot, :typ)), partial_fields(slot)
    name = type isa DataType && type.name !== Tuple.name ? String(type.name.name) : ""
    return fields_text(slot_text, name, fields, length(fields), depth)
end

"Return `name = :x, i = 3` for the slots of a method's arguments, or an empty text."
function constants_text(names::Vector{String}, slots::Vector{Any})::String
    text = ""
    for index in 2:min(length(names), length(slots))
        has_constant(slots[index]) || continue
        text = string(text, isempty(text) ? "" : ", ", names[index], " = ",
                      slot_text(slots[index], 0))
    end
    return text
end

"Return a type in short: `Dict{Int64, String}` is `Dict{…}`."
function brief_type(@nospecialize(type), depth::Int=0)::String
    type isa TypeVar && return String(type.name)
    body = Base.unwrap_unionall(type)
    body isa DataType || return body isa Union ? "Union{…}" : "…"
    name = Terms.function_name(body)
    name === nothing || return string("typeof(", String(name), ")")
    text = String(body.name.name)
    type === body.name.wrapper && return text
    is_short = length(body.parameters) == 1 && depth < MAX_CONSTANT_DEPTH
    return string(text, "{", is_short ? brief_type(body.parameters[1], depth + 1) : "…", "}")
end

"Return `x::Int8,y`, the arguments of `method` with the types that it declares."
function typed_arguments(method::Method)::String
    names, types = argument_names(method), Terms.parts(Base.unwrap_unionall(method.sig))
    for index in 2:min(length(names), length(types))
        types[index] === Any || Base.isvarargtype(types[index]) ||
            (names[index] *= "::" * replace(brief_type(types[index]), ',' => ' '))
    end
    return join(names[2:end], ",")
end
