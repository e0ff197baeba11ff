# Writes a type as source that evaluates to that very type.
#
# `show` cannot: it uses aliases, leaves out modules, and prints a value parameter however its
# package likes. So each type goes by its own name, and each value is rebuilt from its fields.

# Julia's parser recurses, and a type that repeats its parts can be exponentially long as text.
const MAX_SOURCE_DEPTH = 100
const MAX_SOURCE_BYTES = 100_000

struct SourceWriter
    namespace::Namespace
    variables::Set{Symbol} # of `where` clauses, which hide globals of the same name
end

# A type is written as pieces: each is finished text, or a part that is yet to be written. No
# parameter of a type is a String, so the two cannot be confused.
const Pieces = Vector{Any}

function listed(opening::String, @nospecialize(parts), closing::String)::Pieces
    pieces = Any[opening]
    for part in parts
        length(pieces) > 1 && push!(pieces, ", ")
        push!(pieces, part)
    end
    return push!(pieces, closing)
end

function global_source(writer::SourceWriter, home::Module, name::Symbol)::String
    is_visible = !(name in writer.variables) && isdefined(home, name) &&
                 is_bound(writer.namespace.mod, name, getfield(home, name))
    return (is_visible ? "" : module_source(writer.namespace, home) * ".") * name_source(name)
end

"Return the name of a function that has one, as opposed to a closure."
function bound_name(type::DataType)::Union{Symbol,Nothing}
    type <: Function && isdefined(type, :instance) || return nothing
    name = Symbol(chopprefix(String(type.name.name), "#"))
    return is_bound(type.name.module, name, type.instance) ? name : nothing
end

function datatype_pieces(writer::SourceWriter, type::DataType)::Union{Pieces,Omission}
    home, name = type.name.module, bound_name(type)
    omission = absence(writer.namespace, home)
    omission === nothing || return omission
    name === nothing ||
        return Any["$(global_source(writer, Core, :typeof))($(global_source(writer, home, name)))"]

    source = global_source(writer, home, type.name.name)
    return type === type.name.wrapper ? Any[source] : listed("$source{", type.parameters, "}")
end

function where_pieces(writer::SourceWriter, type::UnionAll)::Union{Pieces,Omission}
    body, variable = Base.unwrap_unionall(type), type.var
    if body isa DataType && type === body.name.wrapper
        return something(absence(writer.namespace, body.name.module),
                         Any[global_source(writer, body.name.module, body.name.name)])
    end

    # The name of a variable is part of the type's identity.
    push!(writer.variables, variable.name)
    pieces = Any["(", type.body, " where {"]
    variable.lb === Union{} || push!(pieces, variable.lb, " <: ")
    push!(pieces, variable)
    variable.lb === Union{} && variable.ub === Any || push!(pieces, " <: ", variable.ub)
    return push!(pieces, "})")
end

function fields_of(@nospecialize(value))::Vector{Any}
    fields = Any[]
    # A comprehension would be compiled for each type of value.
    for index in 1:nfields(value)
        push!(fields, getfield(value, index))
    end
    return fields
end

function primitive_pieces(@nospecialize(value))::Union{Pieces,Omission}
    for bits in (UInt8, UInt16, UInt32, UInt64, UInt128)
        sizeof(bits) == Core.sizeof(value) &&
            return Any["Core.bitcast(", typeof(value), ", $(repr(Core.bitcast(bits, value))))"]
    end
    return :not_expressible
end

function value_pieces(writer::SourceWriter, @nospecialize(value))::Union{Pieces,Omission}
    type = typeof(value)
    value isa Union{Int,Bool,Symbol,UInt8,UInt16,UInt32,UInt64} && return Any[repr(value)]
    value isa Float64 && isfinite(value) && return Any[repr(value)]
    value === nothing && return Any[global_source(writer, Core, :nothing)]
    value isa Tuple && return listed("(", fields_of(value), nfields(value) == 1 ? ",)" : ")")
    isbitstype(type) || return :not_expressible
    isprimitivetype(type) && return primitive_pieces(value)
    isdefined(type, :instance) && return Any[type, ".instance"]
    # A constructor may take other arguments than the fields, or change them.
    return listed("eval($(global_source(writer, Core, :Expr))(:new, ",
                  pushfirst!(fields_of(value), type), "))")
end

function pieces_of(writer::SourceWriter, @nospecialize(part))::Union{Pieces,Omission}
    part isa DataType && return datatype_pieces(writer, part)
    part isa UnionAll && return where_pieces(writer, part)
    part isa TypeVar && return Any[name_source(part.name)]
    if part isa Union || part === Union{}
        members = part isa Union ? Base.uniontypes(part) : Any[]
        return listed(global_source(writer, Core, :Union) * "{", members, "}")
    elseif Base.isvarargtype(part)
        name = global_source(writer, Core, :Vararg)
        parameters = Any[getfield(part, field) for field in (:T, :N) if isdefined(part, field)]
        return isempty(parameters) ? Any[name] : listed("$name{", parameters, "}")
    elseif part isa Module
        return something(absence(writer.namespace, part),
                         Any[module_source(writer.namespace, part)])
    end
    return value_pieces(writer, part)
end

"Return what `source` is in the module, or nothing if it is an error there."
function evaluate(namespace::Namespace, source::AbstractString)
    try
        return Core.eval(namespace.mod, Meta.parse(source))
    catch exception
        exception isa InterruptException && rethrow()
        return nothing
    end
end

"Return one line that has been seen to evaluate to `type` in the module, or why there is none."
function type_source(namespace::Namespace, @nospecialize(type))::Union{String,Omission}
    writer, output = SourceWriter(namespace, Set{Symbol}()), IOBuffer()
    pending, depths = Any[type], [0]
    while !isempty(pending)
        piece, depth = pop!(pending), pop!(depths)
        (depth > MAX_SOURCE_DEPTH || position(output) > MAX_SOURCE_BYTES) && return :too_large
        if piece isa String
            write(output, piece)
            continue
        end
        pieces = pieces_of(writer, piece)
        pieces isa Omission && return pieces
        append!(pending, reverse!(pieces))
        append!(depths, fill(depth + 1, length(pieces)))
    end
    source = String(take!(output))
    return !any(iscntrl, source) && evaluate(namespace, source) === type ? source : :not_expressible
end
