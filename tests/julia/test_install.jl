# Installs the package as a user would, from a repository made here, with no registry.

include("support.jl")

const SOURCE = dirname(dirname(realpath(pathof(Flameglass))))

"Run `code` in a new project, and return what it prints."
function in_new_project(code, depot)
    command = `$(Sys.BINDIR)/julia --startup-file=no -O0 --project=$(mktempdir(SCRATCH)) -e $code`
    return read(addenv(command, "JULIA_DEPOT_PATH" => "$depot:", "JULIA_LOAD_PATH" => "@:@stdlib",
                       "JULIA_PKG_OFFLINE" => "true", "JULIA_PKG_SERVER" => "",
                       "JULIA_PKG_PRECOMPILE_AUTO" => "0"), String)
end

"Pkg downloads the General registry into a depot that has none."
function depot_with_empty_registry()
    depot = mktempdir(SCRATCH)
    write(joinpath(mkpath(joinpath(depot, "registries", "Empty")), "Registry.toml"),
          "name = \"Empty\"\nuuid = \"5e1c7a52-6b0d-4f0b-9d55-0c6f1f7f3a10\"\n[packages]\n")
    return depot
end

import LibGit2

const repository = mktempdir(SCRATCH)
cp(SOURCE, joinpath(mkpath(joinpath(repository, "data", "julia")), "Flameglass"))
let git = LibGit2.init(repository), author = LibGit2.Signature("test", "test@example.invalid")
    LibGit2.add!(git, "data")
    LibGit2.commit(git, "Add the package"; author, committer=author)
    close(git)
end

case("Pkg.add installs it, and Pkg.test passes") do
    depot = depot_with_empty_registry()
    output = in_new_project("""
        import Pkg
        Pkg.add(url="file://$repository", subdir="data/julia/Flameglass")
        Pkg.test("Flameglass"; julia_args=["-O0"], io=stdout)
        println(Base.find_package("Flameglass"))
        """, depot)
    @test occursin("Flameglass tests passed", output)
    @test occursin(joinpath(depot, "packages", "Flameglass"), output)
    @test readdir(joinpath(depot, "registries")) == ["Empty"]
end

case("Pkg.develop installs it") do
    depot = depot_with_empty_registry()
    output = in_new_project("""
        import Pkg
        Pkg.develop(url="file://$repository", subdir="data/julia/Flameglass")
        print(Base.find_package("Flameglass"))
        """, depot)
    @test startswith(output, joinpath(depot, "dev"))
    @test read(output) == read(pathof(Flameglass))
end

finish()
