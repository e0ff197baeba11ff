"""
Records where Julia's time and memory go, for the Flameglass profile explorer.

    recording = Flameglass.@latency begin
        using Package
        work()
    end
    Flameglass.view(recording)

| Name | What it does |
|:--|:--|
| [`@latency`](@ref) | Records the whole wait: loading, compiling and running |
| [`@inference`](@ref) | Records what one expression makes Julia compile |
| [`@profile`](@ref) | Samples run time |
| [`save`](@ref) | Writes recordings, or `Profile.Allocs.fetch()`, to a file |
| [`view`](@ref) | Opens them in the window |
| [`serve`](@ref) | Lets the window record this process over HTTP |
| [`write_precompiles`](@ref) | Writes `precompile` statements for what a recording compiled |

Nothing is exported, since `Base` and `Profile` have some of these names.
"""
module Flameglass

# No package is imported: a recording would miss its load time and its invalidations.
using Base.StackTraces: StackFrame
using Core: CodeInstance, MethodInstance

# Julia 1.12 replaced the compiler's tree of timers by times in each CodeInstance.
const HAS_TIMER_TREE = !hasfield(CodeInstance, :time_infer_total)
# Before Julia 1.10, a recording has the compiler's timers and nothing else.
const HAS_HOOKS = VERSION >= v"1.10"

is_precompiling()::Bool = ccall(:jl_generating_output, Cint, ()) == 1

@static if VERSION >= v"1.11"
    eval(Expr(:public, Symbol("@latency"), Symbol("@inference"), Symbol("@profile"), :save, :view,
              :serve, :write_precompiles))
end

include("versions.jl")
include("terms.jl")
include("recording/counters.jl")
include("recording/entrances.jl")
include("recording/imports.jl")
include("recording/inference.jl")
include("recording/unwind_cache.jl")
include("recording/samples.jl")
include("recording/script.jl")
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
include("invalidation_log.jl")
include("invalidations.jl")
include("packages.jl")
include("wait.jl")
include("inference.jl")
include("runtime.jl")
include("script_samples.jl")
include("allocations.jl")
include("save.jl")
include("statements/namespace.jl")
include("statements/source.jl")
include("statements/choice.jl")
include("statements/file.jl")
include("view.jl")
include("serve.jl")
include("precompile.jl")

function __init__()::Nothing
    import_hook.plain_world = Base.get_world_counter()
    warn_of_version()
    return nothing
end

end
