# The metrics that a file gets, by what its recordings hold.

Base.@kwdef struct Metric
    name::String
    kind::String
    weights::Vector{Int64}
    unit::String = "nanoseconds"
    spans_time::Bool = false
    counts_calls::Bool = false
    phase::String = "" # the phase of the wait that it shows
end

"Return the fields before `idle`. They have one type, so picking one of them allocates nothing."
integers(sample::Sample) = ntuple(index -> getfield(sample, index), Val(fieldcount(Sample) - 1))

function column(tables::Tables, field::Symbol)::Vector{Int64}
    index = Base.fieldindex(Sample, field)
    return Int64[integers(sample)[index] for sample in tables.samples]
end

function list_metrics(tables::Tables)::Vector{Metric}
    metrics, wait = Metric[], tables.wait
    has_phases = wait !== nothing && !isempty(wait.phases)
    add!(name, kind, field; options...) =
        push!(metrics, Metric(; name=name, kind=kind, weights=column(tables, field), options...))

    if tables.has_inference
        add!("time", "inference", :timer; counts_calls=true, spans_time=!tables.is_estimated)
        (tables.is_estimated || has_phases) && add!("llvm", "codegen", :llvm; counts_calls=true)
    end
    if has_phases
        add!("inference", "inference", :inference; counts_calls=true, phase="inference")
        add!("codegen", "codegen", :codegen; counts_calls=true, phase="codegen")
        wait.phases[1] > 0 && add!("load", "load", :load; phase="load")
        wait.phases[2] > 0 && add!("init", "load", :init; phase="init")
    end
    if tables.has_runtime
        add!("samples", "cpu", :count; unit="count")
        add!("sampled-time", "cpu", :sampled_time; phase="run")
    end
    if tables.has_allocations # under the names that PProf.jl gives them
        add!("size", "allocation", :bytes; unit="bytes")
        add!("allocs", "allocation", :allocations; unit="count")
    end
    tables.has_invalidation_log && add!("invalidations", "invalidation", :victims; unit="count")
    return metrics
end

default_metric(tables::Tables, metrics::Vector{Metric})::Int =
    something(findfirst(metric -> tables.is_latency && metric.phase == "inference", metrics), 1)
