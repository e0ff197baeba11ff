# Compiles the package ahead of time, so that the first `save` is as fast as the second.

precompile_example(values::Vector, key::Symbol) = getproperty((; size=length(values)), key)

"Make a recording without the hooks of Julia 1.12, which precompilation itself is using."
function example_recording()
    @static if HAS_TIMER_TREE
        return @inference Base.invokelatest(precompile_example, Any[], :size)
    else
        Base.invokelatest(precompile_example, Any[], :size)
        instance = first(Base.specializations(first(methods(precompile_example)))).cache
        trace = Core.svec(Ptr{Cvoid}[entry for entry in backtrace() if entry isa Ptr], Any[])
        return InstanceRecording([instance], Any[instance, trace], 1)
    end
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
    precompile(stop_inference, (@static(HAS_TIMER_TREE ? Nothing : InferenceLog),))
    precompile(start_runtime, ())
    precompile(stop_runtime, (UInt64,))
    precompile(recording_expression, (Function, Function, Expr))
    precompile(save, (String, Any))
    precompile(view, (Any,))
    return nothing
end

ccall(:jl_generating_output, Cint, ()) == 1 && precompile_workload()
