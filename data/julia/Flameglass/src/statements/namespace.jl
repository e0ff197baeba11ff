# What code in one module can name while its package is being precompiled.

# Why a signature gets no `precompile` statement: a key of OMISSION_TEXTS.
const Omission = Symbol

struct Namespace
    mod::Module
    dependencies::Vector{Module} # direct or not, with the package itself
end

function Namespace(mod::Module)
    dependencies = Module[Base, Core]
    root = Base.moduleroot(mod)
    Base.PkgId(root).uuid === nothing && return Namespace(mod, dependencies)

    others, found = Base.loaded_modules_array(), [root]
    for package in found, other in others # the first list grows
        id = Base.PkgId(other)
        id.uuid === nothing || other in found ||
            Base.identify_package(package, id.name) == id && push!(found, other)
    end
    return Namespace(mod, append!(dependencies, found))
end

"Return why `mod` will not exist when the package is precompiled, or nothing if it will."
function absence(namespace::Namespace, mod::Module)::Union{Omission,Nothing}
    home = outermost(mod)
    (home === outermost(namespace.mod) || home in namespace.dependencies) && return nothing
    Base.moduleroot(home) === Main && return :in_script
    return is_bound(namespace.mod, nameof(home), home) ? nothing : :not_a_dependency
end

function name_source(name::Symbol)::String
    text = String(name)
    is_plain = Base.isidentifier(text) && Meta.parse(text; raise=false) === name
    return is_plain ? text : "var\"$(Base.escape_raw_string(text))\""
end

function module_source(namespace::Namespace, mod::Module)::String
    path = ""
    while !is_bound(namespace.mod, nameof(mod), mod)
        if Base.is_root_module(mod) || parentmodule(mod) === mod
            id = Base.PkgId(mod)
            return "Base.root_module(Base.PkgId(Base.UUID(\"$(id.uuid)\"), $(repr(id.name))))$path"
        end
        path = ".$(name_source(nameof(mod)))$path"
        mod = parentmodule(mod)
    end
    return name_source(nameof(mod)) * path
end
