# The names of types, constants and modules. Different things get different names, although a
# definition may have replaced another, and two modules may be called the same.

"`text`, or `text#2` for the second thing to ask for it."
function claim!(terms::TermTable, text::String)::String
    count = terms.claims[text] = get(terms.claims, text, 0) + 1
    return count == 1 ? text : string(text, "#", string(count))
end

"What `writer` prints for `x`."
@noinline function written(writer::F, x)::String where {F}
    buffer = IOBuffer()
    writer(buffer, x)
    return String(take!(buffer))
end

"`name` as source code has it: `x`, or `var\"#1\"`."
function identifier(terms::TermTable, name::Symbol)::String
    return get!(() -> written(Base.show_unquoted, name), terms.names, name)
end

function module_name(terms::TermTable, home::Module)::String
    haskey(terms.names, home) && return terms.names[home]
    name = identifier(terms, nameof(home))
    if !Base.is_root_module(home) && parentmodule(home) !== home
        name = string(module_name(terms, parentmodule(home)), ".", name)
    end
    return terms.names[home] = claim!(terms, name)
end

"`name` with its module, unless it is visible from `Main`."
function global_name(terms::TermTable, home::Module, name::Symbol)::String
    text = identifier(terms, name)
    Base.isvisible(name, home, Main) && return text
    if Base.isoperator(name) && !Base.is_id_start_char(text[1])
        text = name in Base.quoted_syms ? string(":(", text, ")") : ":" * text
    end
    return string(module_name(terms, home), ".", text)
end

"The name of the function whose type is `type`, if its module knows it by that name."
function function_name(@nospecialize(type))::Union{Symbol,Nothing}
    type isa DataType || return nothing
    (isempty(type.parameters) && type <: Function) || return nothing
    name = @static hasfield(Core.TypeName, :singletonname) ? type.name.singletonname :
           isdefined(type.name, :mt) ? (type.name.mt::Core.MethodTable).name : type.name.name
    home = type.name.module
    return isdefined(home, name) && typeof(getfield(home, name)) === type ? name : nothing
end

"The name of the function whose type is `type`, with its module, unless Julia made the name up."
function global_function_name(terms::TermTable, @nospecialize(type))::Union{String,Nothing}
    name = function_name(type)
    (name === nothing || '#' in String(name) || '@' in String(name)) && return nothing
    return global_name(terms, (type::DataType).name.module, name)
end

function type_name(terms::TermTable, name::Core.TypeName)::String
    return get!(terms.names, name) do
        known_as = global_function_name(terms, name.wrapper)
        claim!(terms, known_as === nothing ? global_name(terms, name.module, name.name) :
                      string("typeof(", known_as, ")"))
    end
end

function alias_name(terms::TermTable, alias::Alias)::String
    return get!(() -> claim!(terms, global_name(terms, alias.home, alias.name)), terms.names, alias)
end

"The shortest name of each singleton that is a constant of `home`, by the address of its type."
function scan_singletons(home::Module)::Dict{UInt,Symbol}
    found = Dict{UInt,Symbol}()
    for name in all_names(home)
        (is_constant(home, name) && !('#' in String(name))) || continue
        type = typeof(getfield(home, name))
        isdefined(type, :instance) || continue
        rival = get!(found, address(type), name)
        if (length(String(name)), name) < (length(String(rival)), rival)
            found[address(type)] = name
        end
    end
    return found
end

"The constant that holds the only value of `type` in the module of `type`, such as `Unitful.m`."
function singleton_name(terms::TermTable, type::DataType)::Union{String,Nothing}
    isdefined(type, :instance) || return nothing
    home = type.name.module
    name = get(get!(() -> scan_singletons(home), terms.singletons, home), address(type), nothing)
    return name === nothing ? nothing : global_name(terms, home, name)
end

"The name of a member of an `@enum`. Calling `namemap` would compile it, so its source is read."
function enum_name(terms::TermTable, @nospecialize(value))::Union{String,Nothing}
    type = typeof(value)
    hasmethod(Base.Enums.namemap, Tuple{Type{type}}) || return nothing
    method = which(Base.Enums.namemap, Tuple{Type{type}})
    statement = (Base.uncompressed_ast(method).code::Vector{Any})[end]
    (statement isa Core.ReturnNode && statement.val isa Dict) || return nothing
    home, members = type.name.module, getfield(statement.val, :vals)
    for index in 1:length(members)::Int
        isassigned(members, index)::Bool || continue
        name = members[index]::Symbol
        is_constant(home, name) && getfield(home, name) === value &&
            return global_name(terms, home, name)
    end
    return nothing
end
