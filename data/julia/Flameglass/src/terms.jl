# Signatures as shared terms, which the viewer prints only when it shows them.
#
# A printed term reads as Julia's `show` would have it, except that different types never read
# alike. Calling `show` takes milliseconds for each signature, as it repeats its work for every
# occurrence of a type. Here, each type is visited once, and no code is compiled for it.
module Terms

include("terms/string_table.jl")
include("terms/extents.jl")
include("terms/aliases.jl")
include("terms/term_table.jl")
include("terms/names.jl")
include("terms/variables.jl")
include("terms/values.jl")
include("terms/tuples.jl")
include("terms/types.jl")
include("terms/signatures.jl")
include("terms/precompile.jl")

end

import .Terms: StringTable, TermTable, intern!, signature_term!, unique_term!
