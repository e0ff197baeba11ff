# Reads Julia's dump of code generation, and finds the call that each of its lines belongs to.

struct Compilation
    signature::String # as the runtime prints it
    time::Int64
end

"""
The dump, cut where the compiler was entered and left. Code is generated after its inference, so
most lines follow an entrance. Those within one are for what it ran without needing inference.
"""
Base.@kwdef struct Compilations
    before::Vector{Compilation} = Compilation[]
    within::IdDict{Entrance,Vector{Compilation}} = IdDict{Entrance,Vector{Compilation}}()
    after::IdDict{Entrance,Vector{Compilation}} = IdDict{Entrance,Vector{Compilation}}()
    instances::Dict{String,MethodInstance} = Dict{String,MethodInstance}()
end

# A signature can hold quotes and line breaks, which are not escaped.
const DUMP_LINE = r"(\d+)\t\"(.*?)\"\n(?=\d+\t\"|\z)"s

function runtime_text(buffer::IOStream, @nospecialize(value))::String
    ccall(:jl_static_show, Csize_t, (Ptr{UInt8}, Any), buffer.ios, value)
    return String(take!(buffer))
end

function has_native_code(instance::MethodInstance)::Bool
    cached = optional_field(instance, :cache)
    while cached isa CodeInstance
        cached.invoke == C_NULL || return true
        cached = optional_field(cached, :next)
    end
    return false
end

# As in `Tuple{typeof(Base.:(*)), …`, `Tuple{Type{Base.Dict{…` or `Tuple{Base.var"#@assert", …`.
const PRINTED_CALLEE = r"""^Tuple\{(?:typeof\(|Type\{)?((?:\w+\.)*)
                           (?|var"([^"]+)"|:\(([^)]+)\)|:?([^{}(),\s]+))"""x

"Return the methods of what a printed signature calls, as far as its name can be found."
function callee_methods(path::String, name::Symbol)::Vector{Method}
    mod = isempty(path) ? (isdefined(Main, name) ? Main : Core) : find_module(chop(path))
    mod isa Module && isdefined(mod, name) || return Method[]
    callee, found = getfield(mod, name), Method[]
    # A closure here would be compiled for each of these types.
    for type in (callee isa DataType || callee isa UnionAll ? Any[callee, Type{<:callee}] :
                 Any[typeof(callee)])
        signature = Tuple{type,Vararg{Any}}
        for hit in Base._methods_by_ftype(signature, -1, Base.get_world_counter())::Vector{Any}
            push!(found, (hit::Core.MethodMatch).method)
        end
    end
    return found
end

function learn_instance!(compilations::Compilations, buffer::IOStream,
                         instance::MethodInstance)::Nothing
    has_native_code(instance) &&
        get!(compilations.instances, runtime_text(buffer, instance.specTypes), instance)
    return nothing
end

"Find the instances of `signatures` among those that were recorded, or else by their callee."
function find_instances!(compilations::Compilations, signatures::Vector{String},
                         recorded::Vector{MethodInstance})::Nothing
    buffer, searched = memory_stream(), Set{String}()
    foreach(instance -> learn_instance!(compilations, buffer, instance),
            Base.IdSet{MethodInstance}(recorded))
    # Macros and code from a cache file are compiled without being inferred.
    for signature in signatures
        callee = haskey(compilations.instances, signature) ? nothing :
                 match(PRINTED_CALLEE, signature)
        (callee === nothing || callee.match in searched) && continue
        push!(searched, callee.match)
        for method in callee_methods(String(callee[1]), Symbol(callee[2]))
            for instance in Base.specializations(method)
                learn_instance!(compilations, buffer, instance)
            end
            unspecialized = optional_field(method, :unspecialized)
            unspecialized === nothing || learn_instance!(compilations, buffer, unspecialized)
        end
    end
    return nothing
end

function read_dump(dump::String, entrances::Vector{Entrance},
                   recorded::Vector{MethodInstance})::Compilations
    compilations = Compilations()
    cuts = [(0, Int64(0), compilations.before)]
    for entrance in entrances
        within = compilations.within[entrance] = Compilation[]
        after = compilations.after[entrance] = Compilation[]
        push!(cuts, (first(entrance.dumped), entrance.start, within),
              (last(entrance.dumped) + 1, entrance.stop, after))
    end
    sort!(cuts; by=cut -> (cut[1], cut[2]))
    offsets = map(first, cuts)
    for line in eachmatch(DUMP_LINE, dump)
        push!(cuts[searchsortedlast(offsets, line.offset)][3],
              Compilation(String(line[2]::SubString), parse(Int64, line[1]::SubString)))
    end
    find_instances!(compilations, String[line.signature for cut in cuts for line in cut[3]], recorded)
    return compilations
end

function charge!(call::Call, line::Compilation, is_nested::Bool)::Call
    is_nested ? (call.nested += line.time) : (call.codegen += line.time)
    call.llvm += line.time
    return call
end

"""
Add the time of `lines` to the calls that inferred their code, if these are `top` or below it.
Return a new call for each of the other lines.
"""
function charge_lines!(top::Union{Call,Nothing}, lines::Vector{Compilation},
                       compilations::Compilations, is_nested::Bool)::Vector{Call}
    others, calls = Call[], IdDict{Any,Call}()
    isempty(lines) && return others
    for call in (top === nothing ? Call[] : descendants(top))
        get!(calls, call.code, call)
    end
    for line in lines
        # A top-level thunk has no signature to speak of.
        code = line.signature == "Tuple" && top !== nothing ? top.code :
               get(compilations.instances, line.signature, line.signature)
        call = get!(() -> last(push!(others, Call(COMPILATION, code))), calls, code)
        charge!(call, line, is_nested)
    end
    return others
end

total_time(lines::Vector{Compilation})::Int64 = sum(line -> line.time, lines; init=Int64(0))
