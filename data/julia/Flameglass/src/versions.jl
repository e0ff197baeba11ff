# The package relies on Julia's internals, which change from one version to the next.

const newest_tested = Ref((1, 12))

is_untested()::Bool = (Int(VERSION.major), Int(VERSION.minor)) > newest_tested[]

version_warning()::String =
    "Flameglass has been tested up to Julia $(newest_tested[][1]).$(newest_tested[][2]). On Julia " *
    "$(VERSION.major).$(VERSION.minor), times and types may be wrong or missing"

function warn_of_version()::Nothing
    # `flameglass-cli record` shows the file's own warning. Logging would have to be compiled.
    is_untested() && !is_precompiling() && !haskey(ENV, "FLAMEGLASS_RECORD") &&
        write(stderr, "Warning: " * version_warning() * "\n")
    return nothing
end
