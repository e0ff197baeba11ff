# Opens recordings in the window.

# From the folder of this package: an installation, a build folder, and a checkout.
const PROGRAM_PLACES = ["../../../../bin/flameglass", "../../../src/ui/flameglass",
                        "../../../_build/src/ui/flameglass"]

function find_program()::Union{String,Nothing}
    chosen = get(ENV, "FLAMEGLASS", "")
    if !isempty(chosen)
        program = Sys.which(chosen)
        program === nothing && error("FLAMEGLASS is set to $chosen, which is not a program")
        return program
    end

    for place in PROGRAM_PLACES
        program = normpath(dirname(@__DIR__), place)
        isfile(program) && return program
    end
    return Sys.which("flameglass")
end

"""
    Flameglass.view(recordings...) -> path

[`save`](@ref) the recordings to a temporary file, open that in Flameglass, and return at once. The
window and the file outlive Julia. The environment variable `FLAMEGLASS` can name the program.
On a machine without it, `view` says where the file is.
"""
function view(@nospecialize(recordings...))::String
    program = find_program()
    folder = mktempdir(; prefix="flameglass-", cleanup=false)
    path = joinpath(folder, "julia.flameglass")
    try
        save(path, recordings...)
    catch
        rm(folder)
        rethrow()
    end
    if program === nothing
        println(stderr, "The recording is in ", path, "\nThe program flameglass was not found. ",
                "Copy the file to a machine that has it, or set FLAMEGLASS to its path.")
    else
        # The window's complaints, such as that there is no display, go to the terminal.
        run(detach(Cmd([program, path])), devnull, devnull, stderr; wait=false)
    end
    return path
end
