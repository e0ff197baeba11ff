# Checks that the package works on this Julia. The tests that read its files back need
# flameglass-cli, and are in tests/julia of the Flameglass source.

using Flameglass, Profile, Test

saved_text(recording) =
    mktempdir(folder -> read(Flameglass.save(joinpath(folder, "a.flameglass"), recording), String))

@noinline first_call(value) = [value]

@noinline function keep_busy(seconds)
    stop = time() + seconds
    while time() < stop
    end
end

const inference = Flameglass.@inference @eval first_call(1)

@testset "Flameglass" begin
    @test startswith(saved_text(inference), "{\"flameglass\":1")
    @test occursin("\"first_call\"", saved_text(inference))
    @test occursin("\"keep_busy\"", saved_text(Flameglass.@profile keep_busy(0.5)))
    @test_throws ArgumentError saved_text("text")

    @static if VERSION >= v"1.10"
        @test occursin("\"phases\":[{", saved_text(Flameglass.@latency first_call(1.0)))
        Profile.Allocs.@profile sample_rate = 1 first_call(1)
        @test occursin("\"Alloc: Array\"", saved_text(Profile.Allocs.fetch()))
    end
end
