# Signatures as shared terms, which the viewer prints only when it shows them.

include("term_table.jl")

struct TermTable
    strings::StringTable
    kind::Vector{Int}
    head::Vector{Int}
    children::Vector{Vector{Int}}
    rows::Dict{Vector{Int},Int}
end

TermTable(strings::StringTable) = TermTable(strings, [], [], [], Dict())

function term!(terms::TermTable, kind::Int, head::String, children::Vector{Int})::Int
    index = intern!(terms.strings, head)
    return get!(terms.rows, [kind; index; children]) do
        push!(terms.kind, kind)
        push!(terms.head, index)
        push!(terms.children, children)
        length(terms.kind) - 1
    end
end

"The term for a call of the method `name` with the types `spec_types`."
function signature_term!(terms::TermTable, name::Symbol, @nospecialize(spec_types))::Int
    arguments = Int[]
    for type in Iterators.drop(Base.unwrap_unionall(spec_types).parameters, 1)
        push!(arguments, term!(terms, 0, string(type), Int[]))
    end
    return term!(terms, 3, String(name), arguments)
end
