# Takes every path while the package is precompiled, so that a first save compiles nothing.

function add_samples()::Nothing
    huge = Int
    for _ in 1:MAX_HEIGHT
        huge = Ref{huge}
    end
    samples = Any[
        Union{}, Vector{Int}, Vector{<:Real}, Ref{>:Int}, Dict{Int}, StridedVector{Float64},
        Union{Nothing,Vector{Int},Matrix{Int}}, Union{Nothing,Int}, Base.Fix1{typeof(+)},
        Union{T,Vector{T}} where {Int<:T<:Real}, Ref{Pair{T,T}} where {T>:Int},
        NTuple{4,Int}, Tuple{Bool,Int,Int,Int,Int}, NTuple{N,Int} where {N}, Tuple{Vararg{Int}},
        typeof((a = 1,)), Val{(:a, 1, true)}, Val{(1,)}, Val{nothing}, Val{'a'}, Val{1.0}, Val{0x01},
        Val{Int32(1)}, Val{UInt(1)}, Val{sin}, Union{Nothing,huge}, Pair{huge},
    ]
    terms = TermTable(StringTable())
    for sample in samples
        signature_term!(terms, :sample, Tuple{typeof(sin),Type{sample}})
        signature_term!(terms, :sample, Tuple{Type{sample},Vector{T}} where {T})
    end
    signature_term!(terms, :sample, Tuple{Base.Fix1{typeof(+),Int}})
    return nothing
end

ccall(:jl_generating_output, Cint, ()) == 1 && add_samples()
