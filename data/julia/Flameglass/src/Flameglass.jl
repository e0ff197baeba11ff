"""
Records type inference and run time, and writes them for the Flameglass profile explorer.

    Flameglass.view(Flameglass.@inference work())

See [`@inference`](@ref), [`@profile`](@ref), [`save`](@ref) and [`view`](@ref).
"""
module Flameglass

import Profile
import Sockets
using Base.StackTraces: StackFrame
using Core: CodeInstance, MethodInstance

# Julia 1.12 replaced the compiler's tree of timers by times in each CodeInstance.
const HAS_TIMER_TREE = !hasfield(CodeInstance, :time_infer_total)

include("terms.jl")
include("tables.jl")
include("json.jl")
include("record.jl")
include("sources.jl")
include("symbols.jl")
include("backtraces.jl")
include("constants.jl")
include("flags.jl")
include("calls.jl")
include("timer_tree.jl")
include("instance_records.jl")
include("estimated_tree.jl")
include("instance_tree.jl")
include("inference.jl")
include("runtime.jl")
include("save.jl")
include("view.jl")
include("serve.jl")
include("precompile.jl")

end
