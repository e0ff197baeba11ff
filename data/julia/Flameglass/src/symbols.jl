# Gives each method and specialization one row, whichever recording it comes from.

const TOP_LEVEL = Symbol("top-level scope")

"The @generated methods, by the types of their generators."
const Generators = IdDict{Any,Method}

Base.@kwdef struct Symbols
    tables::Tables = Tables()
    files::IdDict{Symbol,Int} = IdDict{Symbol,Int}()
    modules::IdDict{Module,Int} = IdDict{Module,Int}()
    methods::IdDict{Method,Int} = IdDict{Method,Int}()
    first_methods::Dict{Int,Method} = Dict{Int,Method}() # by row
    specializations::IdDict{MethodInstance,Int} = IdDict{MethodInstance,Int}()
    generators::Generators = Generators()
    # For inlined frames, which have only a name and a line.
    methods_by_name::IdDict{Symbol,Vector{Method}} = IdDict{Symbol,Vector{Method}}()
    modules_by_file::Dict{Int,Int} = Dict{Int,Int}()
    last_lines::IdDict{Method,Int} = IdDict{Method,Int}()
end

function instance_of(instance::CodeInstance)::MethodInstance
    owner = instance.def
    # An ABIOverride stands between the two.
    return owner isa MethodInstance ? owner : getfield(owner, :def)::MethodInstance
end

function qualified_name(mod::Module)::String
    name = String(nameof(mod))
    while !Base.is_root_module(mod) && parentmodule(mod) !== mod
        mod = parentmodule(mod)
        name = string(String(nameof(mod)), ".", name)
    end
    return name
end

module!(symbols::Symbols, mod::Module)::Int =
    get!(() -> text!(symbols.tables, qualified_name(mod)), symbols.modules, mod)

file!(symbols::Symbols, file::Symbol)::Int =
    file === :none ? 0 : # as for the closures of a comprehension
    get!(() -> text!(symbols.tables, find_source(String(file))), symbols.files, file)

"Return the names of the arguments, the callee's first. One that has no name gets `_`."
function argument_names(method::Method)::Vector{String}
    names = Base.method_argnames(method)::Vector{Symbol}
    return map(1:Int(method.nargs)) do index
        name = index <= length(names) ? String(names[index]) : ""
        isempty(name) || startswith(name, '#') || ',' in name ? "_" : name
    end
end

function method_row!(tables::Tables, name::String, mod::Int, file::Int, line::Int,
                     arguments::Int)::Int
    func = share_row!(tables.functions, (text!(tables, name),))
    return share_row!(tables.methods, (func, mod, file, max(line, 0), arguments))
end

function learn_generator!(generators::Generators, method::Method)::Nothing
    stub = optional_field(method, :generator)
    stub === nothing && return nothing
    generators[typeof(stub isa Core.GeneratedFunctionStub ? stub.gen : stub)] = method
    return nothing
end

"Return the @generated method that `method` is the generator of, or nothing."
function generated_by(generators::Generators, method::Method)::Union{Method,Nothing}
    isempty(generators) && return nothing
    return get(generators, (Base.unwrap_unionall(method.sig)::DataType).parameters[1], nothing)
end

function learn_generators!(symbols::Symbols, instances::Vector{MethodInstance})::Nothing
    for instance in instances
        method = instance.def
        method isa Method && learn_generator!(symbols.generators, method)
    end
    # Julia 1.12 does not list a method that was inferred only for constant arguments.
    @static if isdefined(Core, :methodtable)
        Base.visit(method -> learn_generator!(symbols.generators, method), Core.methodtable)
    end
    return nothing
end

source_line(symbols::Symbols, method::Method)::Int =
    max(Int(something(generated_by(symbols.generators, method), method).line), 0)

generator_name(method::Method)::String = "@generated " * String(method.name)

"Return the row of a generator, which Julia calls something like `#s104#131` and places in `none`."
generator!(symbols::Symbols, generated::Method)::Int =
    method_row!(symbols.tables, generator_name(generated), module!(symbols, generated.module),
                file!(symbols, generated.file), Int(generated.line), 0)

function method!(symbols::Symbols, method::Method)::Int
    return get!(symbols.methods, method) do
        generated = generated_by(symbols.generators, method)
        generated === nothing || return generator!(symbols, generated)
        mod, file = module!(symbols, method.module), file!(symbols, method.file)
        arguments = text!(symbols.tables, join(argument_names(method)[2:end], ","))
        push!(get!(Vector{Method}, symbols.methods_by_name, method.name), method)
        get!(symbols.modules_by_file, file, mod)
        name, line = String(method.name), Int(method.line)
        row = method_row!(symbols.tables, name, mod, file, line, arguments)
        first = get!(symbols.first_methods, row, method)
        first === method ? row : twin!(symbols, row, first, method)
    end
end

"""
Return a row for `method`, which has the place and the argument names of `first` in `row`, as when
a loop defines both or one replaces the other. Both get their types, and a number if those agree.
"""
function twin!(symbols::Symbols, row::Int, first::Method, method::Method)::Int
    tables, rows = symbols.tables, symbols.tables.methods.rows
    described(text::String) = Base.setindex(rows[row+1], text!(tables, text), 5)
    rows[row+1] = described(typed_arguments(first))
    tables.methods.shared[rows[row+1]] = row
    text, number = typed_arguments(method), 1
    twin = described(text)
    while haskey(tables.methods.shared, twin)
        twin = described(string(text, " #", string(number += 1)))
    end
    return share_row!(tables.methods, twin)
end

"Return the specialization that stands for a method where no signature is known."
unspecialized!(tables::Tables, method::Int, name::String)::Int =
    share_row!(tables.specializations, (method, NONE, text!(tables, name), 0))

"Return the specialization of code that is no known method."
named!(tables::Tables, name::String, mod::Int, file::Int)::Int =
    unspecialized!(tables, method_row!(tables, name, mod, file, 0, 0), name)

"Add the row of a MethodInstance. Readers merge equal rows, so those that read alike are numbered."
function instance_row!(tables::Tables, method::Int, term::Int)::Int
    term = unique_term!(tables.terms, method, term)
    return add_row!(tables.specializations, (method, term, 0, 1))
end

function thunk!(tables::Tables, mod::Int)::Int
    name = String(TOP_LEVEL)
    return instance_row!(tables, method_row!(tables, name, mod, 0, 0, 0),
                         Terms.text!(tables.terms, name))
end

function specialization!(symbols::Symbols, instance::MethodInstance)::Int
    return get!(symbols.specializations, instance) do
        tables, method = symbols.tables, instance.def
        method isa Method ||
            return thunk!(tables, module!(symbols, method::Module))
        generated = generated_by(symbols.generators, method)
        if generated !== nothing # Julia does not specialize a generator
            name = "$(generator_name(generated))($(join(fill("::Any", method.nargs - 1), ", ")))"
            return instance_row!(tables, method!(symbols, method), Terms.text!(tables.terms, name))
        end
        term = signature_term!(tables.terms, method.name, instance.specTypes)
        instance_row!(tables, method!(symbols, method), term)
    end
end

"Return the MethodInstance or Method that a frame names, or nothing."
function code_of(frame::StackFrame)::Union{MethodInstance,Method,Nothing}
    code = frame.linfo
    code isa CodeInstance && return instance_of(code)
    return code isa MethodInstance || code isa Method ? code : nothing
end

function method_of(frame::StackFrame)::Union{Method,Nothing}
    code = code_of(frame)
    method = code isa MethodInstance ? code.def : code
    return method isa Method ? method : nothing
end

"Return the innermost of `candidates` whose body holds the line of `frame`."
function method_around(symbols::Symbols, candidates::Vector{Method},
                       frame::StackFrame)::Union{Method,Nothing}
    file, best = file!(symbols, frame.file), nothing
    for method in candidates
        method.line <= frame.line && file!(symbols, method.file) == file || continue
        best === nothing || method.line > best.line || continue
        frame.line <= get!(() -> last_line(method), symbols.last_lines, method) || continue
        best = method
    end
    return best
end

"Find the method of an inlined frame among those that have a row, which keeps the two joined."
function match_method(symbols::Symbols, frame::StackFrame)::Union{Method,Nothing}
    candidates = get(symbols.methods_by_name, frame.func, nothing)
    candidates === nothing && return nothing
    frame.line > 0 && return method_around(symbols, candidates, frame)
    # The optimizer leaves some instructions without a line, and with the file of a callee.
    return length(candidates) == 1 ? candidates[1] : nothing
end

function specialization!(symbols::Symbols, frame::StackFrame)::Int
    tables, name = symbols.tables, String(frame.func)
    if frame.from_c
        return named!(tables, isempty(name) ? "[unknown]" : name, 0,
                      text!(tables, String(frame.file)))
    end

    code = code_of(frame)
    code isa MethodInstance && code.def isa Method && return specialization!(symbols, code)
    method = code isa Method ? code : match_method(symbols, frame)
    method === nothing || return unspecialized!(tables, method!(symbols, method), name)
    file = file!(symbols, frame.file)
    return named!(tables, name, get(symbols.modules_by_file, file, 0), file)
end

"Return the row of `frames` for a frame of a backtrace, without adding it."
function describe_frame!(symbols::Symbols, frame::StackFrame)::NTuple{5,Int}
    method = frame.from_c || frame.line <= 0 ? nothing : method_of(frame)
    file = method === nothing ? 0 : file!(symbols, frame.file)
    method !== nothing && file == file!(symbols, method.file) && (file = 0)
    flags = (frame.from_c ? FLAG_NATIVE : 0) | (frame.inlined ? FLAG_INLINED : 0)
    return (specialization!(symbols, frame), max(frame.line, 0), file, flags, 0)
end

"Give rows to the methods that `frames` name, so that inlined frames can be matched with them."
function learn_methods!(symbols::Symbols, frames::Vector{StackFrame})::Nothing
    for frame in frames
        method = frame.from_c ? nothing : method_of(frame)
        method === nothing || method!(symbols, method)
    end
    return nothing
end
