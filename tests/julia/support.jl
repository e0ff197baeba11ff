# What the tests of the package share: TAP output, and reading what was saved.

using Test

const CLI = ENV["FLAMEGLASS_CLI"]
const SCRATCH = mktempdir()

push!(LOAD_PATH, readchomp(`$CLI julia-path`))
using Flameglass

const outcomes = Bool[]

"Run one case and print its line of TAP. Failures are explained on standard error."
function case(body, name)
    passed = redirect_stdout(stderr) do
        try
            @testset "$name" begin
                Base.invokelatest(body)
            end
            true
        catch exception
            exception isa Test.TestSetException || rethrow()
            false
        end
    end
    push!(outcomes, passed)
    println(passed ? "ok" : "not ok", " $(length(outcomes)) $name")
end

function finish()
    println("1..$(length(outcomes))")
    exit(all(outcomes) ? 0 : 1)
end

const JSON_TOKEN = r"\"(?:[^\"\\]++|\\.)*+\"|[][{}]|[^][{},:\s]+"

function parse_json(text)
    open = Any[Any[]]
    for token in (found.match for found in eachmatch(JSON_TOKEN, text))
        if token in ("[", "{")
            push!(open, Any[])
            continue
        end
        value = token == "]" ? pop!(open) :
                token == "}" ? Dict{String,Any}(Iterators.partition(pop!(open), 2)) :
                token[1] == '"' ? unescape_string(chop(token; head=1)) :
                token == "null" ? nothing :
                token in ("true", "false") ? token == "true" :
                something(tryparse(Int, token), parse(Float64, token))
        push!(open[end], value)
    end
    return only(only(open))
end

saved(recordings...) = Flameglass.save(tempname(SCRATCH) * ".flameglass", recordings...)

function cli(arguments...)
    errors = IOBuffer()
    output = read(pipeline(ignorestatus(`$CLI $arguments --json`); stderr=errors), String)
    isempty(output) && error(String(take!(errors)))
    return parse_json(output)
end

info(path) = cli("info", path, "--raw")
totals(path) = Dict(metric["name"] => metric["total"] for metric in info(path)["metrics"])
top(path, options...) = cli("top", path, "-n", "0", options...)["rows"]
named(rows, name) = only(row for row in rows if row["name"] == name)
warns(path, words) = any(contains(words), info(path)["warnings"])

"The stacks of a file, with what they refer to, for facts that no report has."
function read_stacks(path)
    file = parse_json(read(path, String))
    cell(table, column, row) = file[table][column][row+1]
    text(table, column, row) = file["strings"][cell(table, column, row)+1]
    stacks = Any[]
    for (parent, frame) in zip(file["stacks"]["parent"], file["stacks"]["frame"])
        method = cell("specializations", "method", cell("frames", "specialization", frame))
        push!(stacks, (;
            method, parent=parent < 0 ? nothing : parent + 1,
            name=text("functions", "name", cell("methods", "function", method)),
            arguments=text("methods", "arguments", method),
            is_call=cell("stacks", "calls", length(stacks)) == 1,
            line=cell("frames", "line", frame), flags=cell("frames", "flags", frame),
            constants=text("frames", "constants", frame)))
    end
    return file, stacks
end

calls_of(stacks, name) = [stack for stack in stacks if stack.is_call && stack.name == name]

"Return the names of all that is above the first call of `name`, its parent's first."
function callers_of(stacks, name)
    names, stack = String[], first(calls_of(stacks, name))
    while stack.parent !== nothing
        stack = stacks[stack.parent]
        push!(names, stack.name)
    end
    return names
end

has_flag(stack, flag) = stack.flags & flag != 0

"Return a name for each entrance, with the names and lines of its callers, innermost first."
function read_triggers(path)
    file, stacks = read_stacks(path)
    return map(file["triggers"]["call"], file["triggers"]["caller"]) do call, caller
        chain, index = [], caller < 0 ? nothing : caller + 1
        while index !== nothing
            push!(chain, (stacks[index].name, stacks[index].line))
            index = stacks[index].parent
        end
        stacks[call+1].name => chain
    end
end
