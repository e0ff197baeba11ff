# Reports the tests of signatures as TAP. They need a session in which little has been inferred.

include("support.jl")

case(() -> include("test_signatures.jl"), "signatures print as Julia prints them")
include("identity.jl")
finish()
