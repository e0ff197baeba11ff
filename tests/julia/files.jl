# Saving and viewing.

case("what cannot be saved is named, and an existing file stays whole") do
    folder = mktempdir(SCRATCH)
    path = joinpath(folder, "old.flameglass")
    write(path, "old")
    @test_throws "type String" Flameglass.save(path, shop_recording, "text")
    @test_throws "Profile.retrieve() whole" Flameglass.save(path, UInt[1, 0])
    @test_throws "nothing to save" Flameglass.save(path, [])
    @test_throws "not a regular file" Flameglass.save(folder, shop_recording)
    @test_throws "does not exist" Flameglass.save(joinpath(folder, "a", "b"), shop_recording)

    open(path) do reader
        Flameglass.save(path, shop_recording)
        @test read(reader, String) == "old"
    end
    @test totals(path) == totals(shop_path)
    @test readdir(folder) == ["old.flameglass"]
end

const ODD_NAME = Symbol("a\"b\\c\td é")
@eval $ODD_NAME() = 1
const odd_recording = Flameglass.@inference @eval $ODD_NAME()

case("any name survives") do
    rows = top(saved(odd_recording), "--group", "method")
    @test String(ODD_NAME) in [row["name"] for row in rows]
end

case("view starts the program on a saved file, and does not wait for it") do
    folder = mktempdir(SCRATCH; prefix="a b; \$c ")
    program, pipe = joinpath(folder, "window"), joinpath(folder, "pipe")
    run(`mkfifo $pipe`)
    # This blocks until the test reads the pipe, which it does only after `view` has returned.
    write(program, "#!/bin/sh\nprintf '%s\\n' \"\$@\" >\"\${0%/*}/pipe\"\n")
    chmod(program, 0o755)

    path = withenv(() -> Flameglass.view(shop_recording), "FLAMEGLASS" => program)
    @test readlines(`cat $pipe`) == [path]
    @test totals(path) == totals(shop_path)
    rm(dirname(path); recursive=true)
    withenv("FLAMEGLASS" => pipe) do
        @test_throws "not a program" Flameglass.view(shop_recording)
    end
end

case("without a viewer, view says where the file is") do
    said, places = tempname(SCRATCH), copy(Flameglass.PROGRAM_PLACES)
    empty!(Flameglass.PROGRAM_PLACES)
    path = withenv("FLAMEGLASS" => nothing, "PATH" => SCRATCH) do
        redirect_stdio(() -> Flameglass.view(shop_recording); stderr=said)
    end
    append!(Flameglass.PROGRAM_PLACES, places)
    @test occursin(path, read(said, String))
    @test totals(path) == totals(shop_path)
    rm(dirname(path); recursive=true)
end

case("a Julia newer than those tested gets a warning, and so does its file") do
    said, newest = tempname(SCRATCH), Flameglass.newest_tested[]
    @test !warns(shop_path, "tested")
    Flameglass.newest_tested[] = (1, VERSION.minor - 1)
    redirect_stdio(Flameglass.warn_of_version; stderr=said)
    path = saved(shop_recording)
    Flameglass.newest_tested[] = newest
    @test count("tested up to Julia 1.$(VERSION.minor - 1)", read(said, String)) == 1
    @test warns(path, "tested up to")
end

case("the module and every public name have help") do
    public = Symbol.(["Flameglass", "@latency", "@inference", "@profile", "save", "view", "serve",
                      "write_precompiles"])
    VERSION >= v"1.11" && @test issetequal(names(Flameglass), public)
    @test public ⊆ [binding.var for binding in keys(Docs.meta(Flameglass))]
end

case("the kinds of method that SnoopCompile adds invalidate none of the package's code") do
    script = """
        push!(LOAD_PATH, $(repr(dirname(pkgdir(Flameglass)))))
        using Flameglass
        entries = ccall(:jl_debug_method_invalidation, Any, (Cint,), 1)
        using Profile
        struct Node end
        Base.convert(::Type{Core.MethodInstance}, ::Node) = nothing
        for entry in entries
            entry isa Core.CodeInstance && (entry = entry.def)
            entry isa Core.MethodInstance && entry.def isa Method &&
                Base.moduleroot(entry.def.module) === Flameglass && println(entry)
        end
        """
    @test read(`$(Base.julia_cmd()) --startup-file=no -e $script`, String) == ""
end
