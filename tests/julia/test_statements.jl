# Writes precompile statements for a small package, and loads the package with them.

include("support.jl")

const PACKAGES = mkpath(joinpath(SCRATCH, "packages"))
const UUIDS = Dict(name => "0f1a3e9c-0000-4000-8000-00000000000$index"
                   for (index, name) in enumerate(["Rulers", "Scales", "Metals", "Guest"]))

function make_package(name, body, dependencies...)
    folder = dirname(mkpath(joinpath(PACKAGES, name, "src")))
    write(joinpath(folder, "Project.toml"),
          "name = \"$name\"\nuuid = \"$(UUIDS[name])\"\n[deps]\n",
          ("$other = \"$(UUIDS[other])\"\n" for other in dependencies)...)
    write(joinpath(folder, "src", "$name.jl"), "module $name\n$body\nend\n")
end

make_package("Metals", "struct Brass end")
make_package("Guest", "struct Visitor end")
make_package("Scales", "import Metals\nbrass() = Metals.Brass()", "Metals")
make_package("Rulers", """
    using Scales: brass
    module Marks
    struct Mark{Name}
        power::Rational{Int}
        Mark{Name}(power) where {Name} = new{Name}(2power)
    end
    Base.show(io::IO, ::Mark) = print(io, "1")
    end
    struct Ruler{P} end
    struct Vector{T} end
    struct var"odd\\" name" end
    @enum Side left right
    primitive type Triple 24 end
    @noinline measure(x) = Base.inferencebarrier(1)
    @noinline vague(x) = Base.inferencebarrier(2)
    adder(n) = x -> x + n
    include("precompiles.jl")
    """, "Scales")
const STATEMENTS = joinpath(PACKAGES, "Rulers", "src", "precompiles.jl")
write(STATEMENTS, "")

push!(LOAD_PATH, PACKAGES)
using Rulers: Rulers, Ruler
using Guest: Visitor

const RULER_VALUES = """Any[
    Ruler{(Rulers.Marks.Mark{:inch}(1 // 3), :end, Symbol("a b"), (1,), ())}(),
    Ruler{(-0.0, NaN, 1.5f0, Int8(-3), 'é', 0x01, true, nothing, missing, Rulers.right, sin)}(),
    Ruler{Union{Int,Nothing,Union{}}}(), Ruler{Union{}}(), Ruler{Tuple{}}(), Ruler{Tuple}(),
    Ruler{Tuple{Int,Vararg{String}}}(), Ruler{NTuple{N,Int} where N}(), Ruler{Array{<:Real}}(),
    Ruler{Pair{T,S} where {Int<:T<:Real,S<:AbstractVector{T}}}(), Ruler{Ruler}(),
    Ruler{Pair{Int64,Core.Int64} where Int64}(), Rulers.Vector{Vector{Int}}(),
    getfield(Rulers, Symbol("odd\\" name"))(), Rulers.brass(), Ruler{Rulers.adder(1)}(),
    (a=1, b=:c), +, Int]
"""
const ruler_values = include_string(Main, RULER_VALUES)
struct Local end

statement_lines(path) = filter(startswith("    precompile("), readlines(path))
statement_types(path) = Any[Core.eval(Rulers, Meta.parse(line).args[2])
                            for line in statement_lines(path)]
left_out(summary) = Dict(row.reason => row.count for row in summary.left_out)

const rulers = Flameglass.@latency for value in ruler_values
    Base.invokelatest(Rulers.measure, value)
end

"Return how many instances of `measure` a fresh process has to infer."
function inferred_afresh()
    script = """
        push!(LOAD_PATH, $(repr(PACKAGES)))
        using Rulers: Rulers, Ruler
        count_instances() = length(collect(Base.specializations(only(methods(Rulers.measure)))))
        before = count_instances()
        for value in $RULER_VALUES
            Base.invokelatest(Rulers.measure, value)
        end
        print(count_instances() - before)
        """
    return parse(Int, read(`$(Base.julia_cmd()) -e $script`, String))
end

case("each precompile statement evaluates to the very signature") do
    summary = Flameglass.write_precompiles(STATEMENTS, rulers; mod=Rulers, min_time=0)
    types = statement_types(STATEMENTS)
    @test summary.statements == length(types)
    instances = collect(Base.specializations(only(methods(Rulers.measure))))
    @test length(instances) == length(ruler_values)
    for instance in instances
        @test any(type -> type === instance.specTypes, types)
    end
    @test all(precompile, types)
    @test summary.covered + sum(row -> row.time, summary.left_out; init=0.0) ≈ summary.total
    @test summary.total ≈ rulers.counters.compile / 1e9 rtol = 0.05
end

case("a package precompiles the statements, and skips those that have gone stale") do
    text = read(STATEMENTS, String)
    stale = "    precompile(Tuple{var\"#9#99\", Base.Missed})\n    precompile(Tuple{Ruler{1, 2}})\n"
    write(STATEMENTS, replace(text, "quote\n" => "quote\n" * stale))
    @test inferred_afresh() == 0

    again = Flameglass.write_precompiles(STATEMENTS, rulers; mod=Rulers, min_time=Inf)
    @test (again.kept, again.dropped) == (again.statements, 2)
    @test read(STATEMENTS, String) == text

    write(STATEMENTS, "")
    @test inferred_afresh() == length(ruler_values)
end

const nested_ruler = foldl((inner, _) -> Ruler{inner}, 1:200; init=Int)
const unwritable = Any[Local(), Visitor(), nested_ruler(),
                       Ruler{Core.Intrinsics.trunc_int(Rulers.Triple, 1)}()]
script_entry() = Rulers.measure(0x0102)
const refused = Flameglass.@latency begin
    for value in unwritable
        Base.invokelatest(Rulers.measure, value)
    end
    script_entry()
end
const abstract_call = Flameglass.@latency Base.return_types(Rulers.vague, (Real,))

case("what gets no precompile statement is counted, with the reason") do
    path = tempname(SCRATCH)
    summary = Flameglass.write_precompiles(path, refused; mod=Rulers, min_time=0)
    counts = left_out(summary)
    @test counts[:in_script] >= 2
    @test counts[:not_a_dependency] == counts[:too_large] == counts[:not_expressible] == 1
    # The callee of the script's function stands in for it.
    @test filter(contains("measure"), statement_lines(path)) ==
          ["    precompile(Tuple{typeof(measure), UInt16})"]
    @test contains(repr("text/plain", summary), r"\n +1 +\S+ s  .*not a dependency")

    summary = Flameglass.write_precompiles(path, abstract_call; mod=Rulers, min_time=0)
    @test left_out(summary)[:not_compilable] >= 1
    @test !any(contains("(vague), Real"), statement_lines(path))

    summary = Flameglass.write_precompiles(tempname(SCRATCH), rulers; mod=Rulers, min_time=60)
    @test summary.statements == 0 && left_out(summary)[:too_cheap] >= length(ruler_values)
end

case("write_precompiles replaces no code of the user's, and needs inference") do
    path = tempname(SCRATCH)
    write(path, "work()\n")
    @test_throws "not replaced" Flameglass.write_precompiles(path, rulers; mod=Rulers)
    @test read(path, String) == "work()\n"
    @test_throws "no inference" Flameglass.write_precompiles(path * "2", []; mod=Rulers)
    @test_throws "min_time" Flameglass.write_precompiles(path, rulers; mod=Rulers, min_time=-1)
    @test !ispath(path * "2")
end

finish()
