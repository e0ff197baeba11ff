using Weather

stations = Weather.sample_stations(400)
io = IOBuffer()
Weather.report(io, stations)
@show length(stations) position(io)
