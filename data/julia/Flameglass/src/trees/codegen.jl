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

"`instances` are those that the lines may name."
function read_dump(dump::String, entrances::Vector{Entrance},
                   instances::Vector{MethodInstance})::Compilations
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

    buffer, seen = memory_stream(), Base.IdSet{MethodInstance}()
    for instance in instances
        instance in seen && continue
        push!(seen, instance)
        has_native_code(instance) || continue
        compilations.instances[runtime_text(buffer, instance.specTypes)] = instance
    end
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
        code = get(compilations.instances, line.signature, line.signature)
        call = get!(() -> last(push!(others, Call(COMPILATION, code))), calls, code)
        charge!(call, line, is_nested)
    end
    return others
end

total_time(lines::Vector{Compilation})::Int64 = sum(line -> line.time, lines; init=Int64(0))
