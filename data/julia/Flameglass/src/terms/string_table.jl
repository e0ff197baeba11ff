# The table of strings of a .flameglass file. Indices start at 0, as in the file.

struct StringTable
    texts::Vector{String}
    indices::Dict{String,Int}
end

StringTable() = StringTable([""], Dict("" => 0))

"The index of `text`, which is added if it is new."
function intern!(strings::StringTable, text::String)::Int
    index = get(strings.indices, text, -1)
    index >= 0 && return index
    push!(strings.texts, text)
    return strings.indices[text] = length(strings.texts) - 1
end
