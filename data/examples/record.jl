# Usage: julia -O0 data/examples/record.jl
#
# Records Weather.jl and replaces weather.flameglass, beside this script. It needs gzip.

push!(LOAD_PATH, normpath(@__DIR__, "../julia"))
using Flameglass
include("Weather.jl")

stations = Weather.sample_stations()
GC.enable(false) # A collection would widen whichever frame it fell in.
inference = Flameglass.@inference Weather.report(stations)
GC.enable(true)
runtime = Flameglass.@profile for _ in 1:50
    Weather.report(stations)
end

# Paths lose their folders, so that the file says nothing of the machine that made it.
text = mktempdir() do folder
    read(Flameglass.save(joinpath(folder, "whole.flameglass"), inference, runtime), String)
end
text = replace(text, r"\"/[^\"]*?/(?=(base|stdlib)/)" => "\"", r"\"/[^\"]*/" => "\"")
run(pipeline(`gzip -9n`; stdin=IOBuffer(text), stdout=joinpath(@__DIR__, "weather.flameglass")))
