# Where code is: source files on this machine, and the lines of a method.

"Return the absolute path of a source file if it can be found, and else `file` as it is."
function find_source(file::String)::String
    isempty(file) && return file
    shared = normpath(Sys.BINDIR::String, Base.DATAROOTDIR, "julia")
    candidates = [joinpath(shared, "base", file)]
    # The standard library and the compiler carry the paths of the machine that built Julia.
    for (marker, folder) in (("/share/julia/", shared), ("/stdlib/", joinpath(shared, "stdlib")))
        found = findlast(marker, file)
        found === nothing || push!(candidates, joinpath(folder, file[last(found)+1:end]))
    end
    push!(candidates, abspath(file))
    index = findfirst(is_source_file, candidates)
    return index === nothing ? file : normpath(candidates[index])
end

# `isfile` throws for a folder that we may not search, and for a name that is too long.
is_source_file(path::String)::Bool =
    try
        isfile(path)
    catch exception
        exception isa Base.IOError || rethrow()
        false
    end

"Return the last line of a method's body."
function last_line(method::Method)::Int
    line = Int(method.line)
    isdefined(method, :source) && method.source !== nothing || return line
    code = Base.uncompressed_ir(method)::Core.CodeInfo
    @static if hasfield(Core.CodeInfo, :debuginfo)
        for statement in eachindex(code.code)
            line = max(line, Int(Base.IRShow.getdebugidx(code.debuginfo, statement)[1]))
        end
    else
        for place in code.linetable::Vector{Any}
            if place isa Core.LineInfoNode && place.file === method.file && place.inlined_at == 0
                line = max(line, Int(place.line))
            end
        end
    end
    return line
end

"Return the loaded module with a name such as `Base.Sort`, or nothing."
function find_module(name::AbstractString)::Union{Module,Nothing}
    path = map(Symbol, split(name, '.'))
    roots = collect(values(Base.loaded_modules))
    index = findfirst(root -> nameof(root) === path[1], roots)
    mod = index === nothing ? Main : roots[index]
    for part in path[(index === nothing ? 1 : 2):end]
        isdefined(mod, part) && getfield(mod, part) isa Module || return nothing
        mod = getfield(mod, part)::Module
    end
    return mod
end
