# Allocation profiles, against the sums of Julia's own list.

struct Crate{T}
    items::Vector{T}
    weight::Float64
end

@noinline pack(item, n) = Any[Crate(fill(item, size), 1.0) for size in 1:n]
pack(1, 1), pack(1.0f0, 1)

Profile.Allocs.clear()
Profile.Allocs.@profile sample_rate = 1 (pack(1, 300); pack(1.0f0, 70))
const allocations = Profile.Allocs.fetch()
const allocations_path = saved(allocations)

bytes_of(allocs) = sum(alloc -> alloc.size, allocs)

case("bytes and counts are Julia's, by type and by caller") do
    allocs = allocations.allocs
    @test totals(allocations_path) == Dict("size" => bytes_of(allocs), "allocs" => length(allocs))
    @test info(allocations_path)["default_metric"] == "size"
    @test warns(allocations_path, "sample_rate")

    sizes, counts = top(allocations_path), top(allocations_path, "--metric", "allocs")
    # Before Julia 1.11, compiled code does not tell the profiler which struct it allocates.
    has_structs = VERSION >= v"1.11"
    for type in (Vector{Float32}, (has_structs ? [Crate{Int}, Crate{Float32}] : [])...)
        own = filter(alloc -> alloc.type === type, allocs)
        @test named(sizes, "Alloc: $type")["self"] == bytes_of(own)
        @test named(counts, "Alloc: $type")["self"] == length(own)
    end
    by_method = top(allocations_path, "--metric", "allocs", "--group", "method")
    @test named(by_method, has_structs ? "Alloc: Crate" : "Alloc: [unknown type]")["self"] ==
          count(alloc -> alloc.type <: (has_structs ? Crate : Profile.Allocs.UnknownType), allocs) >= 370
    packed = filter(alloc -> any(frame -> frame.func === :pack, alloc.stacktrace), allocs)
    @test named(by_method, "pack")["total"] == length(packed)
    @test named(sizes, "pack(::Int64, ::Int64)")["total"] +
          named(sizes, "pack(::Float32, ::Int64)")["total"] == bytes_of(packed)
end

case("allocations can be filtered, or share a file with other recordings") do
    large = filter(alloc -> alloc.size > 1000, allocations.allocs)
    @test totals(saved(large))["size"] == bytes_of(large)
    @test totals(saved(allocations, samples_recording, spin_recording)) ==
          merge(totals(allocations_path), totals(saved(samples_recording, spin_recording)))
    Profile.Allocs.clear()
    @test_throws "higher sample_rate" saved(Profile.Allocs.fetch())
end
