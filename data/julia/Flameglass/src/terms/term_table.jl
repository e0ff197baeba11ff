# The table of terms of a .flameglass file. Rows are numbered from 0, as in the file.

const JOIN = 0    # the head, then the children with nothing between
const BRACES = 1  # head{a, b}
const PARENS = 2  # head(a, b)
const CALL = 3    # head(::a, ::b)

"""
    TermTable(strings)

The columns `kind`, `head` and `children`. Children come before their parents, and equal terms
share a row.
"""
struct TermTable
    strings::StringTable
    kind::Vector{Int}
    head::Vector{Int}
    children::Vector{Vector{Int}}
    rows::Dict{Tuple{Int,Int,Vector{Int}},Int}

    type_rows::Dict{UInt,Int}    # by address, for the types in `extents`
    alias_rows::IdDict{Any,Int}  # by structure, as Julia makes equal unions over and over
    open_rows::Dict{Tuple{UInt,Vector{TypeVar}},Int}  # by address and scope
    names::IdDict{Any,String}
    extents::Extents
    aliases::AliasIndex
    claims::Dict{String,Int}  # how many things have asked for a name
    uses::Dict{Tuple{Int,Int},Int}  # by owner and row
    singletons::IdDict{Module,Dict{UInt,Symbol}}
end

function TermTable(strings::StringTable)
    return TermTable(strings, Int[], Int[], Vector{Int}[], Dict{Tuple{Int,Int,Vector{Int}},Int}(),
                     Dict{UInt,Int}(), IdDict{Any,Int}(), Dict{Tuple{UInt,Vector{TypeVar}},Int}(),
                     IdDict{Any,String}(), Extents(), AliasIndex(), Dict{String,Int}(),
                     Dict{Tuple{Int,Int},Int}(), IdDict{Module,Dict{UInt,Symbol}}())
end

function term!(terms::TermTable, kind::Int, head::String, children::Vector{Int})::Int
    head_index = intern!(terms.strings, head)
    row = get!(terms.rows, (kind, head_index, children), length(terms.kind))
    if row == length(terms.kind)
        push!(terms.kind, kind)
        push!(terms.head, head_index)
        push!(terms.children, children)
    end
    return row
end

text!(terms::TermTable, text::String)::Int = term!(terms, JOIN, text, Int[])

prefix!(terms::TermTable, text::String, row::Int)::Int = term!(terms, JOIN, text, [row])

join!(terms::TermTable, rows::Vector{Int})::Int = term!(terms, JOIN, "", rows)

"The term `row`, followed by ` #2` the second time that `owner` asks for it."
function unique_term!(terms::TermTable, owner::Int, row::Int)::Int
    count = terms.uses[(owner, row)] = get(terms.uses, (owner, row), 0) + 1
    return count == 1 ? row : join!(terms, [row, text!(terms, " #" * string(count))])
end
