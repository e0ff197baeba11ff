# The tables of a .flameglass file. Rows are numbered from 0, as in the file.

const NONE = -1

const FLAG_NOT_PRECOMPILABLE = 1
const FLAG_CONST_PROP = 2
const FLAG_STALE = 4
const FLAG_DISPATCH = 8
const FLAG_GC = 16
const FLAG_NATIVE = 32
const FLAG_INLINED = 64
const FLAG_ROOT = 256
const FLAG_GENERATOR = 1024
const FLAG_RECOMPILED = 2048
const FLAG_INVALIDATED = 4096
const FLAG_ALWAYS_SPECIALIZED = 8192

struct Table{N}
    columns::NTuple{N,String}
    rows::Vector{NTuple{N,Int}}
    shared::Dict{NTuple{N,Int},Int}
end

Table(columns::Vararg{String,N}) where {N} =
    Table{N}(columns, NTuple{N,Int}[], Dict{NTuple{N,Int},Int}())

"Add a row that is apart from all others, and return its number."
add_row!(table::Table{N}, row::NTuple{N,Int}) where {N} = length(push!(table.rows, row)) - 1

"Return the number of a row, which equal rows share."
share_row!(table::Table{N}, row::NTuple{N,Int}) where {N} =
    get!(() -> add_row!(table, row), table.shared, row)

Base.@kwdef struct Sample
    stack::Int
    time::Int64
    timer::Int64 = 0 # as the compiler's timers have it
    llvm::Int64 = 0
    inference::Int64 = 0
    codegen::Int64 = 0
    load::Int64 = 0
    init::Int64 = 0
    victims::Int64 = 0
    count::Int64 = 0
    sampled_time::Int64 = 0
    bytes::Int64 = 0
    allocations::Int64 = 0
    thread::Int = NONE
    task::Int = NONE
    idle::Bool = false
end

const PHASES = ("load", "init", "inference", "codegen", "run")

"Julia's counters, and the time of each phase where they are known."
struct Wait
    counters::Counters
    phases::Vector{Int64}
end

Base.:+(a::Wait, b::Wait)::Wait = Wait(a.counters + b.counters, a.phases + b.phases)

project_folder()::String = dirname(something(Base.active_project(), ""))

Base.@kwdef mutable struct Tables
    strings::StringTable = StringTable()
    terms::TermTable = TermTable(strings)
    functions::Table{1} = Table("name")
    methods::Table{5} = Table("function", "module", "file", "line", "arguments")
    specializations::Table{4} = Table("method", "term", "name", "has_signature")
    frames::Table{5} = Table("specialization", "line", "file", "flags", "constants")
    stacks::Table{3} = Table("parent", "frame", "calls")
    threads::Table{2} = Table("id", "name")
    tasks::Table{1} = Table("id")
    triggers::Table{2} = Table("call", "caller")
    invalidations::Table{2} = Table("cause", "reason")
    recompilations::Table{2} = Table("call", "victim")
    samples::Vector{Sample} = Sample[]
    warnings::Vector{String} = String[]
    clock::String = "none"
    has_inference::Bool = false
    is_estimated::Bool = false
    has_runtime::Bool = false
    has_allocations::Bool = false
    has_invalidation_log::Bool = false
    is_latency::Bool = false
    project::String = project_folder()
    wait::Union{Wait,Nothing} = nothing
end

text!(tables::Tables, text::String)::Int = isempty(text) ? 0 : intern!(tables.strings, text)

shared_stack!(tables::Tables, parent::Int, frame::Int)::Int =
    share_row!(tables.stacks, (parent, frame, 0))

function warn!(tables::Tables, message::String)::Nothing
    message in tables.warnings || push!(tables.warnings, message)
    return nothing
end
