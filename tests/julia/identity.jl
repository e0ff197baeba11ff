# A specialization is a MethodInstance, whatever its types print as.

const LOOKALIKES = raw"""
module Lookalikes

struct Quiet; value::Int; end
struct Broken; value::Int; end
struct Unit{Name}; power::Rational{Int}; end
struct Units{Parts} end
struct Node{A,B} end
primitive type Bits 24 end

const shown = Ref(0)
Base.show(io::IO, ::Quiet) = (shown[] += 1; print(io, "quiet"))
Base.show(io::IO, ::Broken) = (shown[] += 1; error("cannot be shown"))
Base.show(io::IO, ::Type{<:Units}) = (shown[] += 1; print(io, "units"))

const m = Units{(Unit{:Meter}(1 // 1),)}()
bits(number) = Core.Intrinsics.trunc_int(Bits, UInt32(number))

const VALUES = Any[
    1, 0x01, Int32(1), Int8(1), Int128(1), 0x0001, 1.0, 1.0f0, true, '1', Symbol(1), 1 // 1,
    0.0, -0.0, NaN, -NaN, NaN32, (1,), (Int32(1),), (a = 1,), (b = 1,), 1 => 1, 1:1, 1:0, 2:1,
    Quiet(1), Quiet(2), Broken(1), Broken(2), bits(1), bits(2), m, typeof(m),
    Units{(Unit{:Second}(1 // 1),)}(), Units{(Unit{:Meter}(1 // 1), Unit{:Second}(-1 // 1))}(),
]
append!(VALUES, Quiet(number) for number in 3:100)

function namesakes()
    types = Any[]
    for _ in 1:2
        push!(types, Core.eval(Module(), :(struct Twin end; Twin)))
        replaced = Core.eval(@__MODULE__, :(module Replaced struct Twin end end))
        push!(types, Core.eval(replaced, :Twin))
    end
    VERSION < v"1.12" && return types
    for field in (:a, :b)
        push!(types, @eval (struct Redefined; $field::Int; end; Redefined))
    end
    return types
end

tower(leaf) = foldl((type, _) -> Node{type,Nothing}, 1:150; init = leaf)
towers() = Any[tower(Int), tower(Bool), Ref{<:tower(Int)}, Ref{<:tower(Bool)}]

const TYPES = [namesakes(); towers()]

by_value(x) = x
by_type(x) = x
invoked(x::Integer) = 1
invoked(x::Int) = invoke(invoked, Tuple{Integer}, x)
for type in (Int8, Int16, Int32)
    @eval looped(x::$type) = x
end
define_replaced(result) = @eval replaced(x::Int) = $result
call(f, x) = Base.invokelatest(f, x)

function work()
    foreach(value -> call(by_value, Val{value}()), VALUES)
    foreach(type -> call(by_type, Val{type}()), TYPES)
    foreach(x -> call(looped, x), Any[Int8(1), Int16(1), Int32(1)])
    call(invoked, 1)
    for result in 1:3
        define_replaced(result)
        @eval Base.invokelatest(replaced, 1)
        @eval for _ in 1:2; ccall(:jl_gc_safepoint, Cvoid, ()); end
        call(Base.inferencebarrier(x -> x + result), 1)
        call(@eval(Base.Experimental.@opaque (x::Int) -> x + 1), 1)
    end
end

end
"""

const RECORD_LOOKALIKES = raw"""
using Flameglass
include(ARGS[1])
recording = Flameglass.@inference Base.invokelatest(Lookalikes.work)
Flameglass.save(ARGS[2], recording)

instances = Base.IdSet{Any}()
pending = recording.root === nothing ? [] : copy(recording.root.children)
for node in pending
    push!(instances, node.mi_info.mi)
    append!(pending, node.children)
end
foreach(code -> push!(instances, code.def), recording.instances)
counts = IdDict{Any,Int}()
foreach(instance -> counts[instance.def] = get(counts, instance.def, 0) + 1, instances)
println(Lookalikes.shown[], " ", length(Lookalikes.VALUES), " ", length(Lookalikes.TYPES))
for (method, count) in counts
    println(method isa Method ? method.name : "top-level scope", " ", count)
end
"""

"Record in a new process. Return the file, and what Julia counted there."
function record_lookalikes()
    source = joinpath(SCRATCH, "lookalikes.jl")
    write(source, LOOKALIKES)
    path = tempname(SCRATCH) * ".flameglass"
    command = `$(Base.julia_cmd()) --startup-file=no -e $RECORD_LOOKALIKES $source $path`
    lines = readlines(addenv(command, "JULIA_LOAD_PATH" => join(LOAD_PATH, ':')))
    return path, parse.(Int, split(lines[1])), lines[2:end]
end

const lookalikes, (n_shown, n_values, n_types), julia_counts = record_lookalikes()

specializations(path, options...) =
    cli("specializations", path, "--raw", "-n", "0", options...)["rows"]

function signatures_of(name)
    rows = top(lookalikes, "--raw", "--group", "specialization")
    return [row["name"] for row in rows if startswith(row["name"], name * "(")]
end

case("each method has as many specializations as Julia counts") do
    ours = ["$(row["name"]) $(row["specializations"])" for row in specializations(lookalikes)]
    # Julia 1.12 leaves top-level expressions out of its list.
    unlisted = VERSION < v"1.12" ? ["ROOT 1"] : ["ROOT 1", "top-level scope 3"]
    @test sort(ours) == sort([julia_counts; unlisted])
    @test "by_value $n_values" in ours
    @test "by_type $n_types" in ours
    @test count(==("looped 1"), ours) == count(==("replaced 1"), ours) == 3
    @test count(==("invoked 1"), ours) == 2
end

case("different types have different names, without their `show`") do
    @test n_shown == 0
    for (name, expected) in ["by_value" => n_values, "by_type" => n_types]
        signatures = signatures_of(name)
        @test length(unique(signatures)) == expected
        @test !any(contains(r" #\d+$"), signatures)
    end
    home = "Main.Lookalikes"
    for text in ("$home.m", "typeof($home.m)", "$home.Units{($home.Unit{:Second}(1//1),)}()")
        @test "by_value(::Val{$text})" in signatures_of("by_value")
    end
    @test "by_type(::Val{$home.Replaced#2.Twin})" in signatures_of("by_type")
end

case("two processes that run the same code compare as equal") do
    base, = record_lookalikes()
    for group in ("line", "specialization", "method", "function", "module")
        rows = top(lookalikes, "--raw", "--group", group, "--base", base)
        @test length(rows) == length(top(lookalikes, "--raw", "--group", group))
        @test all(row -> row["delta_count"] == row["delta_specializations"] == 0, rows)
    end
    rows = specializations(lookalikes, "--base", base)
    @test length(rows) == length(specializations(lookalikes))
    @test all(row -> row["delta_count"] == row["delta_specializations"] == 0, rows)
end

"Print a term as the viewer does."
function term_text(terms, row)
    open, separator, close = [("", "", ""), ("{", ", ", "}"), ("(", ", ", ")"),
                              ("(::", ", ::", ")")][terms.kind[row+1]+1]
    children = [term_text(terms, child) for child in terms.children[row+1]]
    return terms.strings.texts[terms.head[row+1]+1] * open * join(children, separator) * close
end

# Julia has no way to add a kind of type, so a copy of the printer is made to forget one.
module Forgetful
include(joinpath(dirname(pathof(Main.Flameglass)), "terms.jl"))
@eval Terms is_value(::Union) = true
end

case("a kind of type that the printer does not know is written from its fields") do
    terms = Forgetful.TermTable(Forgetful.StringTable())
    text(type) = term_text(terms, Forgetful.signature_term!(terms, :sin, Tuple{typeof(sin),type}))
    @test text(Union{Int8,Int16}) == "sin(::Union(Int16, Int8))"
    @test text(Ref{Union{Int8,Int32}}) == "sin(::Ref{Union(Int32, Int8)})"
    @test text(Ref{Union{Nothing,Ref{T}}} where {T}) == "sin(::Ref{Union(Nothing, Ref{T})} where T)"
end
