"Yearly reports from weather stations. docs/julia.md finds its two flaws, and fixes them."
module Weather

struct Station
    name::String
    readings::AbstractVector # one temperature for each hour
    details::NamedTuple
end

struct Day
    number::Int
    mean::Float64
end

const HOURS_PER_DAY = 24

function daily_means(readings)
    table = reshape(readings, HOURS_PER_DAY, :)
    means = vec(sum(table; dims=1)) ./ HOURS_PER_DAY
    return [Day(number, mean) for (number, mean) in enumerate(means)]
end

median(readings) = partialsort(readings, cld(length(readings), 2))

function frost_hours(station)
    hours = 0
    for reading in station.readings
        hours += reading < 0
    end
    return hours
end

function print_details(io, details)
    for name in keys(details)
        value = getfield(details, name)
        if value isa AbstractFloat
            println(io, "  ", name, ": ", round(value; digits=1))
        elseif value isa Bool
            println(io, "  ", name, ": ", value ? "yes" : "no")
        else
            println(io, "  ", name, ": ", value)
        end
    end
end

function print_station(io, station)
    days = daily_means(station.readings)
    warmest = sort(days; by=day -> day.mean, rev=true)[1]
    println(io, station.name, ": day ", warmest.number, " was the warmest")
    println(io, "  median: ", median(station.readings))
    println(io, "  hours of frost: ", frost_hours(station))
    print_details(io, station.details)
end

function report(stations)
    io = IOBuffer()
    for station in stations
        print_station(io, station)
    end
    return String(take!(io))
end

"Make up stations, whose loggers differ in their number type and in the details that they give."
function sample_stations(count=24)
    details = (height=312.5, heated=true, owner="school", since=1987, mast=2.0f0, grade='B')
    return map(1:count) do number
        temperatures = [9 - 12cospi(hour / 4380) + 4sinpi(hour / 12) + sin(hour * number)
                        for hour in 1:365HOURS_PER_DAY]
        logger = (Float64, Float32, Int16, Int8)[mod1(number, 4)]
        given = [name for (bit, name) in enumerate(keys(details)) if isodd(10number >> bit)]
        Station("Station $number", logger.(round.(temperatures)), details[given])
    end
end

end
