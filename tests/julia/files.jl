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
