# Writes the tables as JSON.

const FORMAT_VERSION = 1

"Unlike an IOBuffer up to Julia 1.10, this does not call into the runtime for each byte."
Base.@kwdef mutable struct Output
    bytes::Vector{UInt8} = Vector{UInt8}(undef, 4096)
    length::Int = 0
end

@inline function emit!(out::Output, byte::Union{UInt8,Char})::Nothing
    out.length == length(out.bytes) && resize!(out.bytes, 2 * out.length)
    out.bytes[out.length+=1] = UInt8(byte)
    return nothing
end

function emit!(out::Output, texts::String...)::Nothing
    for text in texts, byte in codeunits(text)
        emit!(out, byte)
    end
    return nothing
end

function write_json(out::Output, number::Integer)::Nothing
    number < 0 && emit!(out, '-')
    # Unlike `print`, this makes no string for each of a million numbers.
    magnitude, first = unsigned(abs(Int64(number))), out.length + 1
    while true
        magnitude, digit = divrem(magnitude, 10)
        emit!(out, UInt8('0') + digit % UInt8)
        magnitude == 0 && break
    end
    reverse!(out.bytes, first, out.length)
    return nothing
end

function write_json(out::Output, text::String)::Nothing
    emit!(out, '"')
    for byte in codeunits(text)
        if byte < 0x20
            emit!(out, "\\u", string(byte; base=16, pad=4))
        else
            (byte == UInt8('"') || byte == UInt8('\\')) && emit!(out, '\\')
            emit!(out, byte)
        end
    end
    emit!(out, '"')
    return nothing
end

write_json(out::Output, items::Vector)::Nothing = write_list(identity, out, items)

function write_list(pick::F, out::Output, items::Vector)::Nothing where {F}
    emit!(out, '[')
    for (index, item) in enumerate(items)
        index > 1 && emit!(out, ',')
        write_json(out, pick(item))
    end
    emit!(out, ']')
    return nothing
end

function write_member(out::Output, name::String, value)::Nothing
    emit!(out, ",\n\"", name, "\":")
    write_json(out, value)
end

function write_json(out::Output, table::Table)::Nothing
    for (index, name) in enumerate(table.columns)
        emit!(out, index == 1 ? "{\"" : ",\n\"", name, "\":")
        write_list(row -> row[index], out, table.rows)
    end
    emit!(out, '}')
    return nothing
end

function write_json(out::Output, terms::TermTable)::Nothing
    emit!(out, "{\"kind\":")
    write_json(out, terms.kind)
    write_member(out, "head", terms.head)
    write_member(out, "children", terms.children)
    emit!(out, '}')
    return nothing
end

function write_json(out::Output, metric::Metric)::Nothing
    emit!(out, "{\"name\":\"", metric.name, "\",\"unit\":\"", metric.unit, "\",\"kind\":\"",
          metric.kind, "\"")
    metric.spans_time && emit!(out, ",\"spans_time\":true")
    metric.counts_calls && emit!(out, ",\"counts_calls\":true")
    emit!(out, '}')
    return nothing
end

function write_wait(out::Output, wait::Wait, metrics::Vector{Metric})::Nothing
    emit!(out, ",\n\"wait\":{")
    for name in fieldnames(Counters)
        emit!(out, "\"", String(name), "\":", string(getfield(wait.counters, name)), ",")
    end
    emit!(out, "\"phases\":[")
    for (index, (name, time)) in enumerate(zip(PHASES, wait.phases))
        emit!(out, index > 1 ? "," : "", "{\"name\":\"", name, "\",\"time\":", string(time))
        metric = findfirst(metric -> metric.phase == name, metrics)
        metric === nothing || emit!(out, ",\"metric\":", string(metric - 1))
        emit!(out, '}')
    end
    emit!(out, "]}")
    return nothing
end

function write_samples(out::Output, tables::Tables, metrics::Vector{Metric})::Nothing
    write_column(name, pick) = write_member(out, name, map(pick, tables.samples))

    emit!(out, ",\n\"samples\":{\"weights\":")
    write_list(metric -> metric.weights, out, metrics)
    write_column("stack", sample -> sample.stack)
    tables.clock in ("ticks", "nanoseconds") && write_column("time", sample -> sample.time)
    if tables.has_runtime || tables.has_allocations
        write_column("thread", sample -> sample.thread)
        write_column("task", sample -> sample.task)
        write_column("idle", sample -> Int(sample.idle))
    end
    emit!(out, '}')
    return nothing
end

function to_json(tables::Tables)::Vector{UInt8}
    out = Output()
    metrics = list_metrics(tables)
    traits = String[]
    tables.has_inference && push!(traits, "inference")
    tables.is_estimated && push!(traits, "estimated-tree")

    emit!(out, "{\"flameglass\":")
    write_json(out, FORMAT_VERSION)
    write_member(out, "metrics", metrics)
    write_member(out, "default_metric", default_metric(tables, metrics) - 1)
    tables.wait === nothing || write_wait(out, tables.wait, metrics)
    isempty(tables.project) || write_member(out, "project", tables.project)
    write_member(out, "clock", tables.clock)
    write_member(out, "traits", traits)
    write_member(out, "warnings", tables.warnings)
    write_member(out, "strings", tables.strings.texts)
    write_member(out, "terms", tables.terms)
    write_member(out, "functions", tables.functions)
    write_member(out, "methods", tables.methods)
    write_member(out, "specializations", tables.specializations)
    write_member(out, "frames", tables.frames)
    write_member(out, "stacks", tables.stacks)
    write_member(out, "threads", tables.threads)
    write_member(out, "tasks", tables.tasks)
    write_member(out, "triggers", tables.triggers)
    if tables.has_invalidation_log
        write_member(out, "invalidations", tables.invalidations)
        write_member(out, "recompilations", tables.recompilations)
    end
    write_samples(out, tables, metrics)
    emit!(out, "}\n")
    return resize!(out.bytes, out.length)
end
