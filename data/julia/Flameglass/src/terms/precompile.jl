# Takes every path while the package is precompiled, so that a first save compiles nothing.

function precompile_workload()::Nothing
    huge = Int
    for _ in 1:MAX_HEIGHT
        huge = Vector{huge}
    end
    examples = Any[
        Union{}, Vector{Int}, Vector{<:Real}, Ref{>:Int}, Dict{Int}, StridedVector{Float64},
        Union{Nothing,Vector{Int},Matrix{Int}}, Union{Nothing,Int}, Base.Fix1{typeof(+)},
        Union{T,Vector{T}} where {Int<:T<:Real}, Ref{Pair{T,T}} where {T>:Int},
        NTuple{4,Int}, Tuple{Bool,Int,Int,Int,Int}, NTuple{N,Int} where {N}, Tuple{Vararg{Int}},
        typeof((a = 1,)), Val{(:a, 1, true)}, Val{(1,)}, Val{nothing}, Val{(a = 1 => 2:3,)},
        Val{Base.Libc.RawFD(0)}, Val{Base.MPFR.MPFRRoundUp}, Val{RoundUp}, Val{Val(1 // 2)},
        Val{sin},
        Union{Nothing,huge}, Pair{huge},
    ]
    terms = TermTable(StringTable())
    for example in examples
        signature_term!(terms, :example, Tuple{typeof(sin),Type{example}})
        signature_term!(terms, :example, Tuple{Type{example},Vector{T}} where {T})
    end
    signature_term!(terms, :example, Tuple{Base.Fix1{typeof(+),Int}})
    return nothing
end

if ccall(:jl_generating_output, Cint, ()) == 1
    precompile_workload()
    # Julia keeps no code for dynamic calls into Base, unless asked to.
    precompile(push!, (Vector{TypeVar}, TypeVar))
    for type in Base.uniontypes(Union{Literal,Base.BitSigned})
        precompile(written, (typeof(show), type))
    end
end
