# How large a type would be if it were written out. Types share their parts, so this can be
# exponential in the memory that they take, and Julia's hashing and subtyping can be as slow.

struct Extent
    size::Int
    height::Int
    unions::Int  # nested in each other
end

const MAX_SIZE = 50_000
const MAX_HEIGHT = 100
const MAX_SUBTYPED_SIZE = 4000
const MAX_SUBTYPED_UNIONS = 9

is_huge(extent::Extent)::Bool = extent.size > MAX_SIZE || extent.height > MAX_HEIGHT

"""
Whether subtyping `x` may be slow: its time is quadratic in size, and exponential in nested unions.
A union may be larger, as `StridedVecOrMat` is.
"""
function is_intricate(@nospecialize(x), extent::Extent)::Bool
    return is_huge(extent) || extent.unions > MAX_SUBTYPED_UNIONS ||
           (x isa DataType && extent.size > MAX_SUBTYPED_SIZE)
end

struct Extents
    by_address::Dict{UInt,Extent}
    measured::Vector{Any}  # keeps the addresses from being used again
end

Extents() = Extents(Dict{UInt,Extent}(), Any[])

address(@nospecialize(x))::UInt = UInt(ccall(:jl_value_ptr, Ptr{Cvoid}, (Any,), x))

# Up to Julia 1.6, `Vararg` is a type like any other.
const VarargType = isdefined(Core, :TypeofVararg) ? Core.TypeofVararg : Union{}

"""
Whether `x` is written as a plain value, such as the 1 in `Array{Int, 1}`. So is a kind of type that
a later Julia adds, since its fields say what it is.
"""
is_value(@nospecialize(x))::Bool = !(x isa DataType || x isa Union || x isa UnionAll ||
                                     x === Union{} || x isa TypeVar || x isa VarargType)

"The types, variables and values that `x` is directly made of."
function parts(@nospecialize(x))::Vector{Any}
    x isa DataType && return Any[parameter for parameter in x.parameters]
    x isa Union && return Base.uniontypes(x)
    found = Any[]
    if x isa UnionAll || x isa TypeVar || x isa VarargType
        for field in (x isa UnionAll ? (:var, :body) : x isa TypeVar ? (:lb, :ub) : (:T, :N))
            isdefined(x, field) && push!(found, getfield(x, field))
        end
    end
    return found
end

"The extent of `x` from those of its parts, unless some had to be added to `pending`."
function sum_parts!(pending::Vector{Any}, extents::Extents, @nospecialize(x))::Union{Extent,Nothing}
    size, height, unions, complete = 1, 1, 0, true
    for part in parts(x)
        type = is_value(part) ? typeof(part) : part
        extent = get(extents.by_address, address(type), nothing)
        if extent === nothing
            push!(pending, type)
            complete = false
        else
            size = min(size + extent.size, MAX_SIZE + 1)
            height = max(height, extent.height + 1)
            unions = max(unions, extent.unions)
        end
    end
    return complete ? Extent(size, height, unions + (x isa Union)) : nothing
end

"The extent of `root`. The types that are new to `extents` join `extents.measured`, parts first."
function measure!(extents::Extents, @nospecialize(root))::Extent
    known = get(extents.by_address, address(root), nothing)
    known === nothing || return known
    pending = push!(Any[], root)
    while !isempty(pending)
        x = pending[end]
        if !haskey(extents.by_address, address(x))
            extent = sum_parts!(pending, extents, x)
            extent === nothing && continue
            extents.by_address[address(x)] = extent
            push!(extents.measured, x)
        end
        pop!(pending)
    end
    return extents.by_address[address(root)]
end
