# Usage: julia -O0 tests/bench/save.jl [KINDS [OUTPUT]]
#
# Times Flameglass.save, first call included, beside printing the same signatures, and beside
# pprof(flamegraph(tinf)) where SnoopCompile and PProf are installed. -O0 shortens the workload.

push!(LOAD_PATH, normpath(@__DIR__, "../../data/julia"))
using Flameglass
include("workload.jl")

const N_KINDS = parse(Int, get(ARGS, 1, VERSION < v"1.12" ? "30" : "62"))
const OUTPUT = get(() -> joinpath(mktempdir(), "bench.flameglass"), ARGS, 2)
const HAS_RIVAL = all(name -> Base.find_package(name) !== nothing, ["SnoopCompile", "PProf"])

"Return the seconds that `action` takes on the clock and on the processor, compiling included."
function measure(action, arguments...)
    processor_time() = ccall(:clock, Clong, ()) / 1e6
    GC.gc()
    start = processor_time()
    seconds = @elapsed Base.invokelatest(action, arguments...)
    return (; seconds, processor=processor_time() - start)
end

function report(title, result, first_save)
    println(rpad(title, 26), lpad(round(result.seconds; digits=2), 7), " s",
            lpad(round(result.processor; digits=2), 8), " s of CPU",
            lpad(round(result.processor / first_save.processor; digits=1), 8), " x")
end

function inferred_instances(recording)
    contents = Flameglass.Contents()
    Flameglass.add_input!(contents, recording)
    calls = Flameglass.descendants(only(vcat(contents.timed, contents.estimated)))
    return [call.code for call in calls if call.kind == Flameglass.INFERENCE]
end

function print_signatures(instances)
    for instance in instances
        instance.def isa Method || continue
        Base.show_tuple_as_call(IOBuffer(), instance.def.name, instance.specTypes)
    end
end

if HAS_RIVAL
    @eval using SnoopCompile, SnoopCompile.SnoopCompileCore, PProf
    recording = @eval @snoop_inference Workload.run(N_KINDS)
else
    recording = Flameglass.@inference Workload.run(N_KINDS)
end

first_save = measure(Flameglass.save, OUTPUT, recording)
second_save = measure(Flameglass.save, OUTPUT, recording)
instances = inferred_instances(recording)
println("Julia $VERSION: $(length(instances)) inferences of $(length(unique(instances))) ",
        "specializations, $(filesize(OUTPUT)) bytes")
report("save, first call", first_save, first_save)
report("save, second call", second_save, first_save)
report("printing each signature", measure(print_signatures, instances), first_save)
if HAS_RIVAL
    rival = measure(() -> pprof(flamegraph(recording); web=false, out=tempname()))
    report("pprof(flamegraph(tinf))", rival, first_save)
else
    println("pprof(flamegraph(tinf)) is left out: SnoopCompile and PProf are not both installed")
end
