# Turns the results of Profile.Allocs into stacks and samples.

const NO_ALLOCATIONS = "No allocations were sampled. Give Profile.Allocs.@profile a higher sample_rate"
const SAMPLED_ALLOCATIONS =
    "The totals hold only the allocations that were sampled. Julia does not store the " *
    "sample_rate; unless it was 1, divide by it for an estimate of all"

# What Profile.Allocs gives where an allocation has no Julia type.
const STAND_IN_TYPES = (BufferType="[buffer]", UnknownType="[unknown type]",
                        CorruptType="[corrupt type]")

struct Allocation
    type::Any
    frames::Vector{StackFrame} # innermost first
    size::Int
    task::UInt # this and the clock are 0 before Julia 1.9
    clock::UInt64
end

function Allocation(@nospecialize(alloc))
    has_task = isdefined(alloc, :task)
    return Allocation(getfield(alloc, :type), getfield(alloc, :stacktrace)::Vector{StackFrame},
                      getfield(alloc, :size)::Int,
                      has_task ? UInt(getfield(alloc, :task)::Ptr{Cvoid}) : UInt(0),
                      has_task ? getfield(alloc, :timestamp)::UInt64 : UInt64(0))
end

# Profile is not loaded here, so its types are known by name.
is_in_allocs(type::DataType)::Bool = qualified_name(type.name.module) == "Profile.Allocs"
is_from_allocs(@nospecialize(value), name::Symbol)::Bool =
    typeof(value).name.name === name && is_in_allocs(typeof(value))

"Return the frame on top of an allocation's stack. Its function is the type without parameters."
function type_frame!(symbols::Symbols, @nospecialize(type))::Int
    tables = symbols.tables
    if type isa DataType && !is_in_allocs(type)
        method = method_row!(tables, "Alloc: " * String(type.name.name),
                             module!(symbols, type.name.module), 0, 0, 0)
        term = Terms.prefix!(tables.terms, "Alloc: ",
                             Terms.type_term!(tables.terms, type, Terms.NO_VARIABLES))
        specialization = share_row!(tables.specializations, (method, term, 0, 0))
    else
        name = type isa DataType ? type.name.name : :UnknownType
        specialization = named!(tables, "Alloc: " * get(STAND_IN_TYPES, name, String(name)), 0, 0)
    end
    return share_row!(tables.frames, (specialization, 0, 0, 0, 0))
end

# Equal StackFrames can belong to different specializations.
const FrameKey = Tuple{UInt64,Symbol,Symbol,Int,Bool}
key_of(frame::StackFrame)::FrameKey =
    (frame.pointer, frame.func, frame.file, frame.line, frame.inlined)

"Return the row of each frame. The C frames that do the allocating say nothing, and get none."
function allocation_frames!(symbols::Symbols, allocations::Vector{Allocation})::Dict{FrameKey,Int}
    found = Dict{FrameKey,StackFrame}()
    for allocation in allocations, frame in callers(allocation)
        get!(found, key_of(frame), frame)
    end
    frames = collect(values(found))
    learn_methods!(symbols, frames)
    rows = Dict{FrameKey,Int}()
    for frame in frames
        rows[key_of(frame)] = share_row!(symbols.tables.frames, describe_frame!(symbols, frame))
    end
    return rows
end

callers(allocation::Allocation) =
    @view allocation.frames[something(findfirst(frame -> !frame.from_c, allocation.frames), 1):end]

function add_allocations!(symbols::Symbols, allocations::Vector{Allocation})::Nothing
    tables = symbols.tables
    warn!(tables, isempty(allocations) ? NO_ALLOCATIONS : SAMPLED_ALLOCATIONS)
    rows, types = allocation_frames!(symbols, allocations), IdDict{Any,Int}()
    # Julia lists them thread by thread.
    for allocation in sort!(allocations; by=allocation -> allocation.clock, alg=MergeSort)
        stack = NONE
        for frame in Iterators.reverse(callers(allocation))
            stack = shared_stack!(tables, stack, rows[key_of(frame)])
        end
        haskey(types, allocation.type) ||
            (types[allocation.type] = type_frame!(symbols, allocation.type))
        push!(tables.samples, Sample(; stack=shared_stack!(tables, stack, types[allocation.type]),
                                     time=0, bytes=allocation.size, allocations=1,
                                     task=task!(tables, allocation.task)))
    end
    return nothing
end
