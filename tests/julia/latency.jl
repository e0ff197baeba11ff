# The account of the whole wait. A sleep gives a part a time that it cannot fall below.

const SECOND = 10^9

module Twice
@generated slow(x) = (Libc.systemsleep(0.5); :x)
const SLOW_LINE = @__LINE__() - 1
a(x) = slow(x)
b(x) = x + 1
inner() = (a(1); b(1); Base.inferencebarrier(b)(1))
work() = inner()
end

const twice_path = saved(Flameglass.@inference Twice.work())

case("a callee that is inferred statically and dispatched to later makes nothing count twice") do
    phases = check_wait(twice_path)
    @test phases["inference"] >= SECOND ÷ 2
    @test named(top(twice_path), "b(::Int64)")["count"] == 1
    @test callers_of(read_stacks(twice_path)[2], "b") == ["inner", "work", "ROOT"]
end

case("a generator has its own time, under the name and the line of its method") do
    rows = top(twice_path, "--metric", "inference", "--group", "method")
    generator = named(rows, "@generated slow")
    @test (generator["file"], generator["line"]) == (@__FILE__, Twice.SLOW_LINE)
    @test generator["self"] > 0.9 * SECOND / 2 > named(rows, "a")["self"]
    @test named(rows, "slow")["total"] >= generator["total"]
    @test !any(row -> startswith(row["name"], "#s") || row["file"] == "none", rows)
    @test cli("top", twice_path, "--focus", "@flag=generator")["total"] >= generator["self"]
end

entered_helper(size) = size + 1
@generated entered(x) = (Libc.systemsleep(0.2); Base.invokelatest(entered_helper, sizeof(x)))
const entered_path = saved(Flameglass.@inference entered(0x01))

case("the generator of an entrance, and the code generated for it, are below that entrance") do
    phases = check_wait(entered_path)
    @test first.(read_triggers(entered_path)) == ["entered"]
    @test named(top(entered_path, "--group", "method"), "@generated entered")["self"] > SECOND ÷ 6
    @test "@generated entered" in callers_of(read_stacks(entered_path)[2], "entered_helper")
    # The timer ran on while that code was generated.
    inside = cli("top", entered_path, "--metric", "codegen", "--focus", "@flag=generator")["total"]
    @test 0 < inside <= cli("top", entered_path)["total"] - phases["inference"]
end

asked_helper(size) = size + 1
@generated asked(x) = (Libc.systemsleep(0.2); Base.invokelatest(asked_helper, sizeof(x)))
asks(x) = asked(x)
const asked_path = saved(Flameglass.@inference Core.Compiler.return_type(
    Base.inferencebarrier(asks), Tuple{Float16}))

case("inference that the runtime did not ask for counts once") do
    @test check_wait(asked_path)["inference"] >= SECOND ÷ 5
    @test "asks" in callers_of(read_stacks(asked_path)[2], "asked_helper")
end

macro uninferred(x)
    return esc(x)
end
const macro_path = saved(Flameglass.@latency @uninferred 1)

case("code that is generated without inference has its method, and is no inference") do
    check_wait(macro_path)
    row = named(top(macro_path, "--metric", "codegen", "--group", "method"), "@uninferred")
    @test row["file"] == @__FILE__() && row["self"] > 0 && row["count"] == 0
    @test isempty(top(macro_path))
end

module OldWorld
callee(x) = 1
caller(x) = callee(x) + sizeof(x)
@generated early(x) = caller(x)
callee(::Type) = 2
end

case("what a generator has inferred for its old world is not stale") do
    stacks = read_stacks(saved(Flameglass.@inference @eval OldWorld.early(1)))[2]
    @test !isempty(calls_of(stacks, "caller"))
    @test !any(stack -> has_flag(stack, STALE), stacks)
end

const PACKAGES = mktempdir(SCRATCH)

function write_package(name, id, body, dependencies="")
    mkpath(joinpath(PACKAGES, name, "src"))
    write(joinpath(PACKAGES, name, "Project.toml"),
          "name = \"$name\"\nuuid = \"$(Base.UUID(id))\"\n[deps]\n$dependencies")
    write(joinpath(PACKAGES, name, "src", "$name.jl"), "module $name\n$body\nend")
end

write_package("Inner", 1, """
    const kept = Ref{IO}()
    __init__() = (Libc.systemsleep(0.3); kept[] = stdout; print("Inner says 12"))""")
write_package("Outer", 2, """
    using Inner
    __init__() = redirect_stdout(() -> println("unwanted"), devnull)
    macro two() 2 end
    work(n) = (Libc.systemsleep(0.2); println(Inner.kept[], " and ", n))""",
    "Inner = \"$(Base.UUID(1))\"")

"Record in a new process, as packages load only once. Return the file and what was printed."
function record_loading(statements)
    path = tempname(SCRATCH) * ".flameglass"
    script = """
        using Flameglass
        before = stdout
        recording = Flameglass.@latency begin $statements end
        stdout === before && Base.TIMING_IMPORTS[] == 0 || error("the session is not as it was")
        Flameglass.save(ARGS[1], recording)"""
    environment = ("JULIA_LOAD_PATH" => join([PACKAGES; LOAD_PATH], ':'),
                   "JULIA_DEPOT_PATH" => join([joinpath(PACKAGES, "depot"); DEPOT_PATH], ':'))
    return path, read(addenv(`$(Base.julia_cmd()) -e $script $path`, environment...), String)
end

case("precompilation is pointed out, and is part of loading") do
    path, _ = record_loading("using Outer")
    @test warns(path, "precompiled Inner and Outer")
    @test named(top(path, "--metric", "load"), "precompilation")["self"] >
          check_wait(path)["load"] ÷ 2
end

case("loading and __init__ are listed by package, and what they print is kept") do
    path, printed = record_loading("@eval using Outer; Outer.work(Outer.@two)")
    @test printed == "Inner says 12 and 2\n"
    @test !warns(path, "precompiled")
    phases, packages = check_wait(path), info(path)["wait"]["packages"]
    @test Set(package["name"] for package in packages) == Set(["Inner", "Outer"])
    @test phases["init"] >= named(packages, "Inner")["init"] > 0.29 * SECOND
    @test sum(package -> package["load"], packages) == phases["load"] > 0
    @test phases["run"] >= SECOND ÷ 5
    @test named(top(path, "--metric", "init"), "Inner.__init__")["line"] == 3
    @test cli("info", path)["default_metric"] == "inference"
end

case("a slow library is blamed on the statement that loaded it") do
    script = joinpath(mktempdir(SCRATCH), "script.jl")
    write(script, "\n\nusing Outer\n")
    path, _ = record_loading("include($(repr(script)))")
    libraries = "--not-mine", "@module=Outer", "--not-mine", "@module=Inner"
    finding = only(filter(row -> row["kind"] == "load", cli("findings", path, libraries...)["rows"]))
    @test (finding["file"], finding["line"]) == (script, 3)
end

write_package("Quiet", 3, "const ready = Ref(false)\n__init__() = ready[] = true")

case("a recording holds none of its own work") do
    record_loading("using Quiet")
    path, _ = record_loading("using Quiet")
    @test filter(!=("Quiet"), [row["module"] for row in top(path, "--metric", "codegen")]) == []
end

case("a package that is loaded by its id counts too") do
    path, _ = record_loading("Base.require(Base.PkgId(Base.UUID(1), \"Inner\"))")
    @test check_wait(path)["init"] > 0.29 * SECOND
end

case("a busy machine is pointed out") do
    warnings(cpu) = (tables = Flameglass.Tables();
                     Flameglass.warn_of_busy_machine!(
                         tables, Flameglass.Counters(5SECOND, cpu, 4SECOND, 0, 0), Flameglass.Call[]);
                     tables.warnings)
    @test contains(only(warnings(2SECOND)), "machine was busy")
    @test isempty(warnings(4SECOND))
end
