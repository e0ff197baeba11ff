# Writes the tables as JSON.

const FORMAT_VERSION = 1

function write_json(io::IOBuffer, number::Integer)::Nothing
    number < 0 && write(io, UInt8('-'))
    magnitude = abs(Int64(number))
    scale = Int64(1)
    while scale <= magnitude ÷ 10
        scale *= 10
    end
    # Unlike `print`, this makes no string for each of a million numbers.
    while scale > 0
        digit, magnitude = divrem(magnitude, scale)
        write(io, UInt8('0') + digit % UInt8)
        scale ÷= 10
    end
    return nothing
end

function write_json(io::IOBuffer, text::String)::Nothing
    write(io, '"')
    for byte in codeunits(text)
        if byte < 0x20
            write(io, "\\u", string(byte; base=16, pad=4))
        else
            (byte == UInt8('"') || byte == UInt8('\\')) && write(io, '\\')
            write(io, byte)
        end
    end
    write(io, '"')
    return nothing
end

write_json(io::IOBuffer, items::Vector)::Nothing = write_list(identity, io, items)

function write_list(pick::F, io::IOBuffer, items::Vector)::Nothing where {F}
    write(io, '[')
    for (index, item) in enumerate(items)
        index > 1 && write(io, UInt8(','))
        write_json(io, pick(item))
    end
    write(io, ']')
    return nothing
end

function write_member(io::IOBuffer, name::String, value)::Nothing
    write(io, ",\n\"", name, "\":")
    write_json(io, value)
end

function write_json(io::IOBuffer, table::Table)::Nothing
    for (index, name) in enumerate(table.columns)
        write(io, index == 1 ? "{\"" : ",\n\"", name, "\":")
        write_list(row -> row[index], io, table.rows)
    end
    write(io, '}')
    return nothing
end

function write_json(io::IOBuffer, terms::TermTable)::Nothing
    write(io, "{\"kind\":")
    write_json(io, terms.kind)
    write_member(io, "head", terms.head)
    write_member(io, "children", terms.children)
    write(io, '}')
    return nothing
end

struct Metric
    name::String
    unit::String
    spans_time::Bool
    counts_calls::Bool
    weights::Vector{Int64}
end

function write_json(io::IOBuffer, metric::Metric)::Nothing
    write(io, "{\"name\":\"", metric.name, "\",\"unit\":\"", metric.unit, "\"")
    metric.spans_time && write(io, ",\"spans_time\":true")
    metric.counts_calls && write(io, ",\"counts_calls\":true")
    write(io, '}')
    return nothing
end

function list_metrics(tables::Tables)::Vector{Metric}
    metrics = Metric[]
    add!(name, unit, spans_time, counts_calls, weight) = push!(
        metrics, Metric(name, unit, spans_time, counts_calls, map(weight, tables.samples)))

    if tables.has_inference
        add!("time", "nanoseconds", !tables.is_estimated, true, sample -> sample.inference)
        tables.is_estimated && add!("llvm", "nanoseconds", false, true, sample -> sample.llvm)
    end
    if tables.has_runtime
        add!("samples", "count", false, false, sample -> sample.count)
        add!("sampled-time", "nanoseconds", false, false, sample -> sample.sampled_time)
    end
    return metrics
end

function write_samples(io::IOBuffer, tables::Tables, metrics::Vector{Metric})::Nothing
    write_column(name, pick) = write_member(io, name, map(pick, tables.samples))

    write(io, ",\n\"samples\":{\"weights\":")
    write_list(metric -> metric.weights, io, metrics)
    write_column("stack", sample -> sample.stack)
    tables.clock in ("ticks", "nanoseconds") && write_column("time", sample -> sample.time)
    if tables.has_runtime
        write_column("thread", sample -> sample.thread)
        write_column("task", sample -> sample.task)
        write_column("idle", sample -> Int(sample.idle))
    end
    write(io, '}')
    return nothing
end

function to_json(tables::Tables)::Vector{UInt8}
    io = IOBuffer()
    metrics = list_metrics(tables)
    traits = String[]
    tables.has_inference && push!(traits, "inference")
    tables.is_estimated && push!(traits, "estimated-tree")

    write(io, "{\"flameglass\":")
    write_json(io, FORMAT_VERSION)
    write_member(io, "metrics", metrics)
    write_member(io, "clock", tables.clock)
    write_member(io, "traits", traits)
    write_member(io, "warnings", tables.warnings)
    write_member(io, "strings", tables.strings.texts)
    write_member(io, "terms", tables.terms)
    write_member(io, "functions", tables.functions)
    write_member(io, "methods", tables.methods)
    write_member(io, "specializations", tables.specializations)
    write_member(io, "frames", tables.frames)
    write_member(io, "stacks", tables.stacks)
    write_member(io, "threads", tables.threads)
    write_member(io, "tasks", tables.tasks)
    write_member(io, "triggers", tables.triggers)
    write_samples(io, tables, metrics)
    write(io, "}\n")
    return take!(io)
end
