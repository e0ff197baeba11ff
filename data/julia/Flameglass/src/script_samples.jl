# Picks the samples in which a recorded script ran, from among those of loading and compiling.

const COMPILER_ENTRIES = r"^i?jl_(type_infer|compile_method_internal|compile_codeinst|generate_fptr)"
# A stack that could not be unwound to its root may still have these.
const COMPILER_LIBRARIES = r"lib(LLVM|julia-codegen)[^/]*$"
const OTHER_PHASE_ENTRIES = (:load_and_time, :enter_compiler, :save_script)

# ANYWHERE is for frames that give no hint. The script's own tasks start at no frame of ours.
@enum ScriptPlace ANYWHERE IN_RECORDER IN_SCRIPT IN_TASK IN_OTHER_PHASE

function script_place(frames::Vector{StackFrame})::ScriptPlace
    for frame in frames
        if frame.from_c
            frame.func === :start_task && return IN_TASK
            (occursin(COMPILER_ENTRIES, String(frame.func)) ||
             occursin(COMPILER_LIBRARIES, String(frame.file))) && return IN_OTHER_PHASE
        elseif startswith(String(frame.file), joinpath(@__DIR__, "recording"))
            frame.func === :run_script && return IN_RECORDER
            frame.func === :evaluate_script && return IN_SCRIPT
            frame.func in OTHER_PHASE_ENTRIES && return IN_OTHER_PHASE
        end
    end
    return ANYWHERE
end

"Return where `sample` was taken, and the sample without the frames that started the script."
function locate!(known::Dict{UInt,ScriptPlace}, recording::RuntimeRecording,
                 sample::RawSample)::Tuple{ScriptPlace,RawSample}
    addresses, innermost = sample.addresses, ANYWHERE
    # From the root, so that the compiler's many addresses need not be looked up.
    for index in reverse(sample.addresses)
        address = recording.data[index]
        place = get!(() -> script_place(lookup!(recording, address)), known, address)
        place == ANYWHERE || (innermost = place)
        place == IN_SCRIPT && (addresses = first(addresses):index-1)
        place == IN_OTHER_PHASE && break
    end
    return innermost, RawSample(addresses, sample.thread, sample.task, sample.clock, sample.state)
end

"""
Drop the samples of loading, compiling and recording.

A stack that could not be unwound does not say where it was taken. It is dropped if the sample of its
thread just before or after it belongs to another phase. Looking further would also drop a long call
into a library that can never be unwound.
"""
function script_samples(recording::RuntimeRecording, samples::Vector{RawSample})::Vector{RawSample}
    known = Dict{UInt,ScriptPlace}(0 => ANYWHERE)
    located = [locate!(known, recording, sample) for sample in samples]
    is_kept = [place in (ANYWHERE, IN_SCRIPT, IN_TASK) for (place, _) in located]
    latest = Dict{UInt,Int}()
    for (index, sample) in enumerate(samples)
        previous = get(latest, sample.thread, index)
        latest[sample.thread] = index
        places = (first(located[previous]), first(located[index]))
        places == (ANYWHERE, IN_OTHER_PHASE) && (is_kept[previous] = false)
        places == (IN_OTHER_PHASE, ANYWHERE) && (is_kept[index] = false)
    end
    return map(last, located[is_kept])
end
