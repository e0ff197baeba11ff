# Compiles the package ahead of time, so that the first `save` is as fast as the second.

precompile_example(values::Vector, key::Symbol) = getproperty((; size=length(values)), key)

"Make a recording without the hooks, which precompilation itself is using."
function example_recording()::InferenceRecording
    log = CompilerLog(Any[])
    start = start_counters()
    @static HAS_TIMER_TREE && start_timers(log)
    instance = Core.Compiler.specialize_method(first(methods(precompile_example)),
                                               Tuple{typeof(precompile_example),Vector{Any},Symbol},
                                               Core.svec())
    entrance = open_entrance!(log, instance)
    Base.invokelatest(precompile_example, Any[], :size)
    @static HAS_TIMER_TREE || push!(log.instances, instance.cache)
    entrance.result = instance.cache
    close_entrance!(log, entrance)
    root = @static HAS_TIMER_TREE ? stop_timers() : nothing
    counters = stop_counters(start)
    tag = "jl_method_table_insert"
    invalidations = Any[instance, Int32(0), instance.specTypes, instance.def, tag]
    return InferenceRecording(root, log.instances, log.entrances, "1\t\"Tuple{typeof(f)}\"\n",
                              [Import("Base", current_statement(), start.wall, counters,
                                      rehearse_report(), ["Base"])],
                              (invalidations, Any[]), start, counters, true)
end

function precompile_workload()::Nothing
    data = UInt[0, 1, 1, 1, 1, 0, 0]
    retrieved = (data, Dict{UInt64,Vector{StackFrame}}())
    mktempdir() do folder
        save(joinpath(folder, "example.flameglass"), example_recording(), retrieved)
    end

    for type in Base.uniontypes(PlainValue)
        precompile(plain_text, (type,))
    end
    precompile(start_inference, ())
    precompile(record_latency, (Module, Expr))
    precompile(stop_inference, (OpenRecording,))
    precompile(enter_compiler, (CompilerLog, Tuple))
    precompile(load_and_time, (Any, String, Any))
    precompile(start_runtime, ())
    precompile(stop_runtime, (Counters,))
    precompile(recording_expression, (Function, Function, LineNumberNode, Expr))
    precompile(run_script, (String, Bool))
    precompile(stop_script, (OpenScript,))
    precompile(save_script, (Cint,))
    precompile(save, (String, Any))
    precompile(write_statements, (String, Any, Module, Float64))
    precompile(view, (Any,))
    return nothing
end

is_precompiling() && precompile_workload()
