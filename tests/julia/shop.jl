"The code that the tests record."
module Shop

struct Item{T}
    price::T
end

Base.@constprop :aggressive @noinline function pick(item, name::Symbol, i::Int)
    local scale = 3
    return name === :price ? item.price * i * scale : rand()
end

@noinline cost(item::Item) = pick(item, :price, 3)

const DISPATCH_LINE = @__LINE__() + 1
@inline lookup(items, index) = cost(items[index])::Real

const LOOKUP_LINE = @__LINE__() + 4
@noinline function total(items)
    sum = 0.0
    for index in eachindex(items)
        sum += Float64(lookup(items, index))::Float64
    end
    return sum
end

@noinline is_even(n) = n == 0 || is_odd(n - 1)
@noinline is_odd(n) = n != 0 && is_even(n - 1)

const items = Any[Item(1), Item(2.0), Item(3.0f0)]

work() = total(items) + is_even(length(items)) + length(sort(Item[]; by=_ -> 1))

@inline function churn(x)
    for _ in 1:1000
        x = x * 0.999 + 1.0
    end
    return x
end

@noinline function spin(seconds)
    x, stop = 0.0, time() + seconds
    while time() < stop
        x = churn(x)
    end
    return x
end

@noinline function dispatch(seconds)
    stop = time() + seconds
    while time() < stop
        total(items)
    end
end

helper() = 1
@noinline uses_helper(x) = x + helper()

@noinline tabulate(type) = sum(sort!(map(x -> x * sizeof(type), Int16[1, 2])))
@generated expand(x) = Base.invokelatest(tabulate, x)
outer(x) = expand(x) + 1

end
