"Generic code over many element types, which keeps inference busy."
module Workload

struct Reading{T,Unit}
    value::T
end

Base.isless(a::Reading, b::Reading) = isless(a.value, b.value)

function summarise(readings::Vector{<:Reading})
    values = map(reading -> reading.value, sort(readings))
    counts = Dict(reading => count(==(reading), readings) for reading in unique(readings))
    table = hcat(values, values .* 2 .+ 1)
    return sum(abs2, table; dims=1)[1] + maximum(cumsum(values)) + length(counts)
end

const NUMBERS = (Float64, Float32, Int64, Int32, Int16, Int8, UInt64, UInt32, UInt16, UInt8)

"Summarise readings of `n_kinds` types, each of which is a dynamic call."
function run(n_kinds::Int)
    total = 0.0
    for kind in 1:n_kinds
        number = NUMBERS[mod1(kind, length(NUMBERS))]
        readings = Vector{Reading{number,kind}}(undef, 200)
        for index in eachindex(readings)
            readings[index] = eltype(readings)(index * 7 % 11)
        end
        total += summarise(readings)
    end
    return total
end

end
