# Finds who entered inference, from the backtrace that Julia took there.

# How many callers are kept, not counting those that were inlined.
const MAX_CALLERS = 32

# Bounds on the search for the frame that called the compiler.
const MAX_COMPILER_FRAMES = 24
const MAX_FUNCTION_SIZE = 16384

const SOURCE_FOLDER = @__DIR__
const EVALUATORS = (:eval, :include_string)

const AddressCache = Dict{Ptr{Cvoid},Vector{StackFrame}}

"Return the Julia frames at an address, innermost first. Skipping C saves reading its debug data."
function julia_frames(address::Ptr{Cvoid})::Vector{StackFrame}
    frames = StackFrame[]
    found = ccall(:jl_lookup_code_address, Any, (Ptr{Cvoid}, Cint), address, true)
    for info::Core.SimpleVector in found::Core.SimpleVector
        info[5]::Bool && continue
        push!(frames, StackFrame(info[1]::Symbol, info[2]::Symbol, info[3]::Int, info[4], false,
                                 info[6]::Bool, UInt64(UInt(address))))
    end
    return frames
end

function frames_at(cache::AddressCache, @nospecialize(entry))::Vector{StackFrame}
    entry isa Ptr{Cvoid} && return get!(() -> julia_frames(entry), cache, entry)
    code = getfield(entry, :code) # of an interpreter's frame
    # Profile adds a method to `lookup`. Loading it would invalidate a plain call, and so `save`.
    frames = Base.invokelatest(Base.StackTraces.lookup, entry)::Vector{StackFrame}
    code isa MethodInstance && code.def isa Method || return frames
    # Julia leaves out the method, and with it the module.
    last = frames[end]
    frames[end] = StackFrame(last.func, last.file, last.line, code, false, false, last.pointer)
    return frames
end

"Return the addresses and interpreter frames of a backtrace, raw or not, innermost first."
function backtrace_entries(@nospecialize(trace))::Vector{Any}
    if trace isa Core.SimpleVector || trace isa Tuple
        trace = Base._reformat_bt(trace[1]::Vector{Ptr{Cvoid}}, trace[2]::Vector{Any})
    end
    return to_list(trace)
end

# Splatting is built in. A loop would be compiled during `save`, for each type of vector.
function to_list(@nospecialize(items))::Vector{Any}
    values = Core.svec(items...)
    return Any[values[index] for index in 1:length(values)]
end

function is_in_compiler(frame::StackFrame)::Bool
    method = method_of(frame)
    method === nothing && return startswith(String(frame.file), "./compiler/")
    return method.module === Core.Compiler || parentmodule(method.module) === Core.Compiler
end

"Whether inference was entered from inference, as for a generated function."
function is_nested_entrance(cache::AddressCache, @nospecialize(trace))::Bool
    for entry in backtrace_entries(trace), frame in frames_at(cache, entry)
        frame.func === :typeinf && is_in_compiler(frame) && return true
    end
    return false
end

function is_top_level(frame::StackFrame)::Bool
    frame.func === TOP_LEVEL && return true
    frame.func in EVALUATORS || return false
    method = method_of(frame)
    method === nothing && return String(frame.file) in ("./boot.jl", "./loading.jl")
    return method.module === Core || method.module === Base
end

"Whether a return address is in the function of Julia's runtime that begins at `start`."
function returns_into(@nospecialize(entry), start::Ptr{Cvoid})::Bool
    entry isa Ptr{Cvoid} && start < entry < start + MAX_FUNCTION_SIZE || return false
    info = Ref{NTuple{4,Ptr{Cvoid}}}() # a Dl_info, which ends in the start of the function
    return ccall(:dladdr, Cint, (Ptr{Cvoid}, Ptr{Cvoid}), entry, info) != 0 && info[][4] == start
end

enters_compiler(@nospecialize(entry))::Bool =
    @static Sys.isunix() && HAS_HOOKS ? returns_into(entry, cglobal(:jl_type_infer)) : false
runs_generator(@nospecialize(entry))::Bool =
    @static Sys.isunix() && HAS_HOOKS ? returns_into(entry, cglobal(:ijl_code_for_staged)) : false

"Skip the compiler's own frames unread: looking one up in the system image takes 10 to 100 ms."
function entries_outside_compiler(@nospecialize(trace))::Vector{Any}
    entries = backtrace_entries(trace)
    for index in 1:min(length(entries), MAX_COMPILER_FRAMES)
        enters_compiler(entries[index]) && return entries[index+1:end]
    end
    return entries
end

"Return the part of an entrance's backtrace that a generator ran, or nothing if none made it."
function generator_entries(@nospecialize(trace))::Union{Vector{Any},Nothing}
    entries = entries_outside_compiler(trace)
    stop = findfirst(entry -> enters_compiler(entry) || runs_generator(entry), entries)
    return stop !== nothing && runs_generator(entries[stop]) ? entries[1:stop-1] : nothing
end

"Whether a frame lies outside Base, the standard library, installed packages and Flameglass."
function is_editable(frame::StackFrame)::Bool
    file = String(frame.file)
    startswith(file, "REPL[") || startswith(file, "In[") || isabspath(file) || return false
    (startswith(file, SOURCE_FOLDER) || occursin("/share/julia/", file)) && return false
    for depot in DEPOT_PATH
        startswith(file, joinpath(depot, "packages", "")) && return false
    end
    return true
end

"Add the line of a top-level statement, which is the innermost editable one of its macros."
function push_statement!(chain::Vector{StackFrame}, frame::StackFrame)::Nothing
    line, is_outermost = frame.line, true
    while !isempty(chain) && chain[end].func === Symbol("macro expansion")
        expansion = pop!(chain)
        if is_editable(expansion)
            frame, line = expansion, expansion.line
        elseif is_outermost
            line = 0 # Julia gives `@time f()` the script's file with a line of timing.jl
        end
        is_outermost = false
    end
    is_editable(frame) && push!(chain, StackFrame(TOP_LEVEL, frame.file, max(line, 0)))
    return nothing
end

"Return the first `n_kept` frames of a chain, or all if that is negative."
cut!(chain::Vector{StackFrame}, n_kept::Int)::Vector{StackFrame} =
    0 <= n_kept < length(chain) ? resize!(chain, n_kept) : chain

"""
Return the callers in a backtrace, innermost first, up to the top level or to `MAX_CALLERS`. Where
none of those is editable, the chain goes on to the first that is.
"""
function caller_chain(cache::AddressCache, @nospecialize(trace))::Vector{StackFrame}
    chain, n_callers, n_kept = StackFrame[], 0, -1
    for entry in entries_outside_compiler(trace)
        frames = frames_at(cache, entry)
        (isempty(frames) || is_in_compiler(frames[end])) && continue
        for frame in frames
            if is_top_level(frame)
                push_statement!(chain, frame)
                n_kept < 0 && (n_kept = length(chain))
                any(is_editable, chain) && return chain
            end
            # Whatever started the script or the recording did not make the call.
            frame.func in (:include_string, :record_latency) && return cut!(chain, n_kept)
            is_top_level(frame) || push!(chain, frame)
        end
        (n_callers += 1) < MAX_CALLERS && continue
        n_kept < 0 && (n_kept = length(chain))
        n_callers == MAX_CALLERS && any(is_editable, chain) && return chain
        any(is_editable, frames) && return chain
    end
    return cut!(chain, n_kept)
end

"Return the stack that ends in the first frame of `chain`."
function caller_stack!(symbols::Symbols, chain::Vector{StackFrame})::Int
    stack = NONE
    for frame in Iterators.reverse(chain)
        row = share_row!(symbols.tables.frames, describe_frame!(symbols, frame))
        stack = shared_stack!(symbols.tables, stack, row)
    end
    return stack
end
