# Code whose signatures have all that a package's have: aliases, closures, keywords, constructors.
module Shop

using Dates, LinearAlgebra, Printf, Random, Serialization

export Counts, Maybe, Shelf

struct Stock{T,N}
    items::Array{T,N}
end

const Shelf{T} = Stock{T,1}
const Counts = Stock{Int,2}
const Maybe{T} = Union{Nothing,T}
const Hidden{T} = Stock{T,3}

@enum Season summer winter

struct Discount{S,T<:Real}
    rate::T
end

Discount{S}(rate::T) where {S,T} = Discount{S,T}(rate)
(discount::Discount)(price) = price * (1 - discount.rate)

function total(stock::Stock, steps...; start = 0.0, options...)
    price(item) = foldl((value, step) -> step(value), steps; init = item)
    return start + sum(price, stock.items) + length(options)
end

function work()
    stocks = Any[Stock(Float32[1, 2]), Stock([1 2; 3 4]), Stock(ones(Int8, 1, 1, 2))]
    for stock in stocks
        total(stock, Discount{winter}(0.1), abs, x -> 2x; start = 1, label = "sale", day = today())
        total(stock, sqrt, sqrt, sqrt, sqrt, sqrt)
    end
    rows = [(name = Symbol(:item, i), price = i / 3, due = Date(2020, i)) for i in 1:3]
    sort!(shuffle(rows); by = row -> (row.due, row.price), rev = true)
    matrix = rand(MersenneTwister(1), Float32, 3, 3)
    Symmetric(matrix'matrix + I) \ view(matrix .+ 1, :, 1)
    serialize(IOBuffer(), Dict(row.name => Maybe{Float64}[row.price] for row in rows))
    return @sprintf("%5.2f %s", rows[1].price, Dates.format(rows[1].due, "yyyy-mm"))
end

end
