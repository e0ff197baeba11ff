# Records real code, and compares what flameglass-cli reads with what Julia itself says.

include("support.jl")
include("shop.jl")

include("inference.jl")
include(VERSION < v"1.12" ? "timers.jl" : "instances.jl")
include("latency.jl")
include("invalidations.jl")
include("findings.jl")
include("runtime.jl")
include("allocations.jl")
include("files.jl")
finish()
