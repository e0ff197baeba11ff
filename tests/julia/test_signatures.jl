# Compares the names that the viewer prints for signatures with Julia's own.
module TestSignatures

using Test
import Flameglass

include("test_signatures_workload.jl")

function julia_name(name::Symbol, @nospecialize(types))
    buffer = IOBuffer()
    Base.show_tuple_as_call(buffer, name, types)
    return String(take!(buffer))
end

function viewer_names(path)
    cli = ENV["FLAMEGLASS_CLI"]
    json = read(`$cli top $path --raw --group specialization -n 0 --json`, String)
    # A repeated group would overflow the matcher's stack on long names.
    texts = eachmatch(r"\"name\": ?\"(.*?)(?<!\\)\"", json)
    return Set(unescape_string(text[1]) for text in texts)
end

"What the viewer prints for one signature, which no method needs to have."
function viewer_name(@nospecialize(types))
    terms = Flameglass.TermTable(Flameglass.StringTable())
    name = Flameglass.intern!(terms.strings, "f")
    row = Flameglass.signature_term!(terms, :f, types)
    list(items) = "[" * join(items, ",") * "]"
    strings = list('"' * escape_string(text) * '"' for text in terms.strings.texts)
    return mktemp() do path, io
        write(io, """
            {"flameglass":1, "metrics":[{"name":"time", "unit":"nanoseconds"}], "strings":$strings,
             "terms":{"kind":$(list(terms.kind)), "head":$(list(terms.head)),
                      "children":$(list(map(list, terms.children)))},
             "functions":{"name":[$name]}, "methods":{"function":[0]},
             "specializations":{"method":[0], "term":[$row], "has_signature":[1]},
             "frames":{"specialization":[0]}, "stacks":{"parent":[-1], "frame":[0]},
             "samples":{"stack":[0], "weights":[[1]]}}""")
        close(io)
        only(viewer_names(path))
    end
end

function inferred_instances(recording)
    recording.root === nothing && return unique(ci.def for ci in recording.instances)
    instances, pending = Set{Core.MethodInstance}(), copy(recording.root.children)
    while !isempty(pending)
        node = pop!(pending)
        push!(instances, node.mi_info.mi)
        append!(pending, node.children)
    end
    return collect(instances)
end

call_with(@nospecialize(type)) = Tuple{typeof(sin),type}

struct Node{A,B} end

function nest(wrap, levels)
    type = Int
    for _ in 1:levels
        type = Core.apply_type(wrap, type)
    end
    return type
end

const ARGUMENTS = Any[
    # Names
    Int, Dict, Tuple, Type, UnionAll, Type{Union{}}, Base.OneTo{Int}, Shop.Season, typeof(+),
    typeof(Base.:(==)), typeof(Base.tail), typeof(Shop.total), typeof(x -> x),
    # Aliases
    Vector{Matrix{ComplexF64}}, Array{Int,3}, BitVector, Vector, AbstractVector{<:Real},
    Shop.Shelf{Int}, Shop.Shelf, Shop.Counts, Shop.Hidden{Int}, Vector{Vector{T}} where {T},
    # Unions
    Union{String,Nothing,Int}, Shop.Maybe{Shop.Season}, VecOrMat{Int}, AbstractVecOrMat,
    Union{Missing,VecOrMat{Int}}, StridedVector{Float64}, Union{T,Vector{T}} where {T},
    StridedVecOrMat{T} where {T<:Union{Float32,Float64,ComplexF32,ComplexF64}},
    # Tuples
    Tuple{}, NTuple{3,Int}, NTuple{4,Int}, Tuple{Bool,Int,Int,Int,Int}, Tuple{Int,Vararg{Any}},
    NTuple{N,Int} where {N}, NTuple{5,T} where {T}, Tuple{Int,Vararg{Bool,N}} where {N},
    Val{Tuple{1,1,1,1}}, NamedTuple{(:a, Symbol("b c")),Tuple{Any,Int}}, NamedTuple{(:a,)},
    typeof((;)), typeof(pairs((a = 1,))),
    # Variables
    Dict{Int}, Dict{K,Int} where {K}, Dict{<:Real,<:Real}, Ref{>:Int}, Pair{T,T} where {T},
    Ref{T} where {Int<:T<:Real}, Ref{T} where {T<:Vector{<:Real}}, Pair{A,B} where {B,A},
    Pair{A,B} where {A,B<:A}, Shop.Discount{1,<:Real}, Shop.Discount{1,<:Integer},
    Pair{T,Pair{T,<:T}} where {T},
    # Values
    Val{:a}, Val{Symbol("a b")}, Val{true}, Val{-1}, Val{0x01}, Val{1.5}, Val{'a'}, Val{nothing},
    Val{()}, Val{(1,)}, Val{(:a, (true, 2))}, Val{Shop.winter}, Val{sin}, Val{1 => 2},
]

const SIGNATURES = Any[
    Tuple, Tuple{typeof(time)}, Tuple{typeof(+),Int,Vararg{Int}}, Tuple{Base.Callable,Int},
    Tuple{typeof(x -> x),Int}, Tuple{typeof(Shop.Discount{1}(0.5)),Int},
    Tuple{Type{Dict}}, Tuple{Type{Vector{Int}},Int}, Tuple{Type{Dict{Int}}}, Tuple{Type{<:Real}},
    Tuple{Type{T},T} where {T<:Real}, Tuple{Type{Vector{T}},S} where {T,S<:T},
    Tuple{typeof(Core.kwcall),typeof((start = 1,)),typeof(Shop.total),Shop.Counts},
]

@testset "signatures" begin
    @testset "tricky cases" begin
        for types in [map(call_with, ARGUMENTS); SIGNATURES]
            @test viewer_name(types) == julia_name(:f, types)
        end
    end

    @testset "values that `show` would print otherwise" begin
        for (value, text) in Any[
            Int32(1) => "Int32(1)", Int8(-1) => "Int8(-1)", -NaN => "Float64(0xfff8000000000000)",
            Int8(1) // Int8(2) => "Rational{Int8}(Int8(1), Int8(2))", 1 // 2 => "1//2",
            (a = 1:3,) => "(a = 1:3,)", ((1 => 2) => 3) => "(1 => 2) => 3", RoundUp => "RoundUp",
            reinterpret(Shop.Season, Int32(7)) => "$(Shop.Season)(0x00000007)",
            Val(1) => "Val{1}()",
        ]
            @test viewer_name(call_with(Val{value})) == "sin(::Val{$text})"
        end
    end

    @testset "deep nesting" begin
        name = viewer_name(call_with(nest(Vector, 5000)))
        @test name == "sin(::" * "Vector{"^5000 * "$Int" * "}"^5000 * ")"
    end

    @testset "exponential sharing" begin
        name = viewer_name(call_with(nest(Node{T,T} where {T}, 200)))
        @test startswith(name, "sin(::$Node{$Node{")
        @test occursin("{…}", name)
    end

    @testset "a recording" begin
        recording = Flameglass.@inference Base.invokelatest(Shop.work)
        names = mktempdir() do folder
            viewer_names(Flameglass.save(joinpath(folder, "shop.flameglass"), recording))
        end
        expected = Set(julia_name(instance.def.name, instance.specTypes)
                       for instance in inferred_instances(recording) if instance.def isa Method)
        misses = setdiff(expected, names)
        println("$(length(misses)) of $(length(expected)) signatures differ")
        foreach(println, Iterators.take(misses, 10))
        @test length(expected) > 500
        @test length(misses) <= 0.02 * length(expected)
    end
end

end
