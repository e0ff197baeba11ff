"Yearly reports from weather stations. docs/julia.md finds its flaws, and fixes them."
module Weather

struct Station
    name::String
    readings::AbstractVector # one temperature for each hour
    details::NamedTuple
end

"A day of the year, which can be used as an index."
struct DayNumber <: Integer
    value::Int
end

Base.:<(day::DayNumber, other::Integer) = day.value < other
Base.:<(other::Integer, day::DayNumber) = other < day.value
Base.:>(other::Integer, day::DayNumber) = other > day.value

const HOURS_PER_DAY = 24
const MIDSUMMER = 172
const NORMALS = Float64[] # the long-term mean of each hour

function __init__()
    for hour in 1:365HOURS_PER_DAY
        push!(NORMALS, sum(year -> temperature(hour, year), 1:500) / 500)
    end
end

temperature(hour, seed) = 9 - 12cospi(hour / 4380) + 4sinpi(hour / 12) + sin(hour * seed)

function warmest_day(readings)
    means = vec(sum(reshape(readings, HOURS_PER_DAY, :); dims=1)) ./ HOURS_PER_DAY
    return DayNumber(argmax(means))
end

function print_details(io, details)
    for name in keys(details)
        value = getfield(details, name)
        if value isa Bool
            println(io, "  ", name, ": ", value ? "yes" : "no")
        else
            println(io, "  ", name, ": ", value)
        end
    end
end

function print_station(io, station)
    day = warmest_day(station.readings)
    println(io, station.name, ": day ", day.value, " was the warmest")
    MIDSUMMER > day && println(io, "  That is early.")
    print_details(io, station.details)
end

function report(io, stations)
    for station in stations
        print_station(io, station)
    end
end

"Make up stations, whose loggers differ in their number type and in the details that they give."
function sample_stations(count)
    details = (height=312.5, heated=true, owner="school", since=1987)
    stations = Station[]
    for number in 1:count
        readings = [round(temperature(hour, number)) for hour in 1:365HOURS_PER_DAY]
        logger = (Float64, Float32, Int16)[mod1(number, 3)]
        given = Symbol[name for (bit, name) in enumerate(keys(details)) if isodd(2number >> bit)]
        push!(stations, Station("Station $number", Vector{logger}(readings), details[given]))
    end
    return stations
end

end
