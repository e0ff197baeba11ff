# Usage: julia --project=data/examples/Weather data/examples/record.jl [NAME]
#
# Records report.jl into NAME beside this script, or else into weather.flameglass. It needs gzip.

push!(LOAD_PATH, normpath(@__DIR__, "../julia"))
using Flameglass

run(`$(Base.julia_cmd()) --project=$(Base.active_project()) -e "using Weather"`) # precompiles it
const script = joinpath(@__DIR__, "report.jl")
recording = Flameglass.@latency include(script)

# Paths lose their folders, so that the file says nothing of the machine that made it.
text = mktempdir() do folder
    read(Flameglass.save(joinpath(folder, "whole.flameglass"), recording), String)
end
text = replace(text, "$(@__DIR__)/" => "", r"\"/[^\"]*?/(?=(base|stdlib|Compiler)/)" => "\"")
text = replace(text, r"\"/[^\"]*/" => "\"")
output = joinpath(@__DIR__, get(ARGS, 1, "weather.flameglass"))
run(pipeline(`gzip -9n`; stdin=IOBuffer(text), stdout=output))
