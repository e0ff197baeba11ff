"""
Records type inference and run time, and writes them for the Flameglass profile explorer.

    Flameglass.view(Flameglass.@inference work())

See [`@latency`](@ref), [`@inference`](@ref), [`@profile`](@ref), [`save`](@ref) and
[`view`](@ref).
"""
module Flameglass

import Profile
import Sockets
using Base.StackTraces: StackFrame
using Core: CodeInstance, MethodInstance

# Julia 1.12 replaced the compiler's tree of timers by times in each CodeInstance.
const HAS_TIMER_TREE = !hasfield(CodeInstance, :time_infer_total)
# Before Julia 1.10, a recording has the compiler's timers and nothing else.
const HAS_HOOKS = VERSION >= v"1.10"

is_precompiling()::Bool = ccall(:jl_generating_output, Cint, ()) == 1

include("terms.jl")
include("recording/counters.jl")
include("recording/entrances.jl")
include("recording/imports.jl")
include("recording/inference.jl")
include("recording/samples.jl")
include("tables.jl")
include("metrics.jl")
include("json.jl")
include("sources.jl")
include("symbols.jl")
include("backtraces.jl")
include("constants.jl")
include("flags.jl")
include("trees/calls.jl")
include("trees/generators.jl")
include("trees/codegen.jl")
include("trees/timer_tree.jl")
include("trees/timer_entrances.jl")
include("trees/instance_records.jl")
include("trees/estimated_tree.jl")
include("trees/instance_entrances.jl")
include("trees/instance_tree.jl")
include("packages.jl")
include("wait.jl")
include("inference.jl")
include("runtime.jl")
include("save.jl")
include("view.jl")
include("serve.jl")
include("precompile.jl")

function __init__()::Nothing
    import_hook.plain_world = Base.get_world_counter()
    return nothing
end

end
