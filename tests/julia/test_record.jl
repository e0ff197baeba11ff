# Runs scripts through `flameglass-cli record`.

include("support.jl")

const JULIA = joinpath(Sys.BINDIR, "julia")

"Return a command that records `source` as job.jl in a new folder."
function record_command(source, options...; output="out.flameglass")
    folder = mktempdir(SCRATCH; prefix="a b ")
    write(joinpath(folder, "job.jl"), source)
    return Cmd(`$CLI record job.jl -o $output --julia $JULIA $options`; dir=folder, ignorestatus=true)
end

function outcome(command; input="")
    output, errors = IOBuffer(), IOBuffer()
    process = run(pipeline(command; stdin=IOBuffer(input), stdout=output, stderr=errors))
    return (; status=process.exitcode, output=String(take!(output)), errors=String(take!(errors)),
            path=joinpath(command.dir, "out.flameglass"), files=readdir(command.dir))
end

record(arguments...; options...) = outcome(record_command(arguments...; options...))
method_names(path, options...) = [row["name"] for row in top(path, "--group", "method", options...)]

read_wait(path) = parse_json(read(path, String))["wait"]

const WORK = "@noinline work(x) = [x]\nwork(1)\n"

case("an empty script gives an empty recording") do
    done = record("")
    @test done.status == 0
    @test done.output == ""
    @test method_names(done.path, "--raw", "--metric", "time") == ["ROOT"]
    @test read_wait(done.path)["compile"] == 0
    @test done.files == ["job.jl", "out.flameglass"]
end

case("the script sees what it would see under julia") do
    command = record_command("""
        println((ARGS, PROGRAM_FILE, @__FILE__, pwd(), LOAD_PATH, Base.active_project(), readline()))
        println(names(Main; all=true, imported=true), filter(startswith("FLAMEGLASS"), keys(ENV)))
        println(sort([id.name for id in keys(Base.loaded_modules) if id.name != "Flameglass"]))
        """, "--project", ".", "--", "-o", "a b", "--help")
    plain = Cmd(`$JULIA --project=. job.jl -o "a b" --help`; dir=command.dir)
    done = outcome(command; input="typed\n")
    @test done.status == 0
    @test done.output == outcome(plain; input="typed\n").output
    @test occursin(r"inference \d.*running \d.*Saved in out.flameglass\n$", done.errors)
end

case("a script that throws or exits leaves its recording") do
    done = record(WORK * "error(\"no data\")")
    @test done.status == 1
    @test startswith(done.errors, "ERROR: LoadError: no data")
    @test occursin("job.jl:3", done.errors) && !occursin("script.jl", done.errors)
    @test warns(done.path, "threw ErrorException")
    @test "work" in method_names(done.path)

    for status in (0, 3)
        done = record(WORK * "exit($status)")
        @test done.status == min(status, 1)
        @test warns(done.path, "exited with status") == (status != 0)
        @test "work" in method_names(done.path)
    end
end

VERSION >= v"1.11" && case("@main is run and recorded") do
    done = record("(@main)(arguments) = (print(arguments[1]); 0)", "--", "word")
    @test (done.status, done.output) == (0, "word")
    @test "main" in method_names(done.path)
end

case("an interrupt leaves a recording, even of a loop that cannot be interrupted") do
    for rest in ("sleep(1000)", "while true end")
        command = record_command(WORK * "println(); flush(stdout)\n" * rest)
        process = open(pipeline(command; stderr=IOBuffer()))
        readline(process)
        kill(process, Base.SIGINT)
        wait(process)
        path = joinpath(command.dir, "out.flameglass")
        @test process.exitcode == 1
        @test warns(path, "interrupted")
        @test "work" in method_names(path)
    end
end

case("--profile samples the script, and neither the compiler nor the loader") do
    done = record("""
        using TOML
        TOML.print(devnull, Dict("a" => [1.0]))
        @noinline spin(seconds) = (stop = time() + seconds; while time() < stop end)
        spin(1)
        """, "--profile")
    names = method_names(done.path, "--raw", "--metric", "samples")
    @test "spin" in names
    others = r"typeinf|type_infer|llvm::|require_search|_script$|exec_options"
    @test filter(contains(others), names) == []
    wait = read_wait(done.path)
    threads = cli("info", done.path, "--metric", "sampled-time")["threads"]
    @test maximum(thread -> thread["total"], threads) < wait["wall"]
end

case("the suffix picks the format") do
    done = record(WORK; output="out.folded")
    @test occursin("work(::Int64)", read(joinpath(dirname(done.path), "out.folded"), String))
end

case("what would spoil the result is reported before the script runs") do
    old = joinpath(mktempdir(SCRATCH), "julia")
    write(old, "#!/bin/sh\nprintf 1.6.7 >\"\$FLAMEGLASS_RECORD/too-old\"; exit 1\n")
    chmod(old, 0o755)
    source = "print(\"ran\")"
    linked, missing_script = record_command(source), record_command(source)
    symlink("job.jl", joinpath(linked.dir, "out.flameglass"))
    rm(joinpath(missing_script.dir, "job.jl"))
    for (command, status, words) in [
        (record_command(source; output="no/out.flameglass"), 1, "Cannot write"),
        (record_command(source; output="out.txt"), 2, "suffix"),
        (record_command(source; output="-"), 2, "Standard output"),
        (record_command(source, "word"), 2, "after --"),
        (record_command(source, "--project", "absent"), 1, "absent: No such"),
        (record_command(source, "--julia", "./absent"), 1, "Cannot find"),
        (record_command(source, "--julia", "true"), 1, "could not load"),
        (record_command(source, "--julia", old), 1, "is Julia 1.6.7"),
        (linked, 2, "would replace"),
        (missing_script, 1, "job.jl: No such"),
    ]
        before, done = readdir(command.dir), outcome(command)
        @test (done.status, done.output, done.files) == (status, "", before)
        @test occursin(words, done.errors)
    end
end

finish()
