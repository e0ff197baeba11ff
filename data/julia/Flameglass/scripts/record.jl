# `flameglass-cli record` has Julia load this before the script. It leaves no trace in Main, ENV or
# LOAD_PATH. Any version of Julia must be able to parse it.

if VERSION < v"1.10"
    write(joinpath(ENV["FLAMEGLASS_RECORD"], "too-old"), string(VERSION))
    exit(1)
end

let id = Base.PkgId(Base.UUID("8df5fcb6-9cc2-456e-bc8c-c5c08e97cdfa"), "Flameglass")
    pushfirst!(LOAD_PATH, dirname(dirname(@__DIR__)))
    package = Base.require(id)
    popfirst!(LOAD_PATH)

    folder, mode = pop!(ENV, "FLAMEGLASS_RECORD"), pop!(ENV, "FLAMEGLASS_RECORD_MODE")
    if mode == "prepare"
        write(joinpath(folder, "prepared"), "")
        exit(0)
    end
    Base.invokelatest(Base.invokelatest(getfield, package, :run_script), folder, mode == "profile")
end
